#pragma once

#include <glm/common.hpp>
#include <span>

#include "base/parallel.hpp"
#include "base/sample.hpp"
#include "geometry/geometry.hpp"

namespace limn {

/// Items in order along a Morton curve through canvas space, so that those near each other are together.
class MortonOrder {
 public:
  /// Places in the order.
  struct Range {
    Index begin, end;

    [[nodiscard]] Index size() const { return end - begin; }
  };

  /// place_of(item) gives a glm::vec3.
  template <class PlaceOf>
  void sort(std::size_t count, const PlaceOf& place_of) {
    // A sample is enough: what lies outside it only lands in the outermost cells.
    Bounds spread;
    for_one_in(1 + count / 1024, count, [&](std::size_t i) { spread.add(place_of(i)); });
    const glm::vec3 low = spread.low;
    const glm::vec3 size = glm::clamp(spread.size(), 1e-20, 1e30);
    // Depth gets few bits: it only has to part the layers of a scene, so that a probe can skip those behind it.
    // The nearest come last, where a search looks first.
    const glm::vec3 last(4095, 4095, 7);
    const glm::vec3 scale = (last + 1.0F) / glm::vec3(glm::vec2(std::max(size.x, size.y)), size.z);
    make_room(keyed_, count);
    parallel_for(count, [&](std::size_t i) {
      const glm::ivec3 cell(glm::min(last, glm::max(glm::vec3(0), (place_of(i) - low) * scale)));
      const std::uint32_t flat = spaced(cell.x) | spaced(cell.y) << 1;
      keyed_[i] = {(flat >> 18) << 21 | static_cast<std::uint32_t>(7 - cell.z) << 18 | (flat & 0x3ffff),
                   static_cast<Index>(i)};
    });
    sort_by_key();
  }

  [[nodiscard]] Index size() const { return keyed_.size(); }
  Index operator[](Index place) const { return keyed_[place].item; }

  /// Where the curve makes its longest jump within two or more items.
  [[nodiscard]] Index middle_of(Range range) const;

  /// Cuts a range at its longest jumps, and calls visit(part) for parts of at most `most` items.
  template <class Visit>
  void for_each_cluster(Range range, Index most, const Visit& visit) const {
    if (range.size() <= most) return visit(range);
    const Index middle = middle_of(range);
    for_each_cluster({range.begin, middle}, most, visit);
    for_each_cluster({middle, range.end}, most, visit);
  }

 private:
  struct Keyed {
    std::uint32_t key;
    Index item;
  };

  // Puts a zero between the bits.
  static std::uint32_t spaced(std::uint32_t bits) {
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
  }

  void sort_by_key();

  Buffer<Keyed> keyed_;
  Buffer<Keyed> spare_;
};

}  // namespace limn
