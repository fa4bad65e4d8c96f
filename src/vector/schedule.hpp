#pragma once

#include <span>
#include <vector>

#include "geometry/geometry.hpp"

namespace limn {

/// That one node must be painted before another.
struct Before {
  Index earlier;
  Index later;

  auto operator<=>(const Before&) const = default;
};

/// The nodes that are in a cycle of constraints, or between two cycles.
std::vector<Index> tangled(std::size_t count, std::span<const Before> constraints);

/// A painting order that meets the constraints. Within that freedom, nodes with one key stay together, and lower
/// keys come first. Where a cycle leaves no choice, the lowest node that is left goes next.
std::vector<Index> schedule(std::span<const Index> keys, std::span<const Before> constraints);

}  // namespace limn
