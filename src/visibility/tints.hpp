#pragma once

#include "geometry/interval.hpp"
#include "project/drawing.hpp"

namespace limn {

/// Something translucent in front of a stretch of a line.
struct Tint {
  Interval along;
  Vec2 depths;  ///< At 0 and 1.
  glm::vec3 color;
  float opacity;
  std::pair<Index, Index> order;  ///< Decides ties.
  bool unites = false;            ///< As in Surface.
  Index layers = 1;               ///< How many it stands for.

  [[nodiscard]] double depth_at(double t) const { return depths[0] + t * (depths[1] - depths[0]); }
};

/// Replaces tints that lie deep with ones that look the same and lie only a few deep. Without that, a line under n
/// panes of glass would blend n of them at each of n places.
void thin_out(const Drawing& drawing, std::vector<Tint>& tints);

}  // namespace limn
