#pragma once

#include <span>

#include "geometry/geometry.hpp"

namespace limn {

using Ring = std::span<const Index>;

enum class FillRule { even_odd, non_zero };

/// By the right-hand rule, and of any length. Zero if the ring has no area.
Vec3 normal_of(Ring ring, std::span<const Vec3> points);

/// Adds triangles for what the rings enclose, wound about the normal. Adds a point wherever two sides cross.
void triangulate(std::span<const Ring> rings, const Vec3& normal, FillRule rule, std::vector<Vec3>& points,
                 Buffer<Corners>& triangles);

}  // namespace limn
