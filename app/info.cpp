#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "input.hpp"

namespace limn::app {
namespace {

template <class... Args>
void row(std::string_view label, fmt::format_string<Args...> format, Args&&... args) {
  fmt::print("{:<12}{}\n", label, fmt::format(format, std::forward<Args>(args)...));
}

std::string css_of(const Color& color) {
  if (!color.shows()) return "none";
  const std::string alpha = color.alpha < 1 ? fmt::format("{:02x}", std::lround(255 * color.alpha)) : "";
  return fmt::format("#{:02x}{:02x}{:02x}{}", color.red, color.green, color.blue, alpha);
}

// Adding zero turns -0 into 0.
std::string text_of(const Vec3& point) {
  return fmt::format("[{:.9g}, {:.9g}, {:.9g}]", point.x + 0.0, point.y + 0.0, point.z + 0.0);
}

std::string unit_of(const Mesh& mesh) {
  if (!mesh.unit()) return "not stated";
  for (const auto& [millimetres, name] :
       {std::pair{1.0, "mm"}, {10.0, "cm"}, {1000.0, "m"}, {25.4, "in"}, {304.8, "ft"}}) {
    if (*mesh.unit() == millimetres) return name;
  }
  return fmt::format("{:g} mm", *mesh.unit());
}

// One row for each name, however many runs and colours it has.
void list_parts(const Mesh& mesh) {
  std::vector<std::string_view> names;
  std::map<std::string_view, std::set<std::string>> colors;
  for (const MeshPart& part : mesh.parts()) {
    if (part.fine || (part.name.empty() && !part.color)) continue;
    const auto [known, is_new] = colors.try_emplace(part.name);
    if (is_new) names.push_back(part.name);
    if (part.color) known->second.insert(css_of(*part.color));
  }
  constexpr std::size_t kMostColors = 4;
  for (const std::string_view name : names) {
    std::string line(name.empty() ? "(no name)" : name);
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, '?');
    if (const auto& own = colors[name]; own.size() > kMostColors) {
      line += fmt::format(" in {} colours", own.size());
    } else {
      for (const std::string& color : own) line += ' ' + color;
    }
    row("part", "{}", line);
  }
}

void describe(const Mesh& mesh) {
  row("points", "{}", mesh.points().size());
  row("triangles", "{}", mesh.triangle_count());
  row("segments", "{}", mesh.segment_count());
  if (mesh.triangle_count() > 0) row("open edges", "{}", mesh.open_edge_count());
  row("size", "{}", text_of(mesh.bounds().size()));
  row("center", "{}", text_of(mesh.bounds().center()));
  row("unit", "{}", unit_of(mesh));
  row("up", "{}", mesh.up() == Up::z ? "z" : mesh.up() == Up::y ? "y" : "-y");
  const auto [low, high] = mesh.own_bounds();
  for (int i = 0; i < 3; ++i) row(fmt::format("file's {}", "xyz"[i]), "{:.7g} to {:.7g}", low[i] + 0.0, high[i] + 0.0);
  list_parts(mesh);
}

void describe(const Scene& scene) {
  const Census held = census(scene);
  row("canvas", "{}x{} on {}", scene.canvas.width, scene.canvas.height, css_of(scene.canvas.background));
  row("frames", "{} at {:g} a second", frame_count(scene), scene.animation.fps);
  row("objects", "{}", held.objects);
  row("points", "{}", held.points);
  row("triangles", "{}", held.triangles);
  row("segments", "{}", held.segments);
}

}  // namespace

Command info_command() {
  const auto input = std::make_shared<Input>();
  Command command{"info", "Say what a scene or a model holds",
                  "Examples:\n  limn info part.stl\n  limn info scene.yaml",
                  [input] { std::visit([](const auto& held) { describe(held); }, load(*input)); }};
  add_options(command, *input);
  return command;
}

}  // namespace limn::app
