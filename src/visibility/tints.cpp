#include "visibility/tints.hpp"

#include <utility>

#include "visibility/depth_order.hpp"

namespace limn {
namespace {

constexpr std::size_t kFew = 12;

// Joins those that carry on from each other, as the triangles of one pane do.
void join_runs(const Drawing& drawing, std::vector<Tint>& tints) {
  std::ranges::sort(tints, {}, [](const Tint& tint) { return std::pair(tint.order, tint.along.from); });
  const auto carries_on = [&](const Tint& last, const Tint& next) {
    constexpr double kRounding = 1e-9;
    const Vec2 apart = magnitudes(last.depths - next.depths);
    return last.order == next.order && last.color == next.color && last.opacity == next.opacity &&
           std::abs(last.along.to - next.along.from) < kRounding &&
           std::max(apart[0], apart[1]) < kTouching / 100 * drawing.depth_of_pixel(last.depths[0]);
  };
  std::size_t last = 0;
  for (const Tint& next : std::span(tints).subspan(1)) {
    if (carries_on(tints[last], next)) {
      tints[last].along.to = next.along.to;
    } else {
      tints[++last] = next;
    }
  }
  tints.resize(last + 1);
}

void lay_over(const Tint& near, Tint& far) {
  const float through = far.opacity * (1 - near.opacity);
  far.opacity = through + near.opacity;
  if (far.opacity > 0) far.color = (far.color * through + near.color * near.opacity) / far.opacity;
  far.layers += near.layers;
}

// Blends those that span the range, are next to each other in depth, and change places with no other.
void blend_neighbours(const Drawing& drawing, Interval range, std::vector<Tint>& tints) {
  const double middle = (range.from + range.to) / 2;
  const double slack = kTouching * std::abs(drawing.depth_of_pixel(tints[0].depth_at(middle)));
  sort_far_to_near(
      std::span(tints), [&](const Tint& tint) { return tint.depth_at(middle); }, [&](const Tint&) { return slack; },
      [](const Tint& tint) { return tint.order; });
  const auto ends_of = [&](const Tint& tint) { return Vec2(tint.depth_at(range.from), tint.depth_at(range.to)); };
  std::vector<Vec2> farthest_from(tints.size() + 1, Vec2(std::numeric_limits<double>::lowest()));
  for (std::size_t i = tints.size(); i-- > 0;) farthest_from[i] = glm::max(farthest_from[i + 1], ends_of(tints[i]));

  Vec2 nearest_before(std::numeric_limits<double>::max());
  const auto parts_at = [&](std::size_t i) {
    return glm::all(glm::lessThanEqual(farthest_from[i] - slack, nearest_before));
  };
  std::size_t kept = 0;
  bool follows_steady = false;
  for (std::size_t i = 0; i < tints.size(); ++i) {
    const Tint tint = tints[i];
    bool is_steady = parts_at(i) && !tint.unites && tint.along.from == range.from && tint.along.to == range.to;
    nearest_before = glm::min(nearest_before, ends_of(tint));
    is_steady = is_steady && parts_at(i + 1);
    if (is_steady && follows_steady) {
      lay_over(tint, tints[kept - 1]);
    } else {
      tints[kept++] = tint;
    }
    follows_steady = is_steady;
  }
  tints.resize(kept);
}

// Halves the range until few tints start or end in it, so that nearly all span it and can be blended.
void add_thinned(const Drawing& drawing, Interval range, std::vector<Tint> tints, std::vector<Tint>& out) {
  if (tints.size() > kFew) blend_neighbours(drawing, range, tints);
  std::vector<double> cuts;
  for (const Tint& tint : tints) {
    if (tint.along.from > range.from) cuts.push_back(tint.along.from);
    if (tint.along.to < range.to) cuts.push_back(tint.along.to);
  }
  // Halving would only double those that span it and cannot be blended.
  if (tints.size() <= kFew || tints.size() > 4 * cuts.size()) return out.append_range(tints);
  const auto middle = cuts.begin() + std::ssize(cuts) / 2;
  std::ranges::nth_element(cuts, middle);
  for (const Interval half : {Interval{range.from, *middle}, Interval{*middle, range.to}}) {
    std::vector<Tint> within;
    within.reserve(tints.size());
    for (Tint tint : tints) {
      tint.along = {std::max(tint.along.from, half.from), std::min(tint.along.to, half.to)};
      if (!tint.along.empty()) within.push_back(tint);
    }
    add_thinned(drawing, half, std::move(within), out);
  }
}

}  // namespace

void thin_out(const Drawing& drawing, std::vector<Tint>& tints) {
  if (tints.size() <= kFew) return;
  join_runs(drawing, tints);
  double mean_layers = 0;
  for (const Tint& tint : tints) mean_layers += tint.along.to - tint.along.from;
  if (mean_layers > kFew) add_thinned(drawing, {0, 1}, std::exchange(tints, {}), tints);
}

}  // namespace limn
