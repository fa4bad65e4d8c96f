#pragma once

#include "geometry/geometry.hpp"

namespace limn {

Shells find_shells(const Geometry& mesh);

}  // namespace limn
