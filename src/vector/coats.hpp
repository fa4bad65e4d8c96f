#pragma once

#include "base/hash.hpp"
#include "vector/regions.hpp"

namespace limn {

/// What one path has throughout.
struct Coat {
  Index level;
  Index layer;
  Index detail;  ///< 1 for what lies on an undercoat.
  Rgb color;
  float alpha;
  Index part;    ///< Of a region too large for one path.
  Index washed;  ///< The first cell with its washes and patch, if it has any.

  bool operator==(const Coat&) const = default;
};

struct CoatHash {
  std::uint64_t operator()(const Coat& coat) const {
    return scramble(scramble(std::uint64_t{coat.level} << 32 | coat.layer) ^
                    (std::uint64_t{coat.part} << 32 | coat.color) ^
                    std::uint64_t{std::bit_cast<std::uint32_t>(coat.alpha)} << 24 ^ std::uint64_t{coat.washed} << 8);
  }
};

inline int lightness_of(Rgb color) {
  return static_cast<int>(glm::dot(channels_of(color), glm::vec3(0.3F, 0.59F, 0.11F)));
}

/// Unites the polygons that have one coat. A region with too many sides for a path is halved, by changing its coats.
Regions regions_of(const PlanarMap& map, const Polygons& polygons, Buffer<Coat>& coats);

/// For each polygon, the coat of the ground under it. That is its own, unless its region is too fine to overlap its
/// neighbours; then it shares one with those that are like it.
Buffer<Coat> undercoats_of(const PlanarMap& map, const Regions& regions, std::span<const Coat> coats);

}  // namespace limn
