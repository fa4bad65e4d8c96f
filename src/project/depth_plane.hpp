#pragma once

#include <array>

#include "geometry/affine.hpp"

namespace limn {

/// A flat thing's depth at each place on the canvas.
struct DepthPlane {
  Vec3 anchor;
  Vec2 slope;

  /// The triangle must not be edge-on.
  static DepthPlane through(const std::array<Vec3, 3>& corners) {
    const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    return {corners[0], Vec2(normal) * (-1 / normal.z)};
  }

  [[nodiscard]] double rise_to(const Vec2& point) const { return glm::dot(slope, point - Vec2(anchor)); }
  [[nodiscard]] double depth_at(const Vec2& point) const { return anchor.z + rise_to(point); }
  [[nodiscard]] double steepness() const { return std::abs(slope.x) + std::abs(slope.y); }
};

}  // namespace limn
