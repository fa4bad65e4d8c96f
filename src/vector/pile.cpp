#include "vector/pile.hpp"

#include "visibility/occluders.hpp"

namespace limn {

std::vector<Index> pile_among(const Drawing& drawing, std::span<const Index> items) {
  constexpr std::size_t kShortest = 16;
  if (items.size() < kShortest) return {};
  Bounds bounds;
  for (const Index item : items) bounds = joined(bounds, bounds_of(drawing, item));
  const Vec2 low = glm::max(Vec2(bounds.low), Vec2(-kBleed));
  const Vec2 high = glm::min(Vec2(bounds.high), drawing.extent() + kBleed);
  const std::array<Vec2, 4> corners{low, {high.x, low.y}, high, {low.x, high.y}};

  std::vector<Plane> planes(items.size());
  std::ranges::transform(items, planes.begin(), [&](Index item) { return plane_of(drawing, item); });
  std::ranges::sort(planes, {},
                    [&](const Plane& plane) { return std::pair(-plane.depth_at((low + high) / 2.0), plane.order); });
  std::array<Convex, 2> outlines;
  const auto is_under = [&](const Plane& far, const Plane& near) {
    // Clear of any tie, which the scene's order would decide.
    const auto is_behind_at = [&](const Vec2& corner) {
      const double pixel =
          std::max(drawing.depth_of_pixel(near.depth_at(corner)), drawing.depth_of_pixel(near.anchor.z));
      return far.depth_at(corner) - near.depth_at(corner) > tie_slack(pixel, glm::dot(glm::abs(near.slope), Vec2(1)));
    };
    if (!std::ranges::all_of(corners, is_behind_at)) return false;
    outline_of(drawing, far.order.second, outlines[0]);
    outline_of(drawing, near.order.second, outlines[1]);
    return !outlines[0].empty() && !outlines[1].empty() && overlap(outlines[0], outlines[1]);
  };
  std::vector<Index> pile;
  for (const Plane* top = nullptr; const Plane& plane : planes) {
    if (top != nullptr && !is_under(*top, plane)) {
      if (pile.size() >= kShortest) continue;
      pile.clear();
    }
    top = &plane;
    pile.push_back(plane.order.second);
  }
  return pile.size() >= kShortest ? pile : std::vector<Index>();
}

}  // namespace limn
