// An engineering drawing of a bare model.
#pragma once

#include <string>

#include "limn/paper.hpp"
#include "limn/studio.hpp"

namespace limn {

enum class Projection {
  first_angle,  ///< As in ISO 128: the view from above is under the front, and that from the left is to its right.
  third_angle,  ///< As in ASME Y14.3: the view from above is over the front, and that from the right is to its right.
};

/// `first` or `third`.
Projection projection_named(std::string_view name);

struct Sheet {
  Projection projection = Projection::first_angle;
  std::string title{};
  Look look = Look::technical;
  double line_width = 0.35 * kMm;
  bool flush_lines = true;  ///< As in Object.
};

/// Front, top, side and isometric views with the overall dimensions, in a border with a title block.
///
/// What the layout leaves open is chosen: the largest standard scale that fits, A4 or the smallest sheet above it
/// that the scale needs, and landscape unless portrait does better.
Scene sheet_scene(const Mesh& mesh, const Sheet& sheet = {}, const Layout& layout = {});

}  // namespace limn
