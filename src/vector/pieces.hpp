#pragma once

#include <array>
#include <ranges>

#include "vector/convex.hpp"

namespace limn {

/// What is left of a polygon. It keeps its memory.
class Pieces {
 public:
  void clear() {
    pieces_.clear();
    corners_used_ = 0;
  }

  /// The polygon is not one of the pieces.
  void add(ConvexView polygon);

  /// Takes away a convex region, which lies in that rectangle. False if that changes nothing.
  bool subtract(std::span<const HalfPlane> region, const Rect& around);

  /// Cuts a polygon along the outline of a convex region, adds what is outside, and returns what is inside. If they do
  /// not overlap, it adds and returns nothing.
  ConvexView split(ConvexView polygon, std::span<const HalfPlane> region);

  [[nodiscard]] bool reach(const Rect& rect) const {
    return std::ranges::any_of(pieces_, [&](const Piece& piece) { return piece.rect.overlaps(rect); });
  }

  /// Whether any overlaps a polygon, which lies in that rectangle.
  [[nodiscard]] bool meet(ConvexView polygon, const Rect& around) const;

  [[nodiscard]] std::size_t size() const { return pieces_.size(); }
  [[nodiscard]] auto all() const {
    return pieces_ | std::views::transform([this](const Piece& piece) { return outline_of(piece); });
  }

 private:
  struct Piece {
    Rect rect;
    std::size_t first;
    std::size_t count;
  };
  struct Cut {
    const HalfPlane* along;
    std::size_t end;  // Of what it took off, in `offcuts_`.
  };

  [[nodiscard]] ConvexView outline_of(const Piece& piece) const { return {&corners_[piece.first], piece.count}; }
  ConvexView cut(ConvexView polygon, std::span<Cut>& cuts);

  Buffer<Piece> pieces_;
  Convex corners_;
  std::size_t corners_used_ = 0;

  Buffer<Cut> cuts_;
  Convex offcuts_;
  std::array<Convex, 2> rests_;  // In turns.
};

}  // namespace limn
