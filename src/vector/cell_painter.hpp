#pragma once

#include <deque>

#include "vector/cells.hpp"
#include "vector/pieces.hpp"

namespace limn {

/// Another item, where it overlaps the one being carved and is in front of it, or where it is behind it.
struct Cover {
  Index item;
  bool in_front;
  const Buffer<HalfPlane>* all_sides;  ///< Of all the covers, which may still grow.
  Index first_side;
  Index end_side;
  double depth;  ///< Of some point of it.
  Rect rect;
  Plane plane;  ///< Only if it is behind.

  [[nodiscard]] std::span<const HalfPlane> sides() const {
    return std::span(*all_sides).subspan(first_side, end_side - first_side);
  }
};
using Covers = std::span<const Cover* const>;

/// Makes cells of the pieces of items that show, by blending them with what is behind. It keeps its memory.
class CellPainter {
 public:
  explicit CellPainter(const Drawing& drawing) : drawing_(drawing) {}

  /// An item that hides needs no covers.
  void add_cells(Index item, ConvexView piece, Covers covers, Cells& out);

 private:
  struct Layer {
    Rect rect;
    double near;  // Within the piece.
    double far;   // Likewise, and past any tie.
    const Cover* cover;
    Paint paint;

    [[nodiscard]] bool is_behind(const Layer& other) const { return near > other.far; }
  };
  /// A part of the piece, and what is behind it from near to far.
  struct Stack {
    Convex outline;
    Buffer<const Layer*> layers;
    bool closed = false;                      // Nothing behind its last layer can show.
    std::size_t next = 0;                     // The first of `behind_` that it has not met.
    std::optional<std::size_t> first_cell{};  // Of its parts, once it is divided.
  };

  void add_stacks(Cells& out);
  bool divide(Stack& stack);
  [[nodiscard]] bool may_change(const Stack& stack, const Layer& layer) const;
  Stack& fork(const Stack& stack, ConvexView outline);
  void insert(const Layer& layer, Stack& stack);
  Cell blended(std::span<const Layer* const> layers);
  void add_cell(ConvexView outline, Cell cell, const Rect& square, Cells& out) const;

  const Drawing& drawing_;
  Rect whole_{Vec2(0), Vec2(std::max(drawing_.size.width, drawing_.size.height))};

  Index item_ = 0;
  Paint top_{};
  std::vector<Layer> behind_;
  std::deque<Stack> stacks_;
  std::size_t stacks_used_ = 0;
  Pieces outside_;
  std::vector<Wash> washes_;
};

}  // namespace limn
