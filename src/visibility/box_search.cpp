// BoxTree::find, compiled once for each instruction set.
#include <bit>
#include <utility>

#include "visibility/box_tree.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "visibility/box_search.cpp"
#include <hwy/foreach_target.h>
#include "base/mask_bits-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A bit for each child that the probe asks for.
HWY_INLINE unsigned matches_in(const BoxTree::Node& node, const Probe& probe) {
  const hn::CappedTag<float, BoxTree::kWidth> d;
  unsigned wanted = 0;
  for (std::size_t i = 0; i < BoxTree::kWidth; i += hn::Lanes(d)) {
    const auto x = hn::Load(d, &node.x[i]) - hn::Set(d, probe.center.x);
    const auto y = hn::Load(d, &node.y[i]) - hn::Set(d, probe.center.y);
    const auto half_x = hn::Load(d, &node.half_x[i]);
    const auto half_y = hn::Load(d, &node.half_y[i]);
    const auto normal_x = hn::Set(d, probe.normal.x);
    const auto normal_y = hn::Set(d, probe.normal.y);
    const auto reach =
        hn::MulAdd(hn::Abs(normal_x), half_x, hn::MulAdd(hn::Abs(normal_y), half_y, hn::Set(d, probe.reach)));
    const auto overlaps =
        hn::And(hn::Abs(x) <= half_x + hn::Set(d, probe.half.x), hn::Abs(y) <= half_y + hn::Set(d, probe.half.y));
    const auto on_line = hn::Abs(hn::MulAdd(normal_x, x, normal_y * y)) <= reach;
    const auto in_depth = hn::And(hn::Load(d, &node.near[i]) <= hn::Set(d, probe.far),
                                  hn::Load(d, &node.far[i]) >= hn::Set(d, probe.near));
    wanted |= bits_of(d, hn::And(overlaps, hn::And(on_line, in_depth))) << i;
  }
  return wanted;
}

// The children of a branch are all tested before any is entered, so that their loads and tests overlap in time.
bool search(const BoxTree::Node* nodes, const Probe& asked, const BoxTree::Found& found) {
  const Probe probe = asked;
  struct Tested {
    Index node;
    unsigned matches;
  };
  // Each level uses up a bit of the key or halves its items, so there are fewer than 64.
  std::array<Tested, std::size_t{64} * BoxTree::kWidth> pending;
  std::array<Index, std::size_t{2} * BoxTree::kWidth> items;
  std::size_t waiting = 0;
  std::size_t count = 0;
  pending[waiting++] = {0, matches_in(nodes[0], probe)};
  while (waiting > 0) {
    auto [parent, matches] = pending[--waiting];
    const auto& children = nodes[parent].child;
    if (children[0] < BoxTree::kBranch) {
      for (; matches != 0; matches &= matches - 1) items[count++] = children[std::countr_zero(matches)];
      if (count > BoxTree::kWidth && !found({items.data(), std::exchange(count, 0)})) return false;
      continue;
    }
    for (; matches != 0; matches &= matches - 1) {
      const Index child = children[std::countr_zero(matches)] - BoxTree::kBranch;
      const unsigned within = matches_in(nodes[child], probe);
      pending[waiting] = {child, within};
      waiting += static_cast<std::size_t>(within != 0);
    }
  }
  return count == 0 || found({items.data(), count});
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "base/simd.hpp"

namespace limn {

bool BoxTree::find(const Probe& probe, const Found& found) const {
  return nodes_.empty() || LIMN_DISPATCH(search)(nodes_.data(), probe, found);
}

}  // namespace limn
#endif
