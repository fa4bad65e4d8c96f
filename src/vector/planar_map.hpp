#pragma once

#include "base/gather.hpp"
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

  /// The pairs of polygons that share a side, and for which test(earlier, later).
  template <class Test>
  [[nodiscard]] Buffer<Ends> neighbours(const Test& test) const {
    Buffer<Ends> pairs;
    Gatherer<Ends>().run(sides.size(), 16'384, pairs,
                         [&](std::size_t, std::size_t begin, std::size_t end, Buffer<Ends>& out) {
                           for (const Side& side : std::span(sides).subspan(begin, end - begin)) {
                             if (side.beyond < side.polygon && test(side.beyond, side.polygon))
                               out.push_back({side.beyond, side.polygon});
                           }
                         });
    return pairs;
  }

  Buffer<Vec2> points;
  Buffer<Side> sides;
};

}  // namespace limn
