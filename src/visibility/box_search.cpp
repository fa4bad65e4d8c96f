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

// A bit for each of the node's boxes that the probe asks for.
HWY_INLINE unsigned matches(const BoxTree::Node& node, const Probe& probe) {
  const hn::CappedTag<float, BoxTree::kWidth> d;
  unsigned bits = 0;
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
    const auto in_front = hn::Load(d, &node.near[i]) <= hn::Set(d, probe.far);
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(d, hn::And(overlaps, hn::And(on_line, in_front)), bytes.data());
    bits |= static_cast<unsigned>(bytes[0] | bytes[1] << 8) << i;
  }
  return bits;
}

void search(const BoxTree::Node* nodes, const Probe& asked, const BoxTree::Found& found) {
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
    Index* const start = is_branch ? &pending[waiting] : &items[count];
    Index* end = start;
    for (unsigned bits = matches(node, probe); bits != 0; bits &= bits - 1) *end++ = node.child[std::countr_zero(bits)];
    (is_branch ? waiting : count) += end - start;
    if (count > BoxTree::kWidth && !found({items.data(), std::exchange(count, 0)})) return;
  }
  if (count > 0) found({items.data(), count});
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace limn {

HWY_EXPORT(search);

void BoxTree::find(const Probe& probe, const Found& found) const {
  if (!nodes_.empty()) HWY_DYNAMIC_DISPATCH(search)(nodes_.data(), probe, found);
}

}  // namespace limn
#endif
