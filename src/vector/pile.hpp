#pragma once

#include "vector/sheets.hpp"

namespace limn {

/// The numbers of flat, translucent sheets from far to near, such that each overlaps the next and its plane is behind
/// the next one's throughout. Ordering each with the next then orders them all, so a thousand panes of glass need a
/// thousand constraints and not half a million.
using Pile = std::vector<Index>;

/// The tall piles that some of the sheets make, the tallest first.
std::vector<Pile> piles_among(const Drawing& drawing, std::span<const FaceSheet> sheets);

}  // namespace limn
