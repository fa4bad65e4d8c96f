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
  MeshData (*read)(const InputFile&);
  Up up;
};

constexpr std::array kFormats{ModelFormat{".stl", read_stl, Up::z}, ModelFormat{".obj", read_obj, Up::y}};

const ModelFormat* format_of(const std::filesystem::path& file) {
  const auto* found = std::ranges::find(kFormats, lower_case(file.extension().string()), &ModelFormat::extension);
  return found != kFormats.end() ? found : nullptr;
}

}  // namespace

Up up_named(std::string_view name) {
  return choose<Up>("up axis", name, {{"y", Up::y}, {"z", Up::z}, {"-y", Up::minus_y}});
}

bool is_scene_file(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".yaml" || extension == ".yml" || extension == ".json") return true;
  if (format_of(file) != nullptr) return false;
  fail("{}: limn reads scenes (.yaml, .yml, .json) and models (.stl, .obj); rename or convert the file", file.string());
}

Mesh load_mesh(const std::filesystem::path& file, std::optional<Up> up, const OnFile& on_file) {
  if (on_file) on_file(file);
  const ModelFormat* format = format_of(file);
  if (format == nullptr) fail("{}: a model must be an .stl or .obj file; rename or convert it", file.string());
  MeshData data = format->read(InputFile(file));
  data.up = up.value_or(format->up);
  try {
    Mesh mesh(std::move(data));
    if (mesh.triangle_count() + mesh.segment_count() + mesh.geometry().marks.size() == 0) {
      fail("none of its faces has any area; repair the model and export it again");
    }
    return mesh;
  } catch (const Error& error) {
    fail("{}: {}", file.string(), error.what());
  }
}

Object model(const std::filesystem::path& file, std::optional<Up> up) { return mesh(load_mesh(file, up)); }

}  // namespace limn
