#pragma once

#include <optional>

#include "project/batch.hpp"

namespace limn {

/// An end of a piece of a solid stroke, in canvas space, at the depth of its front.
struct Knob {
  Vec3 center;
  double radius;
};

/// Adds the triangles of one piece of a solid stroke. `before` is the start of the piece that leads to it, if any;
/// only the gap at that joint is then filled.
void add_rod(const std::optional<Knob>& before, const Knob& from, const Knob& to, bool ends, Rgb color, Index surface,
             Batch& batch);

}  // namespace limn
