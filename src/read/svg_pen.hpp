#pragma once

#include <vector>

#include "read/area.hpp"

namespace limn {

/// How SVG strokes a path. Clipper's own offsetting has no bevels, and squares off the miters that SVG bevels.
struct SvgPen {
  enum class Cap { butt, round, square };
  enum class Join { miter, round, bevel };

  double width = 1;
  Cap cap = Cap::butt;
  Join join = Join::miter;
  double miter_limit = 4;
  std::vector<double> dashes{};
  double dash_offset = 0;

  /// Rings that give the stroke when filled by the non-zero rule. Throws if there are too many dashes.
  [[nodiscard]] std::vector<Area::Ring> trace(const Curve& path, double tolerance) const;
};

}  // namespace limn
