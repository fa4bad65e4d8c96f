#include "vector/regions.hpp"

#include "base/first_equals.hpp"
#include "vector/straighten.hpp"

namespace limn {
namespace {

constexpr double kStraight = 0.006;

void straighten_loop(std::vector<Loop::Corner>& corners) {
  if (corners.size() <= 3) return;
  // Start at a true corner: the one farthest from any point is one.
  const Vec2 any = corners[0].point;
  std::ranges::rotate(corners, std::ranges::max_element(corners, {}, [&](const Loop::Corner& corner) {
                        return glm::dot(corner.point - any, corner.point - any);
                      }));
  corners.push_back(corners[0]);
  straighten(
      corners, kStraight, [](const Loop::Corner& corner) { return corner.point; },
      [](const Loop::Corner& a, const Loop::Corner& b) { return a.under != b.under; });
  corners.pop_back();
}

}  // namespace

void Regions::number(DisjointSets sets) {
  region_of_ = std::move(sets).earlier_members();
  firsts_ = number_in_order(region_of_);
  borders_ = Buckets<Index>(firsts_.size(), map_->sides.size(), [&](Index i, const auto& file) {
    const PlanarMap::Side& side = map_->sides[i];
    if (of(side.polygon) != of(side.beyond)) file(of(side.polygon), i);
  });
}

void Regions::expect(std::span<const Index> regions) const {
  for (const Index region : regions) __builtin_prefetch(border(region).data());
  for (const Index region : regions) {
    for (const Index side : border(region)) __builtin_prefetch(&map_->sides[side]);
  }
  for (const Index region : regions) {
    for (const Index side : border(region)) __builtin_prefetch(&map_->points[map_->sides[side].from]);
  }
}

std::vector<Loop> Regions::loops(Index region, const std::function<bool(Index)>& runs_under) const {
  std::vector<PlanarMap::Side> left;
  left.reserve(border(region).size());
  for (const Index side : border(region)) left.push_back(map_->sides[side]);
  std::ranges::sort(left, {}, [](const PlanarMap::Side& side) { return std::pair(side.from, side.to); });
  const auto is_left = [](const PlanarMap::Side& side) { return side.polygon != kNoIndex; };

  // As many sides leave each point as reach it, so every walk comes back to its start.
  std::vector<Loop> found;
  for (auto start = left.begin(); (start = std::find_if(start, left.end(), is_left)) != left.end();) {
    Loop loop;
    loop.corners.reserve(std::min<std::size_t>(left.size() + 1, 16));
    for (auto side = start; side != left.end();) {
      loop.corners.push_back(
          {map_->points[side->from], runs_under && side->beyond != kNoIndex && runs_under(of(side->beyond))});
      side->polygon = kNoIndex;
      if (side->to == start->from) break;
      side = std::find_if(std::ranges::lower_bound(left, side->to, {}, &PlanarMap::Side::from), left.end(), is_left);
    }
    straighten_loop(loop.corners);
    if (loop.corners.size() >= 3) found.push_back(std::move(loop));
  }
  return found;
}

}  // namespace limn
