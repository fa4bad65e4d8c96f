#pragma once

#include <bit>
#include <cmath>

#include "base/hash.hpp"
#include "base/numbering.hpp"
#include "limn/space.hpp"

namespace limn {

using GridPoint = glm::ivec2;

/// The nearest point of a grid with that many steps to the pixel.
inline GridPoint on_grid(const Vec2& point, double steps) {
  return {static_cast<int>(std::lrint(point.x * steps)), static_cast<int>(std::lrint(point.y * steps))};
}

struct GridPointHash {
  std::uint64_t operator()(const GridPoint& point) const {
    return scramble(std::uint64_t{static_cast<std::uint32_t>(point.x)} << 32 | static_cast<std::uint32_t>(point.y));
  }
};

using GridNumbering = Numbering<GridPoint, GridPointHash>;

}  // namespace limn
