#include "limn/studio.hpp"

#include <algorithm>
#include <array>

#include "base/words.hpp"
#include "limn/shapes.hpp"

namespace limn {

Look look_named(std::string_view name) {
  return choose<Look>("style", name,
                      {{"shaded", Look::shaded},
                       {"toon", Look::toon},
                       {"outline", Look::outline},
                       {"technical", Look::technical},
                       {"wire", Look::wire},
                       {"xray", Look::xray},
                       {"hatched", Look::hatched}});
}

View view_named(std::string_view name) {
  return choose<View>("view", name,
                      {{"front", View::front},
                       {"back", View::back},
                       {"left", View::left},
                       {"right", View::right},
                       {"top", View::top},
                       {"bottom", View::bottom},
                       {"iso", View::iso}});
}

Camera seen_from(View view, Camera camera) {
  constexpr double kIsometric = 35.264389682754654;  // atan(1 / sqrt(2))
  constexpr auto kAngles = std::to_array<std::pair<double, double>>(
      {{0, 0}, {180, 0}, {-90, 0}, {90, 0}, {0, 90}, {0, -90}, {45, kIsometric}});
  std::tie(camera.yaw, camera.pitch) = kAngles.at(static_cast<std::size_t>(view));
  camera.orthographic = true;
  return camera;
}

Scene studio_scene(const Mesh& mesh, const Studio& studio) {
  Scene scene{.canvas = {studio.size.width, studio.size.height}, .camera = {.yaw = 27, .pitch = 22, .fit = true}};
  if (studio.view) scene.camera = seen_from(*studio.view, scene.camera);

  // Lines grow with the picture, so that a poster looks like the thumbnail.
  const double unit = std::max(0.6, std::min(studio.size.width, studio.size.height) / 900.0);
  const auto width_or = [&](double units) { return studio.line_width.value_or(units * unit); };
  const Color ink("#14181f");
  Object& model = scene.add(limn::mesh(mesh)).flush_lines(studio.flush_lines);
  switch (studio.look) {
    case Look::shaded:
      if (studio.line_width) model.stroke(ink, *studio.line_width);
      break;
    case Look::toon:
      model.shading(Shading::toon)
          .stroke(ink, width_or(2))
          .edges(Edges::silhouette | Edges::boundary | Edges::crease)
          .crease_angle(60);
      break;
    case Look::outline:
      model.fill("none").occlude().stroke(ink, width_or(1.6));
      break;
    case Look::technical: {
      const double width = width_or(2.4);
      model.fill("none").occlude().stroke(ink, width).crease_stroke({ink, width / 2});
      model.hidden_stroke({"#7b8494", 0.8 * unit, {5 * unit, 4 * unit}});
      // A given width is a pen's, and gets the proportions of ISO 128.
      const double pace = std::max(width, 0.5);
      if (studio.line_width) model.hidden_stroke({"#7b8494", width / 2, {5.5 * pace, 2 * pace}});
      break;
    }
    case Look::wire:
      model.fill("none").occlude().stroke(ink, width_or(0.8)).edges(Edges::all);
      break;
    case Look::xray:
      model.fill("none").stroke(ink, width_or(0.6)).edges(Edges::all);
      break;
    case Look::hatched: {
      const double width = width_or(1.6);
      model.fill("none").stroke(ink, width).crease_angle(60);
      model.hatch({.width = width / 2, .spacing = std::max(2.25 * width, 1.0)});
      break;
    }
  }
  return scene;
}

}  // namespace limn
