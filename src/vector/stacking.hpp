#pragma once

#include "vector/regions.hpp"

namespace limn {

/// Something that is painted whole, over what is behind it and under what is in front: a circle, a plain ball,
/// an image, or translucent faces of one paint that touch.
struct Loose {
  Index item;               ///< The circle, or the first of the faces.
  std::vector<Loop> loops;  ///< None for a circle.
};

/// All fills in painting order.
struct Stacking {
  Cells cells;
  std::vector<Loose> loose;
  /// For each cell, how many loose things are painted before it.
  Buffer<Index> levels;
};

/// Other opaque faces always become cells. The rest stay loose unless no order would be right for
/// them; then they are cut into cells too, and blended with what is behind them.
Stacking stack_fills(const Drawing& drawing, const Progress& progress);

}  // namespace limn
