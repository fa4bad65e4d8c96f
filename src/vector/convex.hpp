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
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
  }
};

inline Rect rect_around(ConvexView points) {
  Rect rect{points[0], points[0]};
  for (const Vec2& point : points.subspan(1)) rect = {glm::min(rect.low, point), glm::max(rect.high, point)};
  return rect;
}

/// Positive if the outline runs clockwise. It need not be convex.
double area_of(ConvexView outline);

/// Keeps the part within the half-plane, which may be nothing.
void clip(Convex& polygon, const HalfPlane& half);

/// Appends the half-planes that together make the polygon, as far as a rectangle goes.
void add_sides(ConvexView polygon, const Rect& within, std::vector<HalfPlane>& sides);

/// False for polygons that only touch.
bool overlap(ConvexView a, ConvexView b);

/// What is left of a polygon. It keeps its memory.
class Pieces {
 public:
  struct Piece {
    Convex outline;
    Rect rect;
  };

  void clear() { count_ = 0; }

  /// Some of the polygon must be within the half-plane; by default all is.
  void add(ConvexView polygon, const HalfPlane& within = {Vec2(0), Vec2(0)});

  /// Takes away a convex region, which lies in that rectangle.
  void subtract(std::span<const HalfPlane> region, const Rect& around);

  /// Cuts a polygon along the outline of a convex region. What is inside stays in `polygon`, and the rest is added. If
  /// they do not overlap, it changes nothing and returns false.
  bool split(Convex& polygon, std::span<const HalfPlane> region);

  [[nodiscard]] std::span<const Piece> all() const { return {all_.data(), count_}; }

 private:
  std::vector<Piece> all_;
  std::size_t count_ = 0;
  Convex taken_;
  Convex shared_;
  Buffer<HalfPlane> cutting_;
};

}  // namespace limn
