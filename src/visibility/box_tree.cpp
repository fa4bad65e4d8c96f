#include "visibility/box_tree.hpp"

#include <bit>
#include <glm/gtc/bitfield.hpp>
#include <numeric>

#include "base/parallel.hpp"

namespace limn {
namespace {

constexpr float kPadding = 0.01F;  // Pixels; more than a float's rounding anywhere on the largest canvas.
constexpr float kDepthPadding = 3e-7F;

float rounded(double depth, float away) {
  const auto value = static_cast<float>(std::clamp(depth, -1e37, 1e37));
  return value + away * kDepthPadding * std::abs(value);
}

}  // namespace

Box box_around(const Drawing& drawing, const Bounds& bounds) {
  const Vec2 least(-drawing.margin);
  const Vec2 most = drawing.extent() + drawing.margin;
  const Vec2 low = glm::clamp(Vec2(bounds.low), least, most);
  const Vec2 high = glm::clamp(Vec2(bounds.high), least, most);
  return {(low + high) / 2.0, glm::vec2((high - low) / 2.0) + kPadding, rounded(bounds.low.z, -1)};
}

Probe probe_around(const Drawing& drawing, const Bounds& bounds) {
  const Box box = box_around(drawing, bounds);
  return {box.center, box.half, rounded(bounds.high.z + kTouching * drawing.depth_of_pixel(bounds.high.z), 1)};
}

Probe probe_along(const Drawing& drawing, const Vec3& from, const Vec3& to, double reach) {
  const Vec2 along = to - from;
  const double length = glm::length(along);
  const double far = std::max(from.z, to.z);
  return {Vec2(from + to) / 2.0, glm::abs(along) / 2.0 + reach,
          rounded(far + kTouching * drawing.depth_of_pixel(far), 1),
          length > 0 ? Vec2(-along.y, along.x) / length : Vec2(0), static_cast<float>(reach)};
}

void BoxTree::build(std::span<const Box> boxes) {
  nodes_.clear();
  if (boxes.empty()) return;
  sort_items(boxes);
  lay_out();
  fill(boxes);
}

void BoxTree::sort_items(std::span<const Box> boxes) {
  // A sample is enough: what lies outside it only lands in the outermost cells.
  Bounds spread;
  for (std::size_t i = 0; i < boxes.size(); i += 1 + boxes.size() / 1024) spread.add({boxes[i].center, boxes[i].near});
  const glm::vec3 low = spread.low;
  const glm::vec3 size = glm::max(spread.size(), 1e-20);
  // Depth gets few bits: it only has to part the layers of a scene, so that a probe can skip those behind it.
  const glm::vec3 last(4095, 4095, 7);
  const glm::vec3 scale = (last + 1.0F) / glm::vec3(glm::vec2(std::max(size.x, size.y)), size.z);
  make_room(keyed_, boxes.size());
  make_room(spare_, boxes.size());
  parallel_for(boxes.size(), [&](std::size_t i) {
    const glm::u16vec3 cell(glm::clamp((glm::vec3(boxes[i].center, boxes[i].near) - low) * scale, glm::vec3(0), last));
    const std::uint32_t flat = glm::bitfieldInterleave(cell.x, cell.y);
    keyed_[i] = {(flat >> 18) << 21 | std::uint32_t{cell.z} << 18 | (flat & 0x3ffff), static_cast<Index>(i)};
  });

  constexpr int kDigitBits = 9;
  constexpr std::uint32_t kDigit = (1 << kDigitBits) - 1;
  for (int shift = 0; shift < 3 * kDigitBits; shift += kDigitBits) {
    std::array<Index, kDigit + 1> starts{};
    for (const Keyed& keyed : keyed_) ++starts[keyed.key >> shift & kDigit];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), Index{0});
    for (const Keyed& keyed : keyed_) spare_[starts[keyed.key >> shift & kDigit]++] = keyed;
    keyed_.swap(spare_);
  }
}

// Plans the nodes, each before its children.
void BoxTree::lay_out() {
  const auto size_of = [](Range range) { return range.end - range.begin; };
  const auto middle_of = [&](Range range) -> Index {
    const std::uint32_t differing = keyed_[range.begin].key ^ keyed_[range.end - 1].key;
    if (differing == 0) return std::midpoint(range.begin, range.end);
    const auto is_low = [bit = std::bit_floor(differing)](const Keyed& keyed) { return (keyed.key & bit) == 0; };
    return std::partition_point(keyed_.data() + range.begin, keyed_.data() + range.end, is_low) - keyed_.data();
  };
  plans_.assign(1, {{0, static_cast<Index>(keyed_.size())}, kNoIndex, 0});
  for (std::size_t node = 0; node < plans_.size(); ++node) {
    if (size_of(plans_[node].items) <= kWidth) continue;
    std::array<Range, kWidth> parts{plans_[node].items};
    Index count = 1;
    for (; count < kWidth; ++count) {
      Range& largest = *std::ranges::max_element(std::span(parts).first(count), {}, size_of);
      if (size_of(largest) <= kWidth) break;
      parts[count] = {middle_of(largest), largest.end};
      largest.end = parts[count].begin;
    }
    plans_[node].first_child = plans_.size();
    plans_[node].child_count = count;
    for (const Range part : std::span(parts).first(count)) plans_.push_back({part, kNoIndex, 0});
  }
}

void BoxTree::fill(std::span<const Box> boxes) {
  make_room(nodes_, plans_.size());
  make_room(node_boxes_, plans_.size());
  const auto fill_node = [&](std::size_t index) {
    const Plan& plan = plans_[index];
    const bool is_leaf = plan.first_child == kNoIndex;
    Node& node = nodes_[index];
    node = {};
    node.near.fill(std::numeric_limits<float>::infinity());
    glm::vec3 low(std::numeric_limits<float>::max());
    glm::vec2 high = -low;
    for (Index i = 0; i < (is_leaf ? plan.items.end - plan.items.begin : plan.child_count); ++i) {
      node.child[i] = is_leaf ? keyed_[plan.items.begin + i].item : kBranch + plan.first_child + i;
      const Box& box = is_leaf ? boxes[node.child[i]] : node_boxes_[plan.first_child + i];
      node.x[i] = box.center.x;
      node.y[i] = box.center.y;
      node.half_x[i] = box.half.x;
      node.half_y[i] = box.half.y;
      node.near[i] = box.near;
      low = glm::min(low, glm::vec3(box.center - box.half, box.near));
      high = glm::max(high, box.center + box.half);
    }
    node_boxes_[index] = {(glm::vec2(low) + high) / 2.0F, (high - glm::vec2(low)) / 2.0F + kPadding, low.z};
  };
  parallel_chunks(plans_.size(), 1024, [&](std::size_t, std::size_t begin, std::size_t end) {
    for (std::size_t node = begin; node < end; ++node) {
      if (plans_[node].first_child == kNoIndex) fill_node(node);
    }
  });
  for (std::size_t node = plans_.size(); node-- > 0;) {
    if (plans_[node].first_child != kNoIndex) fill_node(node);
  }
}

}  // namespace limn
