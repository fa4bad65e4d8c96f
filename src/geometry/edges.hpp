#pragma once

#include "geometry/geometry.hpp"

namespace limn {

/// Every edge of the triangles once, in order of its ends.
Buffer<Edge> find_edges(const Geometry& mesh);

}  // namespace limn
