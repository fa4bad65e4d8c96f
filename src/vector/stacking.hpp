#pragma once

#include "vector/sheets.hpp"

namespace limn {

/// All fills in painting order.
struct Stacking {
  Cells cells;
  Buffer<Loose> loose;
  /// For each cell, how many loose things are painted before it.
  Buffer<Index> levels;
};

/// Other opaque faces always become cells. The rest stay loose unless no order would be right for
/// them; then they are cut into cells too, and blended with what is behind them.
Stacking stack_fills(const Drawing& drawing, const Progress& progress);

}  // namespace limn
