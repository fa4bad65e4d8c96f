#include <fmt/core.h>

#include <algorithm>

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

void describe(const Mesh& mesh) {
  row("points", "{}", mesh.points().size());
  row("triangles", "{}", mesh.triangle_count());
  row("segments", "{}", mesh.segment_count());
  if (mesh.triangle_count() > 0) row("open edges", "{}", mesh.open_edge_count());
  row("size", "{}", text_of(mesh.bounds().size()));
  row("center", "{}", text_of(mesh.bounds().center()));
  for (const MeshPart& part : mesh.parts()) {
    if (part.name.empty() && !part.color) continue;
    std::string name = part.name.empty() ? "(no name)" : part.name;
    std::ranges::replace_if(
        name, [](unsigned char c) { return c < ' '; }, '?');
    row("part", "{}{}{}", name, part.color ? " " : "", part.color ? css_of(*part.color) : "");
  }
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
