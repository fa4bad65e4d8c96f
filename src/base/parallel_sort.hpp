#pragma once

#include <span>

#include "base/parallel.hpp"

namespace limn {

/// As std::ranges::sort, with the same result on any number of threads.
template <class T, class Less, class Key = std::identity>
void parallel_sort(std::span<T> items, const Less& less, const Key& key = {}) {
  constexpr std::size_t kFew = 8192;
  constexpr int kMostHalvings = 3;
  const auto sort = [&](this const auto& self, std::span<T> part, int halvings) -> void {
    if (part.size() <= kFew || halvings == kMostHalvings) {
      std::ranges::sort(part, less, key);
      return;
    }
    const std::size_t half = part.size() / 2;
    std::ranges::nth_element(part, part.begin() + half, less, key);
    parallel_jobs(2, [&](std::size_t i) { self(i == 0 ? part.first(half) : part.subspan(half), halvings + 1); });
  };
  sort(items, 0);
}

}  // namespace limn
