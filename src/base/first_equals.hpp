#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

#include "base/buffer.hpp"
#include "base/parallel.hpp"

namespace limn {

/// For each i below count, the lowest j for which value_of(j) equals value_of(i). Every thread fills one hash table,
/// whose slots keep the lowest number that they are offered, so the order of work does not matter.
template <class Hash, class ValueOf>
Buffer<std::uint32_t> first_equals(std::size_t count, const ValueOf& value_of) {
  constexpr std::uint32_t kEmpty = ~std::uint32_t{0};
  constexpr std::size_t kJob = 2048;
  constexpr std::size_t kAhead = 16;
  const std::size_t last_slot = std::bit_ceil(2 * count + 2) - 1;
  Buffer<std::uint32_t> slots(last_slot + 1);
  parallel_for(slots.size(), [&](std::size_t i) { slots[i] = kEmpty; });
  const auto settle = [&](std::uint32_t i, std::size_t place) {
    for (;; place = (place + 1) & last_slot) {
      const std::atomic_ref slot(slots[place]);
      std::uint32_t held = slot.load(std::memory_order_relaxed);
      if (held == kEmpty && slot.compare_exchange_strong(held, i, std::memory_order_relaxed)) return place;
      if (value_of(held) != value_of(i)) continue;
      while (i < held && !slot.compare_exchange_weak(held, i, std::memory_order_relaxed)) continue;
      return place;
    }
  };
  Buffer<std::uint32_t> firsts(count);
  parallel_chunks(count, kJob, [&](std::size_t, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) firsts[i] = Hash()(value_of(i)) & last_slot;
    for (std::size_t i = begin; i < end; ++i) {
      __builtin_prefetch(&slots[firsts[std::min(i + kAhead, end - 1)]], 1);
      firsts[i] = settle(i, firsts[i]);
    }
  });
  parallel_for(count, [&](std::size_t i) { firsts[i] = slots[firsts[i]]; });
  return firsts;
}

/// Turns the result of first_equals(), or any in which each entry is its own place or an earlier one of its kind, into
/// numbers in order of first appearance. Returns where each number first appears.
inline Buffer<std::uint32_t> number_in_order(Buffer<std::uint32_t>& firsts) {
  Buffer<std::uint32_t> places(firsts.size());
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < firsts.size(); ++i) {
    // Without a branch, which would be mispredicted.
    const std::uint32_t first = firsts[i];
    firsts[i] = count;
    firsts[i] = firsts[first];
    places[count] = i;
    count += static_cast<std::uint32_t>(first == i);
  }
  places.resize(count);
  return places;
}

}  // namespace limn
