#pragma once

#include "geometry/affine.hpp"
#include "limn/object.hpp"

namespace limn {

bool moves(const Placement& placement);

/// From an object's space to its parent's, for the copy that is that fraction of a turn along the orbit.
Affine transform_at(const Placement& placement, double along, double time);

}  // namespace limn
