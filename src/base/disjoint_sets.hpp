#pragma once

#include <cstdint>
#include <numeric>

#include "base/buffer.hpp"

namespace limn {

/// Union-find. Each set is known by its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) { std::ranges::iota(parents_, 0); }

  std::uint32_t find(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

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
  Buffer<std::uint32_t> parents_;
};

}  // namespace limn
