#pragma once

#include "visibility/sieve.hpp"

namespace limn {

/// An index of long, thin triangles, whose boxes would all overlap. Those that run side by side are bundled, and each
/// bundle is bounded by a triangle, so that one sieve tests bundles and items alike. A bundle from a fan has the hub
/// for a corner, and so is no more in the way of the fan's other triangles than a neighbour is.
class Bundles {
 public:
  struct Member {
    Index item;
    Outline<3> outline;
  };

  void build(std::vector<Member> members);

  /// Calls found(items) for what sift(sieve, room) lets through, some at a time, until that returns false.
  template <class Sift, class Found>
  bool find(const Sift& sift, const Found& found, std::size_t index = 0) const {
    if (nodes_.empty()) return true;
    const Node& node = nodes_[index];
    std::array<Index, kWidth> room;
    const std::span<const Index> kept = sift(node.sieve, room.data());
    if (node.is_leaf) return kept.empty() || found(kept);
    return std::ranges::all_of(kept, [&](Index child) { return find(sift, found, child); });
  }

 private:
  static constexpr std::size_t kWidth = 2 * Sieve::kWidth;

  struct Node {
    Sieve sieve;
    bool is_leaf = false;
  };

  Index add_node(std::span<Member> members);

  std::vector<Node> nodes_;
};

}  // namespace limn
