#pragma once

#include "visibility/occluders.hpp"

namespace limn {

bool wants_intersections(const Drawing& drawing);

/// Adds a segment wherever two faces cut through each other and either has a pen for that.
void add_intersections(Drawing& drawing, const Occluders& occluders);

}  // namespace limn
