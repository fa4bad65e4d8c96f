#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string_view>

#include "limn/scene.hpp"

namespace limn {

/// `y`, `z` or `-y`.
Up up_named(std::string_view name);

/// Told of each file before it is read, also of one that turns out to be missing.
using OnFile = std::function<void(const std::filesystem::path&)>;

/// Reads an STL, OBJ, PLY, OFF, 3MF, glTF, GLB, Collada, FBX or STEP file, in its own size and place. Up defaults to
/// what the file states, else to z for STL, 3MF and STEP, else to y.
Mesh load_mesh(const std::filesystem::path& file, std::optional<Up> up = {}, const OnFile& on_file = {});

/// Reads a model from a stream, to its end. `format` is an extension such as "obj"; without one the content decides.
/// Files that the model names are looked for in the current folder.
Mesh load_mesh(std::istream& in, std::string_view format = {}, std::optional<Up> up = {}, const OnFile& on_file = {});

/// The extensions of the models that limn reads, without their dots.
std::vector<std::string_view> model_formats();

/// An object that shows a model file.
Object model(const std::filesystem::path& file, std::optional<Up> up = {});

/// Reads a YAML or JSON scene file, and the models that it names.
Scene load_scene(const std::filesystem::path& file, const OnFile& on_file = {});

/// The objects of a scene file, as a group.
Object include(const std::filesystem::path& file);

/// Whether the extension is a scene file's. Throws Error if it is not a model's either.
bool is_scene_file(const std::filesystem::path& file);

}  // namespace limn
