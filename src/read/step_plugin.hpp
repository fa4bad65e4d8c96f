// The way into the plug-in that reads STEP. Open CASCADE has no C interface to load functions from, so the code that
// uses it is a library of its own.
#pragma once

#include <filesystem>
#include <functional>

#include "read/assembly.hpp"

/// Tells `on_file` of the other files that the model names. Throws a std::exception that says what is wrong.
extern "C" __attribute__((visibility("default"))) void limn_read_step(
    std::string_view bytes, const std::filesystem::path& path,
    const std::function<void(const std::filesystem::path&)>& on_file, limn::Assembly& assembly);
