// BoxTree::find, compiled once for each instruction set.
#include <bit>
#include <utility>

#include "visibility/box_tree.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "visibility/box_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Writes out the children that the probe asks for, and returns how many.
HWY_INLINE std::size_t add_matches(const BoxTree::Node& node, const Probe& probe, Index* out) {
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
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(d, hn::And(overlaps, hn::And(on_line, in_depth)), bits.data());
    wanted |= (bits[0] | bits[1] << 8U) << i;
  }
  // Not by Compress, which on AVX2 copies its table to the stack at every call.
  std::size_t count = 0;
  for (; wanted != 0; wanted &= wanted - 1) out[count++] = node.child[std::countr_zero(wanted)];
  return count;
}

bool search(const BoxTree::Node* nodes, const Probe& asked, const BoxTree::Found& found) {
  const Probe probe = asked;
  // Each level uses up a bit of the key or halves its items, so there are fewer than 64.
  std::array<Index, std::size_t{64} * BoxTree::kWidth> pending;
  std::array<Index, std::size_t{2} * BoxTree::kWidth> items;
  std::size_t waiting = 0;
  std::size_t count = 0;
  pending[waiting++] = BoxTree::kBranch;
  while (waiting > 0) {
    const BoxTree::Node& node = nodes[pending[--waiting] - BoxTree::kBranch];
    const bool is_branch = node.child[0] >= BoxTree::kBranch;
    const std::size_t added = add_matches(node, probe, is_branch ? &pending[waiting] : &items[count]);
    waiting += is_branch ? added : 0;
    count += is_branch ? 0 : added;
    if (count > BoxTree::kWidth && !found({items.data(), std::exchange(count, 0)})) return false;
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
