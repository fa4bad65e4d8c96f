#include <fmt/format.h>

#include "base/fail.hpp"
#include "base/words.hpp"
#include "geometry/geometry.hpp"
#include "limn/load.hpp"
#include "limn/shapes.hpp"
#include "read/content.hpp"
#include "read/models.hpp"

namespace limn {
namespace {

struct ModelFormat {
  std::string_view extension;
  MeshData (*read)(const InputFile&, const OnFile&);
  std::optional<Up> up{};  // Unless the file says.
};

template <MeshData (*Read)(const InputFile&)>
MeshData alone(const InputFile& file, const OnFile& /*on_file*/) {
  return Read(file);
}

constexpr auto kFormats = std::to_array<ModelFormat>({
    {"stl", alone<read_stl>, Up::z},
    {"obj", read_obj, Up::y},
    {"ply", alone<read_ply>, Up::y},
    {"off", alone<read_off>, Up::y},
    {"3mf", alone<read_3mf>, Up::z},
    {"gltf", read_gltf},
    {"glb", read_gltf},
    {"dae", read_collada},
    {"zae", read_collada},
    {"fbx", read_fbx},
    {"step", read_step},
    {"stp", read_step},
});

// The dot is optional.
const ModelFormat* format_named(std::string_view extension) {
  if (extension.starts_with('.')) extension.remove_prefix(1);
  const auto* found = std::ranges::find(kFormats, lower_case(extension), &ModelFormat::extension);
  return found != kFormats.end() ? found : nullptr;
}

std::string extensions() { return fmt::format(".{}", fmt::join(model_formats(), ", .")); }

MeshData read_as(const ModelFormat& format, const InputFile& file, const OnFile& on_file) {
  try {
    return format.read(file, on_file ? on_file : [](const auto&) {});
  } catch (const Error&) {
    const ModelFormat* other = format_named(model_format_in(file.bytes()));
    // A zip archive or a brace says too little.
    if (other == nullptr || other->read == format.read || other->extension == "3mf" || other->extension == "gltf")
      throw;
    file.fail(fmt::format("it looks like .{}, not .{}; give it that extension", other->extension, format.extension));
  }
}

Mesh mesh_in(InputFile file, const ModelFormat* format, std::optional<Up> up, const OnFile& on_file) {
  if (!is_binary_stl(file.bytes())) file = std::move(file).in_utf8();
  if (format == nullptr) format = format_named(model_format_in(file.bytes()));
  refuse_impostors(file, format != nullptr ? format->extension : "", "a model");
  if (format == nullptr)
    file.fail(fmt::format("its content does not tell its format; name one of {}", fmt::join(model_formats(), ", ")));
  MeshData data = read_as(*format, file, on_file);
  data.up = up.value_or(format->up.value_or(data.up));
  try {
    Mesh mesh(std::move(data));
    if (mesh.triangle_count() + mesh.segment_count() + mesh.geometry().marks.size() == 0) {
      fail("none of its faces has any area; repair the model and export it again");
    }
    return mesh;
  } catch (const Error& error) {
    file.fail(error.what());
  }
}

}  // namespace

Up up_named(std::string_view name) {
  return choose<Up>("up axis", name, {{"y", Up::y}, {"z", Up::z}, {"-y", Up::minus_y}});
}

std::vector<std::string_view> model_formats() {
  std::vector<std::string_view> names(kFormats.size());
  std::ranges::transform(kFormats, names.begin(), &ModelFormat::extension);
  return names;
}

bool is_scene_file(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".yaml" || extension == ".yml" || extension == ".json") return true;
  if (format_named(extension) != nullptr) return false;
  fail("{}: limn reads scenes (.yaml, .yml, .json) and models ({}); rename or convert the file", file.string(),
       extensions());
}

Mesh load_mesh(const std::filesystem::path& file, std::optional<Up> up, const OnFile& on_file) {
  if (on_file) on_file(file);
  const ModelFormat* format = format_named(file.extension().string());
  if (format == nullptr) fail("{}: a model must be one of {}; rename or convert it", file.string(), extensions());
  return mesh_in(InputFile(file), format, up, on_file);
}

Mesh load_mesh(std::istream& in, std::string_view format, std::optional<Up> up, const OnFile& on_file) {
  if (!format.empty() && format_named(format) == nullptr) fail_unknown("model format", format, model_formats());
  return mesh_in(InputFile(in, "(input)"), format_named(format), up, on_file);
}

Object model(const std::filesystem::path& file, std::optional<Up> up) { return mesh(load_mesh(file, up)); }

}  // namespace limn
