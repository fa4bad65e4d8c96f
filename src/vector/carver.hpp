#pragma once

#include "vector/cell_painter.hpp"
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
  using Take = std::function<void(ConvexView, Covers)>;

  void carve(Index item, bool sees_through, const Take& take);
  bool gather(bool sees_through);
  bool add_cover(Index other, double depth, bool sees_through);
  bool take_away();
  void divide(Convex outline, std::vector<const Cover*> covers, int level, const Take& take);
  [[nodiscard]] std::vector<const Cover*> all_covers() const;

  const Drawing& drawing_;
  const Occluders& occluders_;
  Neighbours neighbours_;
  CellPainter painter_{drawing_};

  Index item_ = 0;
  std::optional<Plane> plane_;
  Convex outline_;
  Rect rect_{};
  float clearly_ahead_ = 0;  // What is wholly nearer than this is in front.
  std::vector<Cover> covers_;
  Buffer<HalfPlane> sides_;
  Pieces pieces_;
  bool keeps_up_ = false;  // The pieces are what the covers so far leave.
  Buffer<std::pair<double, Index>> nearest_;
  Convex other_;
  Convex scratch_;
};

}  // namespace limn
