#pragma once

#include <bit>

#include "base/hash.hpp"
#include "base/numbering.hpp"
#include "limn/space.hpp"

namespace limn {

struct PointHash {
  std::uint64_t operator()(const Vec3& point) const {
    // Adding zero turns -0 into 0, which equals it.
    const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value + 0.0); };
    return scramble(scramble(bits(point.x) ^ std::rotl(bits(point.y), 27)) ^ bits(point.z));
  }
};

/// Gives equal points one number.
using Welder = Numbering<Vec3, PointHash>;

}  // namespace limn
