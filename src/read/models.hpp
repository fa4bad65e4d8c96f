// The readers of model files. Points stay in the file's own axes, and each reader says which of those is up.
#pragma once

#include "limn/load.hpp"
#include "read/file.hpp"

namespace limn {

MeshData read_stl(const InputFile& file);
MeshData read_ply(const InputFile& file);
MeshData read_off(const InputFile& file);
MeshData read_3mf(const InputFile& file);

// These may read other files too.
MeshData read_obj(const InputFile& file, const OnFile& on_file);
MeshData read_gltf(const InputFile& file, const OnFile& on_file);
MeshData read_collada(const InputFile& file, const OnFile& on_file);
MeshData read_fbx(const InputFile& file, const OnFile& on_file);
MeshData read_step(const InputFile& file, const OnFile& on_file);

}  // namespace limn
