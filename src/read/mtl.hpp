#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "limn/load.hpp"

namespace limn {

using Materials = std::map<std::string, Color, std::less<>>;

/// Adds the colours of the libraries that an OBJ file's `mtllib` line names. Models often travel without their
/// libraries, so one that is missing adds nothing.
void add_materials(const std::filesystem::path& obj_file, std::string_view names, const OnFile& on_file,
                   Materials& materials);

}  // namespace limn
