#pragma once

#include "base/parallel.hpp"
#include "vector/cells.hpp"

namespace limn {

/// Polygons that know their neighbours. Points that nearly coincide are one, and a side is divided wherever another
/// polygon's corner lies on it. Neither step opens an outline, so a match that fails costs only a few bytes.
struct PlanarMap {
  /// A directed side, with its polygon on the right.
  struct Side {
    Index from;
    Index to;
    Index polygon;
    Index beyond;  ///< The polygon on the left, or kNoIndex.
  };

  explicit PlanarMap(const Polygons& polygons);

  /// Calls visit(earlier, later), on any thread, for the polygons on both sides of each side.
  template <class Visit>
  void for_each_pair(const Visit& visit) const {
    parallel_for(sides.size(), [&](std::size_t i) {
      if (sides[i].beyond < sides[i].polygon) visit(sides[i].beyond, sides[i].polygon);
    });
  }

  Buffer<Vec2> points;
  Buffer<Side> sides;
};

}  // namespace limn
