#pragma once

#include "geometry/affine.hpp"
#include "limn/object.hpp"

namespace limn {

bool moves(const Placement& placement);

/// From an object's space to its parent's, for one of its copies.
Affine transform_at(const Placement& placement, int copy, double time);

}  // namespace limn
