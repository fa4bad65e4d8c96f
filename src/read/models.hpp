// The readers of model files. Points stay in the file's own axes.
#pragma once

#include "limn/mesh.hpp"
#include "read/file.hpp"

namespace limn {

MeshData read_stl(const InputFile& file);
MeshData read_obj(const InputFile& file);

}  // namespace limn
