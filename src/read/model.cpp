#include <fmt/format.h>

#include <cstring>

#include "base/fail.hpp"
#include "base/words.hpp"
#include "geometry/geometry.hpp"
#include "limn/load.hpp"
#include "limn/shapes.hpp"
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

// The first few lines, in lower case and without a byte-order mark.
std::string opening_of(const InputFile& file) {
  const std::string_view start = file.bytes().substr(0, 1 << 16);
  return lower_case(start.substr(std::min(start.find_first_not_of("\xef\xbb\xbf \t\r\n"), start.size())));
}

const ModelFormat* format_by_content(const InputFile& file) {
  constexpr std::size_t kStlHeader = 84;
  constexpr std::size_t kStlFacet = 50;
  std::uint32_t facets = 0;
  if (file.bytes().size() > kStlHeader) std::memcpy(&facets, &file.bytes()[kStlHeader - 4], 4);
  if (facets > 0 && file.bytes().size() == kStlHeader + facets * kStlFacet) return format_named("stl");
  const std::string opening = '\n' + opening_of(file);
  using Signs = std::initializer_list<std::pair<std::string_view, std::string_view>>;
  for (const auto& [sign, name] : Signs{{"ply", "ply"},
                                        {"gltf", "glb"},
                                        {"{", "gltf"},
                                        {"kaydara fbx", "fbx"},
                                        {"; fbx", "fbx"},
                                        {"iso-10303-21", "step"},
                                        {"solid", "stl"},
                                        {"pk\3\4", "3mf"}}) {
    if (opening.compare(1, sign.size(), sign) == 0) return format_named(name);
  }
  for (const auto& [sign, name] : Signs{{"<collada", "dae"},
                                        {"\noff", "off"},
                                        {"\ncoff", "off"},
                                        {"\nnoff", "off"},
                                        {"\nv ", "obj"},
                                        {"\nv\t", "obj"}}) {
    if (opening.find(sign) != std::string::npos) return format_named(name);
  }
  return nullptr;
}

// What a failed download leaves.
void refuse_impostors(const InputFile& file) {
  const std::string opening = opening_of(file);
  if (opening.starts_with("version https://git-lfs"))
    file.fail("this is a Git LFS pointer, not the model; fetch the model with 'git lfs pull'");
  const bool is_page = opening.starts_with('<') && (opening.find("<!doctype html") != std::string::npos ||
                                                    opening.find("<html") != std::string::npos);
  if (is_page && opening.find("<collada") == std::string::npos)
    file.fail("this is a web page, not a model; download the raw file that the page shows");
}

MeshData read_as(const ModelFormat& format, const InputFile& file, const OnFile& on_file) {
  try {
    return format.read(
        file, on_file ? on_file : [](const auto&) {});
  } catch (const Error&) {
    const ModelFormat* other = format_by_content(file);
    // A zip archive or a brace says too little.
    if (other == nullptr || other->read == format.read || other->extension == "3mf" || other->extension == "gltf")
      throw;
    file.fail(fmt::format("it looks like .{}, not .{}; give it that extension", other->extension, format.extension));
  }
}

Mesh mesh_in(const InputFile& file, const ModelFormat* format, std::optional<Up> up, const OnFile& on_file) {
  refuse_impostors(file);
  if (format == nullptr) format = format_by_content(file);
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
