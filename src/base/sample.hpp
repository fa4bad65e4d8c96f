#pragma once

#include <algorithm>
#include <cstddef>

#include "base/hash.hpp"

namespace limn {

/// Calls visit(i) for one in every `stride` of the numbers below `count`. Even steps could fall in with a pattern, and
/// meet only the first corner of every square.
template <class Visit>
void for_one_in(std::size_t stride, std::size_t count, const Visit& visit) {
  for (std::size_t first = 0; first < count; first += stride)
    visit(first + ((scramble(first) >> 32) * std::min(stride, count - first) >> 32));
}

}  // namespace limn
