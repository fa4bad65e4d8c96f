#pragma once

#include <atomic>
#include <cstdint>
#include <numeric>

#include "base/buffer.hpp"

namespace limn {

/// Union-find. Each set is known by its lowest member, so the sets do not depend on the order of the joins, and threads
/// may find and join pairs at once.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) { std::ranges::iota(parents_, 0); }

  std::uint32_t find(std::uint32_t member) {
    for (;;) {
      const std::uint32_t parent = parent_of(member).load(kRelaxed);
      const std::uint32_t grandparent = parent_of(parent).load(kRelaxed);
      if (grandparent == parent) return parent;
      parent_of(member).store(grandparent, kRelaxed);
      member = grandparent;
    }
  }

  void join(std::uint32_t a, std::uint32_t b) {
    for (;;) {
      a = find(a);
      b = find(b);
      std::uint32_t later = std::max(a, b);
      if (a == b || parent_of(later).compare_exchange_weak(later, std::min(a, b), kRelaxed)) return;
    }
  }

  /// Quicker, but for one thread only.
  void join(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    // Two steps nearly always reach the root, and need no branch.
    a = find(parents_[a] = parents_[parents_[a]]);
    b = find(parents_[b] = parents_[parents_[b]]);
    c = find(parents_[c] = parents_[parents_[c]]);
    parents_[a] = parents_[b] = parents_[c] = std::min(a, std::min(b, c));
  }

  /// For each member an earlier one of its set, or itself if it is the first.
  Buffer<std::uint32_t> earlier_members() && { return std::move(parents_); }

 private:
  static constexpr std::memory_order kRelaxed = std::memory_order_relaxed;

  std::atomic_ref<std::uint32_t> parent_of(std::uint32_t member) { return std::atomic_ref(parents_[member]); }

  Buffer<std::uint32_t> parents_;
};

}  // namespace limn
