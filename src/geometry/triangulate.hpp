#pragma once

#include <span>

#include "geometry/geometry.hpp"

namespace limn {

using Ring = std::span<const Index>;

/// Adds triangles for what the rings enclose by the even-odd rule, wound as the first ring is.
/// Adds a point wherever two sides cross.
void triangulate(std::span<const Ring> rings, std::vector<Vec3>& points, Buffer<Corners>& triangles);

}  // namespace limn
