#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace limn {

/// A stable sort by a 32-bit key, for millions of short lists. Each item goes straight to its place, found by
/// counting; the branches of a comparison sort would mostly be mispredicted.
template <class T, class KeyOf>
void sort_few(std::span<T> items, const KeyOf& key_of) {
  constexpr int kPlaceBits = 4;
  constexpr std::size_t kMost = 1 << kPlaceBits;
  constexpr std::uint32_t kLargest = ~std::uint32_t{0} >> (kPlaceBits + 1);
  std::array<T, kMost> given;
  std::array<std::int32_t, kMost> keys{};
  std::uint32_t bits = items.size() > kMost ? kLargest + 1 : 0;
  for (std::size_t i = 0; i < std::min(items.size(), kMost); ++i) {
    given[i] = items[i];
    bits |= key_of(items[i]);
    keys[i] = static_cast<std::int32_t>(key_of(items[i]) << kPlaceBits | i);
  }
  if (bits > kLargest) return void(std::ranges::stable_sort(items, {}, key_of));
  std::array<std::int32_t, kMost> places{};
  for (std::size_t i = 0; i < items.size(); ++i) {
#pragma GCC unroll 1
    for (std::size_t j = 0; j < kMost; ++j) places[j] += keys[i] < keys[j] ? 1 : 0;
  }
  for (std::size_t i = 0; i < items.size(); ++i) items[places[i]] = given[i];
}

}  // namespace limn
