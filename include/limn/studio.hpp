// A good picture of a bare model, with no scene to write.
#pragma once

#include <optional>
#include <string_view>

#include "limn/scene.hpp"

namespace limn {

enum class Look {
  shaded,     ///< Lit faces.
  toon,       ///< A few shades, and an outline.
  outline,    ///< Silhouettes, boundaries and creases.
  technical,  ///< A heavy outline, lighter creases and dashed hidden lines.
  wire,       ///< Every edge that can be seen.
  xray,       ///< Every edge.
  hatched,    ///< An outline, and shading in lines.
};

enum class View { front, back, left, right, top, bottom, iso };

Look look_named(std::string_view name);
View view_named(std::string_view name);

/// The camera, turned to that view and made orthographic.
Camera seen_from(View view, Camera camera = {});

struct Studio {
  Look look = Look::shaded;
  std::optional<View> view{};  ///< Default: a three-quarter view in perspective.
  Size size{1200, 900};
  bool flush_lines = true;  ///< As in Object.
  /// Of the heaviest line, such as `0.35 * kMm`; the others keep in proportion. Default: by the size.
  std::optional<double> line_width{};
};

/// A scene that shows the mesh centred and fitted.
Scene studio_scene(const Mesh& mesh, const Studio& studio = {});

}  // namespace limn
