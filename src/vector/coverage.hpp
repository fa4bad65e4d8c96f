#pragma once

#include "vector/convex.hpp"
#include "visibility/box_tree.hpp"

namespace limn {

/// Knows which squares of a grid are wholly covered. It is given polygons that do not overlap, so their areas tell:
/// unlike samples, they miss no crack.
class Coverage {
 public:
  /// The grid spans the rectangle, with about that many squares. Nothing is hidden that reaches outside it.
  Coverage(const Rect& rect, std::size_t squares);

  /// Threads may add at once if each takes another of `bands` bands of the grid.
  void add(ConvexView polygon, std::size_t band, std::size_t bands);

  /// Says that nothing added so far reaches beyond this depth.
  void settle(float depth);

  [[nodiscard]] bool hides(const Box& box) const;

 private:
  [[nodiscard]] Vec2 on_grid(const Vec2& point) const { return (point - origin_) * scale_; }
  [[nodiscard]] bool holds(const Vec2& place) const {
    return place.x >= 0 && place.y >= 0 && place.x <= size_.x - 2 && place.y <= size_.y - 2;
  }
  void add_side(Vec2 from, Vec2 to, int first_row, int end_row);

  Vec2 origin_;
  double scale_;
  glm::ivec2 size_;
  Buffer<double> changes_;  // In the area covered, from the square on the left.
  Buffer<float> depths_;    // Beyond which each square hides everything.
};

}  // namespace limn
