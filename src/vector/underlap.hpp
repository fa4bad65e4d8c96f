#pragma once

#include "vector/regions.hpp"

namespace limn {

/// Hides seams. Viewers smooth each path's edge on its own, so the background shows between two paths that merely
/// abut. Here each region instead runs on under the opaque neighbours that are painted after it.
///
/// A loop grows one triangle at a time, and only by triangles that hold no border of anything earlier, translucent
/// or empty. So it never passes the silhouette, and never shows.
class Underlap {
 public:
  /// A region's rank is its place in the painting order. `covers` says which are opaque.
  Underlap(const PlanarMap& map, const Regions& regions, std::span<const Index> ranks,
           std::span<const std::uint8_t> covers, double reach);

  [[nodiscard]] std::vector<Loop> grown(Index region) const;

 private:
  class Growth;
  struct Wall {
    Vec2 from;
    Vec2 to;
  };

  const Regions& regions_;
  std::span<const Index> ranks_;
  std::span<const std::uint8_t> covers_;
  double reach_;
  Buffer<Wall> walls_;
  BoxTree tree_;  // A wall's depth is the rank above which it stops a region.
};

}  // namespace limn
