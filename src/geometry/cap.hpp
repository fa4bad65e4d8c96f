#pragma once

#include "geometry/triangulate.hpp"

namespace limn {

/// Where a plane passes through one body.
struct Cap {
  /// Joins the segments that the body's faces leave in the plane, across any small gaps.
  /// `tangled` says that the faces are not all wound one way.
  Cap(std::vector<Ends> segments, std::span<const Vec3> points, bool tangled);

  /// Pairs of points: lines across what the loops enclose. The lines are where dot(across, point) is a multiple of 1.
  [[nodiscard]] std::vector<Vec3> hatch(std::span<const Vec3> points, const Vec3& along, const Vec3& across) const;

  std::vector<std::vector<Index>> loops;
  /// With loops that run as their faces do, solids that overlap unite. Otherwise only nesting tells what is a hole.
  FillRule rule;
  Bounds bounds;
};

}  // namespace limn
