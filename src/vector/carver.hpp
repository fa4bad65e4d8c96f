#pragma once

#include "vector/cells.hpp"
#include "visibility/neighbours.hpp"

namespace limn {

/// Widens a probe to all that is in front, and for something that can be seen through, to all that is behind.
inline Probe for_covers(Probe probe, bool sees_through) {
  probe.near = -kAnyDepth;
  if (sees_through) probe.far = kAnyDepth;
  return probe;
}

/// Works out what shows of one item at a time. Each thread needs its own.
class alignas(64) Carver {
 public:
  Carver(const Drawing& drawing, const Occluders& occluders) : drawing_(drawing), occluders_(occluders) {}

  /// Items are asked about while this visits them.
  Neighbours& neighbours() { return neighbours_; }

  /// Appends the cells in which the item is the nearest.
  void add_cells(Index item, Cells& out);

  bool is_uncovered(Index item);

 private:
  /// Another item, where it overlaps this one and is in front of it, or where it is behind it.
  struct Cover {
    Index item;
    Index first_side;
    Index end_side;
    bool in_front;
    Plane plane;
    float clear;  // How much it lets through, at most.
    Rect rect;
  };
  /// A part of a translucent item, and what is behind it from near to far.
  struct Stack {
    Convex outline;
    std::vector<const Cover*> layers;
    bool closed = false;  // Nothing behind its last layer can show.
  };
  using Covers = std::span<const Cover* const>;
  using Take = std::function<void(const Convex&, Covers)>;

  void carve(Index item, bool sees_through, const Take& take);
  bool gather(bool sees_through);
  bool add_cover(Index other, bool sees_through);
  void divide(Convex outline, std::vector<const Cover*> covers, int level, const Take& take);
  void add_stacks(const Convex& outline, Covers covers, Cells& out);
  void insert_layer(Stack stack, const Cover& layer, std::vector<Stack>& out) const;
  void add_cell(const Convex& outline, Cell cell, const Rect& square, Cells& out) const;
  [[nodiscard]] Cell blended(Covers layers) const;

  [[nodiscard]] std::span<const HalfPlane> sides_of(const Cover& cover) const {
    return std::span(sides_).subspan(cover.first_side, cover.end_side - cover.first_side);
  }
  [[nodiscard]] std::vector<const Cover*> all_covers() const;

  const Drawing& drawing_;
  const Occluders& occluders_;
  Neighbours neighbours_;
  Rect whole_{Vec2(0), Vec2(std::max(drawing_.size.width, drawing_.size.height))};

  Index item_ = 0;
  Plane plane_{};
  Convex outline_;
  std::vector<Cover> covers_;
  std::vector<HalfPlane> sides_;
  Pieces pieces_;
  bool keeps_up_ = false;  // The pieces are what the covers so far leave.
  Pieces outside_;
  Buffer<std::pair<double, Index>> nearest_;
  Convex other_;
  Convex scratch_;
};

}  // namespace limn
