#pragma once

#include "visibility/occluders.hpp"

namespace limn {

bool wants_intersections(const Drawing& drawing);

/// Adds a segment wherever two faces cut through each other and either has a pen for that. The index is asked for
/// only if it is needed, and after the meshes have been searched with theirs, so that both are not in memory at once.
void add_intersections(Drawing& drawing, const std::function<const Occluders&()>& index);

}  // namespace limn
