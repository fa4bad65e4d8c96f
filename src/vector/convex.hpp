// Convex polygons, clockwise on the canvas.
#pragma once

#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "geometry/affine.hpp"

namespace limn {

using Convex = Buffer<Vec2>;
using ConvexView = std::span<const Vec2>;

/// A corner this many pixels from a line is on it. Far above a double's rounding, and far below what shows.
inline constexpr double kOnLine = 1e-6;

/// The side of a line where `value_at` is positive. That value is about the distance in pixels.
struct HalfPlane {
  Vec2 origin;
  Vec2 gradient;

  static HalfPlane with_gradient(const Vec2& origin, const Vec2& gradient) {
    return {origin, gradient / (std::abs(gradient.x) + std::abs(gradient.y))};
  }
  static HalfPlane inside_of(const Vec2& from, const Vec2& to) {
    return with_gradient(from, {from.y - to.y, to.x - from.x});
  }

  [[nodiscard]] double value_at(const Vec2& point) const { return glm::dot(point - origin, gradient); }
  [[nodiscard]] HalfPlane opposite() const { return {origin, -gradient}; }
};

struct Rect {
  Vec2 low;
  Vec2 high;

  [[nodiscard]] bool overlaps(const Rect& other) const {
    // One branch, where four would be mispredicted.
    const Vec2 gap = glm::max(low - other.high, other.low - high);
    return std::max(gap.x, gap.y) < 0;
  }
};

inline Rect rect_around(ConvexView points) {
  Rect rect{points[0], points[0]};
  for (const Vec2& point : points.subspan(1)) rect = {glm::min(rect.low, point), glm::max(rect.high, point)};
  return rect;
}

/// The least and greatest value at the corners.
inline std::pair<double, double> range_over(ConvexView polygon, const HalfPlane& half) {
  std::pair range(half.value_at(polygon[0]), half.value_at(polygon[0]));
  for (const Vec2& corner : polygon.subspan(1)) {
    const double value = half.value_at(corner);
    range = {std::min(range.first, value), std::max(range.second, value)};
  }
  return range;
}

/// The parts of a polygon on the two sides of a line. One that is no thicker than kOnLine is empty.
struct Halves {
  ConvexView within;
  ConvexView without;
};

/// Sutherland and Hodgman's method, without branches, which would be mispredicted. Each part is written to room for
/// twice the corners.
inline Halves halves_of(ConvexView polygon, const HalfPlane half, Vec2* within, Vec2* without) {
  std::size_t inner = 0;
  std::size_t outer = 0;
  Vec2 from = polygon.back();
  double before = half.value_at(from);
  int was = static_cast<int>(before > kOnLine) + 2 * static_cast<int>(before < -kOnLine);
  int met = 0;
  for (const Vec2 to : polygon) {
    const double after = half.value_at(to);
    const int is_in = static_cast<int>(after > kOnLine);
    const int is_out = static_cast<int>(after < -kOnLine);
    const int is = is_in + 2 * is_out;
    const int crosses = static_cast<int>((was | is) == 3);
    within[inner] = without[outer] = from + (to - from) * (before / (before - after));
    within[inner += crosses] = without[outer += crosses] = to;
    inner += 1 - is_out;
    outer += 1 - is_in;
    met |= is;
    was = is;
    from = to;
    before = after;
  }
  return {{within, (met & 1) != 0 ? inner : 0}, {without, (met & 2) != 0 ? outer : 0}};
}

/// Positive if the outline runs clockwise. It need not be convex.
double area_of(ConvexView outline);

/// Keeps the part within the half-plane, which may be nothing.
void clip(Convex& polygon, const HalfPlane& half);

/// Appends the half-planes that together make the polygon, as far as a rectangle goes.
void add_sides(ConvexView polygon, const Rect& within, Buffer<HalfPlane>& sides);

/// False for polygons that only touch.
bool overlap(ConvexView a, ConvexView b);

}  // namespace limn
