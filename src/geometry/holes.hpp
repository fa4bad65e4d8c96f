#pragma once

#include "geometry/geometry.hpp"

namespace limn {

/// Sides of triangles that no other runs back along, as far as they are connected.
struct Hole {
  Index point;  ///< On its rim.
  Bounds bounds{};
  Vec3 normal{0};           ///< Of a cap, and as long as twice its area.
  bool is_flipped = false;  ///< Faces that wind opposite ways meet there.
};

/// None if there are very many.
std::vector<Hole> find_holes(const Elements& mesh);

}  // namespace limn
