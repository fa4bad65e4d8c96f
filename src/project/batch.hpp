#pragma once

#include <span>

#include "geometry/affine.hpp"
#include "project/drawing.hpp"

namespace limn {

/// 1 if the triangle is clockwise on the canvas, -1 if not, and 0 if it is edge-on.
inline std::int8_t facing_of(const Vec3& a, const Vec3& b, const Vec3& c, const Vec2& extent) {
  const double area = cross2(b - a, c - a);
  const double least = kEdgeOn * std::max(extent.x, extent.y);
  return static_cast<std::int8_t>(static_cast<int>(area > least) - static_cast<int>(area < -least));
}

/// What one job adds to the Drawing.
struct alignas(64) Batch {
  /// Set in an index that means one of the batch's own points, and not the Drawing's.
  static constexpr Index kOwn = Index{1} << 31;

  Buffer<Vec3> points;
  Buffer<Triangle> triangles;
  Buffer<Triangle> ghosts;
  Buffer<Segment> segments;
  Buffer<Circle> circles;
  Vec2 low{};  ///< The canvas with its margin.
  Vec2 high{};

  void reset(const Drawing& drawing);

  [[nodiscard]] bool misses(const Vec2& from, const Vec2& to) const {
    return to.x < low.x || to.y < low.y || from.x > high.x || from.y > high.y;
  }

  Index add_point(const Vec3& point) {
    points.push_back(point);
    return kOwn | static_cast<Index>(points.size() - 1);
  }

  /// A convex polygon in canvas space, wound either way.
  void add_polygon(std::span<const Vec3> corners, Rgb color, Index surface, Buffer<Triangle>& out);

  /// Cuts the triangles at each step of the Drawing's haze, and colours them and the circles.
  void add_haze(const Drawing& drawing);
};

}  // namespace limn
