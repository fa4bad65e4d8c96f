#include "visibility/bundles.hpp"

#include <optional>

#include "geometry/affine.hpp"

namespace limn {
namespace {

using Member = Bundles::Member;

// Turns a triangle so that it starts at its sharpest corner.
void put_tip_first(Outline<3>& outline) {
  const auto& [a, b, c] = outline.corners;
  const std::array sides{glm::distance(Vec2(b), Vec2(c)), glm::distance(Vec2(c), Vec2(a)),
                         glm::distance(Vec2(a), Vec2(b))};
  const auto tip = std::ranges::min_element(sides) - sides.begin();
  std::ranges::rotate(outline.corners, outline.corners.begin() + tip);
  std::ranges::rotate(outline.numbers, outline.numbers.begin() + tip);
}

// Where a member's two ends are, whichever is the tip.
glm::dvec4 ends_of(const Member& member) {
  const Vec2 tip = member.outline.corners[0];
  const Vec2 base = member.outline.corners[1];
  return glm::dot(tip - base, Vec2(0.83, 0.56)) > 0 ? glm::dvec4(tip, base) : glm::dvec4(base, tip);
}

// Halves the members, across the way in which their ends are most spread, until there are that many parts.
void divide(std::span<Member> members, std::size_t count, std::vector<std::span<Member>>& parts) {
  if (count == 1) return parts.push_back(members);
  glm::dvec4 low = ends_of(members[0]);
  glm::dvec4 high = low;
  for (const Member& member : members) {
    low = glm::min(low, ends_of(member));
    high = glm::max(high, ends_of(member));
  }
  int axis = 0;
  for (int i = 1; i < 4; ++i) axis = (high - low)[i] > (high - low)[axis] ? i : axis;
  const std::size_t middle = members.size() * (count / 2) / count;
  std::ranges::nth_element(members, members.begin() + static_cast<std::ptrdiff_t>(middle), {},
                           [axis](const Member& member) { return ends_of(member)[axis]; });
  divide(members.first(middle), count / 2, parts);
  divide(members.subspan(middle), count - count / 2, parts);
}

// A clockwise triangle around the members, whose corners span their depths.
Outline<3> bound_of(std::span<const Member> members) {
  constexpr double kWidestSlope = 2;
  const Outline<3>& first = members[0].outline;
  const Vec2 tip = first.corners[0];
  const Vec2 along = glm::normalize(Vec2(first.corners[1]) - tip);
  const Vec2 across(-along.y, along.x);
  Bounds bounds;  // Along, across, and in depth.
  Vec2 slopes(0);
  bool is_fan = true;
  for (const auto& [item, outline] : members) {
    for (int i = 0; i < 3; ++i) {
      const Vec2 offset = Vec2(outline.corners[i]) - tip;
      const Vec2 place(glm::dot(offset, along), glm::dot(offset, across));
      bounds.add({place, outline.corners[i].z});
      if (outline.numbers[i] == first.numbers[0]) continue;
      is_fan = is_fan && std::abs(place.y) < kWidestSlope * place.x;
      if (is_fan) slopes = {std::min(slopes[0], place.y / place.x), std::max(slopes[1], place.y / place.x)};
    }
    is_fan = is_fan && outline.numbers[0] == first.numbers[0];
  }
  const auto [low, high] = bounds;
  const auto at = [&](double x, double y, double depth) { return Vec3(tip + x * along + y * across, depth); };
  if (is_fan) {
    return {{Vec3(tip, low.z), at(high.x, high.x * slopes[0], high.z), at(high.x, high.x * slopes[1], high.z)},
            {first.numbers[0], kNoIndex, kNoIndex}};
  }
  const Vec3 size = bounds.size();
  return {{at(low.x - size.x, bounds.center().y, low.z), at(high.x, low.y - size.y / 2, high.z),
           at(high.x, high.y + size.y / 2, high.z)},
          {kNoIndex, kNoIndex, kNoIndex}};
}

}  // namespace

void Bundles::build(std::vector<Member> members) {
  nodes_.clear();
  for (Member& member : members) put_tip_first(member.outline);
  if (!members.empty()) add_node(members);
}

Index Bundles::add_node(std::span<Member> members) {
  const auto index = static_cast<Index>(nodes_.size());
  nodes_.emplace_back();
  Node node{{}, members.size() <= kWidth};
  node.sieve.clear(members[0].outline.corners[0]);
  if (node.is_leaf) {
    for (const auto& [item, outline] : members) node.sieve.add(item, outline);
  } else {
    std::vector<std::span<Member>> parts;
    divide(members, std::min(Sieve::kWidth, chunk_count(members.size(), kWidth)), parts);
    for (const std::span<Member> part : parts) {
      const Index child = add_node(part);
      node.sieve.add(child, bound_of(part));
    }
  }
  nodes_[index] = std::move(node);
  return index;
}

}  // namespace limn
