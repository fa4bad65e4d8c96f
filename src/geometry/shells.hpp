#pragma once

#include "geometry/geometry.hpp"

namespace limn {

/// See Geometry::outward(). Seen from outside, the inner side of a closed shell is always hidden by the outer.
Buffer<std::int8_t> find_outward(const Geometry& mesh);

}  // namespace limn
