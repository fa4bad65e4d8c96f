// What the window's keys give the user.
#pragma once

#include <filesystem>

#include "limn/render.hpp"

namespace limn {

/// The window's keys, and the scene's own.
std::string key_list(const Controls& controls);

/// Saves a picture in the working folder, under the first of name-001, name-002 and so on that is free.
std::filesystem::path save_snapshot(const Scene& scene, const Shot& shot, const std::string& name,
                                    std::string_view extension);

}  // namespace limn
