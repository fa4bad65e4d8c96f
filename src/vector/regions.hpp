#pragma once

#include "base/buckets.hpp"
#include "base/disjoint_sets.hpp"
#include "vector/planar_map.hpp"

namespace limn {

/// A closed outline: clockwise round a region, and the other way round a hole.
struct Loop {
  struct Corner {
    Vec2 point;
    bool under;  ///< The region may run on under what lies beyond the side that starts here.
  };
  std::vector<Corner> corners;
};

/// The polygons of a map, united into regions.
class Regions {
 public:
  /// Neighbouring polygons a and b are in one region if unites(a, b).
  template <class Unites>
  Regions(const PlanarMap& map, std::size_t polygons, const Unites& unites) : map_(&map) {
    DisjointSets sets(polygons);
    map.for_each_pair([&](Index a, Index b) {
      if (unites(a, b)) sets.join(a, b);
    });
    number(std::move(sets));
  }

  [[nodiscard]] std::size_t size() const { return firsts_.size(); }
  [[nodiscard]] Index of(Index polygon) const { return polygon != kNoIndex ? region_of_[polygon] : kNoIndex; }
  [[nodiscard]] Index first_polygon(Index region) const { return firsts_[region]; }

  /// Its sides, as numbers into the map's.
  [[nodiscard]] std::span<const Index> border(Index region) const { return borders_[region]; }

  /// Starts to fetch what loops() will need of regions that lie scattered.
  void expect(std::span<const Index> regions) const;

  /// Without corners where they run straight on. `runs_under` is asked about each neighbouring region.
  [[nodiscard]] std::vector<Loop> loops(Index region, const std::function<bool(Index)>& runs_under = {}) const;

 private:
  void number(DisjointSets sets);

  const PlanarMap* map_;
  Buffer<Index> region_of_;
  Buffer<Index> firsts_;
  Buckets<Index> borders_;
};

}  // namespace limn
