#include "visibility/box_tree.hpp"

#include <utility>

#include "base/gather.hpp"

namespace limn {
namespace {

constexpr float kPadding = 0.01F;  // Pixels; more than a float's rounding anywhere on the largest canvas.

}  // namespace

Box box_around(const Drawing& drawing, const Bounds& bounds) {
  const Vec2 least(-drawing.margin);
  const Vec2 most = drawing.extent() + drawing.margin;
  const Vec2 low = glm::clamp(Vec2(bounds.low), least, most);
  const Vec2 high = glm::clamp(Vec2(bounds.high), least, most);
  return {(low + high) / 2.0, glm::vec2((high - low) / 2.0) + kPadding, depth_bound(drawing, bounds.low.z, -1),
          depth_bound(drawing, bounds.high.z, 1)};
}

Probe probe_around(const Drawing& drawing, const Bounds& bounds) {
  const Box box = box_around(drawing, bounds);
  return {.center = box.center, .half = box.half, .far = box.far, .near = box.near};
}

Probe probe_around(const Drawing& drawing, const std::array<Vec3, 3>& triangle) {
  const auto& [a, b, c] = triangle;
  Probe probe = probe_around(drawing, Bounds{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))});
  const Vec2 longest =
      std::ranges::max({Vec2(b - a), Vec2(c - b), Vec2(a - c)}, {}, [](const Vec2& v) { return glm::dot(v, v); });
  probe.normal = glm::normalize(Vec2(-longest.y, longest.x));
  for (const Vec3& corner : triangle) {
    const double aside = glm::dot(Vec2(probe.normal), Vec2(corner) - Vec2(probe.center));
    probe.reach = std::max(probe.reach, static_cast<float>(std::abs(aside)));
  }
  return probe;
}

Probe probe_along(const Drawing& drawing, const Vec3& from, const Vec3& to, double reach) {
  const Vec2 along = to - from;
  const double length = glm::length(along);
  const double far = std::max(from.z, to.z);
  return {Vec2(from + to) / 2.0, magnitudes(along) / 2.0 + reach, depth_bound(drawing, far, 1),
          length > 0 ? Vec2(-along.y, along.x) / length : Vec2(0), static_cast<float>(reach)};
}

void BoxTree::build(std::span<const Box> boxes, std::span<const Index> numbers) {
  nodes_.clear();
  order_.sort(boxes.size(), [&](std::size_t i) { return glm::vec3(boxes[i].center, boxes[i].far); });
  if (boxes.empty()) return;
  lay_out();
  fill(boxes, numbers);
}

// Plans the nodes a level at a time, so that each comes before its children.
void BoxTree::lay_out() {
  constexpr std::size_t kJob = 32;
  const auto add_children = [&](Plan& plan, Buffer<Plan>& out) {
    if (plan.items.size() <= kWidth) return;
    std::array<Range, kWidth> parts{plan.items};
    Index count = 1;
    for (; count < kWidth; ++count) {
      Range& largest = *std::ranges::max_element(std::span(parts).first(count), {}, &Range::size);
      if (largest.size() <= kWidth) break;
      parts[count] = {order_.middle_of(largest), largest.end};
      largest.end = parts[count].begin;
    }
    plan.child_count = count;
    for (const Range part : std::span(parts).first(count)) out.push_back({part, kNoIndex, 0});
  };
  plans_.assign(1, {{0, order_.size()}, kNoIndex, 0});
  Gatherer<Plan> gatherer;
  Buffer<Plan> children;
  for (std::size_t first = 0; first < plans_.size();) {
    const std::span<Plan> level = std::span(plans_).subspan(first);
    gatherer.run(level.size(), kJob, children, [&](std::size_t, std::size_t begin, std::size_t end, Buffer<Plan>& out) {
      for (Plan& plan : level.subspan(begin, end - begin)) add_children(plan, out);
    });
    first = plans_.size();
    for (Index next = first; Plan& plan : level) {
      if (plan.child_count > 0) plan.first_child = std::exchange(next, next + plan.child_count);
    }
    plans_.append_range(children);
  }
}

void BoxTree::fill(std::span<const Box> boxes, std::span<const Index> numbers) {
  make_room(nodes_, plans_.size());
  make_room(node_boxes_, plans_.size());
  const auto fill_node = [&](std::size_t index) {
    const Plan& plan = plans_[index];
    const bool is_leaf = plan.first_child == kNoIndex;
    Node& node = nodes_[index];
    node = {};
    node.near.fill(std::numeric_limits<float>::infinity());
    glm::vec3 low(std::numeric_limits<float>::max());
    glm::vec3 high = -low;
    for (Index i = 0; i < (is_leaf ? plan.items.size() : plan.child_count); ++i) {
      node.child[i] = is_leaf ? order_[plan.items.begin + i] : kBranch + plan.first_child + i;
      const Box& box = is_leaf ? boxes[node.child[i]] : node_boxes_[plan.first_child + i];
      if (is_leaf && !numbers.empty()) node.child[i] = numbers[node.child[i]];
      node.x[i] = box.center.x;
      node.y[i] = box.center.y;
      node.half_x[i] = box.half.x;
      node.half_y[i] = box.half.y;
      node.near[i] = box.near;
      node.far[i] = box.far;
      low = glm::min(low, glm::vec3(box.center - box.half, box.near));
      high = glm::max(high, glm::vec3(box.center + box.half, box.far));
    }
    node_boxes_[index] = {(glm::vec2(low) + glm::vec2(high)) / 2.0F,
                          (glm::vec2(high) - glm::vec2(low)) / 2.0F + kPadding, low.z, high.z};
  };
  parallel_chunks(plans_.size(), 128, [&](std::size_t, std::size_t begin, std::size_t end) {
    for (std::size_t node = begin; node < end; ++node) {
      if (plans_[node].first_child != kNoIndex) continue;
      const Range soon = plans_[std::min(node + 2, end - 1)].items;
      for (Index place = soon.begin; place < std::min(soon.end, soon.begin + kWidth); ++place) {
        __builtin_prefetch(&boxes[order_[place]]);
        if (!numbers.empty()) __builtin_prefetch(&numbers[order_[place]]);
      }
      fill_node(node);
    }
  });
  for (std::size_t node = plans_.size(); node-- > 0;) {
    if (plans_[node].first_child != kNoIndex) fill_node(node);
  }
}

}  // namespace limn
