#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>

#include "limn/scene.hpp"

namespace limn {

/// Which of a model file's axes points up.
enum class Up {
  y,        ///< (x, y, z) becomes (x, -y, -z).
  z,        ///< (x, y, z) becomes (x, -z, y).
  minus_y,  ///< As in limn: nothing changes.
};

/// `y`, `z` or `-y`.
Up up_named(std::string_view name);

/// Told of each file before it is read, also of one that turns out to be missing.
using OnFile = std::function<void(const std::filesystem::path&)>;

/// Reads an STL or OBJ file, in its own size and place. Up defaults to z for STL and y for OBJ.
Mesh load_mesh(const std::filesystem::path& file, std::optional<Up> up = {}, const OnFile& on_file = {});

/// An object that shows a model file.
Object model(const std::filesystem::path& file, std::optional<Up> up = {});

/// Reads a YAML or JSON scene file, and the models that it names.
Scene load_scene(const std::filesystem::path& file, const OnFile& on_file = {});

/// The objects of a scene file, as a group.
Object include(const std::filesystem::path& file);

/// Whether the extension is a scene file's. Throws Error if it is not a model's either.
bool is_scene_file(const std::filesystem::path& file);

}  // namespace limn
