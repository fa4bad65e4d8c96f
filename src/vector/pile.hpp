#pragma once

#include "vector/facet.hpp"

namespace limn {

/// Some of the items, from far to near, such that each overlaps the next and its plane is behind the next one's wherever
/// any of them are. Ordering each with the next then orders them all, so a thousand panes of glass need a thousand
/// constraints and not half a million. Empty if there would be few.
std::vector<Index> pile_among(const Drawing& drawing, std::span<const Index> items);

}  // namespace limn
