#pragma once

#include "geometry/geometry.hpp"

namespace limn {

/// See Geometry::corner_normals().
Buffer<std::array<glm::vec3, 3>> find_corner_normals(const Geometry& mesh);

}  // namespace limn
