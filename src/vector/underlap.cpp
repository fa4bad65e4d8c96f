#include "vector/underlap.hpp"

#include "base/gather.hpp"
#include "geometry/interval.hpp"

namespace limn {
namespace {

using Corner = Loop::Corner;

// Loops are straightened, so a wall that they touch may seem to reach this many pixels inside.
constexpr double kGrazing = 0.012;

// Fractions of the reach.
constexpr double kEnough = 0.35;
constexpr double kLeast = 0.1;

Vec2 outward_of(const Vec2& along) { return Vec2(along.y, -along.x) / glm::length(along); }

}  // namespace

class Underlap::Growth {
 public:
  Growth(const Underlap& underlap, Index rank) : underlap_(underlap), rank_(rank) {}

  void grow(std::vector<Corner>& corners) {
    find_near_walls(corners);
    bridge_notches(corners);
    if (corners.size() < 3) return corners.clear();
    std::vector<std::uint8_t> is_out(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Corner& before = corners[(i + corners.size() - 1) % corners.size()];
      const Corner& after = corners[(i + 1) % corners.size()];
      is_out[i] = before.under && corners[i].under && push_out(before.point, corners[i].point, after.point) ? 1 : 0;
    }
    std::vector<Corner> grown;
    grown.reserve(2 * corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const std::size_t next = (i + 1) % corners.size();
      grown.push_back(corners[i]);
      if (corners[i].under)
        bulge({corners[i].point, is_out[i] != 0}, {corners[next].point, is_out[next] != 0}, 0, grown);
    }
    corners = std::move(grown);
  }

 private:
  struct End {
    Vec2 point;
    bool is_out;  // Far enough under the neighbour.
  };

  // A small loop asks about the same few walls again and again, so it searches for them once. Short sides mean a crowd
  // of walls, of which it lists only the nearest: they stop most of its tries.
  void find_near_walls(std::span<const Corner> corners) {
    Bounds bounds;
    for (const Corner& corner : corners) bounds.add({corner.point, 0});
    const double spacing = (bounds.size().x + bounds.size().y) / static_cast<double>(corners.size());
    const Vec2 margin(std::min(3.1 * underlap_.reach_, 1.5 * spacing));
    near_ = {Vec2(bounds.low) - margin, Vec2(bounds.high) + margin};
    near_count_ = 0;
    const auto take = [&](std::span<const Index> walls) {
      if (near_count_ + walls.size() > kMostNear) return false;
      for (const Index wall : walls) {
        const Rect rect = rect_around(std::array{underlap_.walls_[wall].from, underlap_.walls_[wall].to});
        const glm::vec4 box(rect.low - 2 * kGrazing, rect.high + 2 * kGrazing);
        for (int i = 0; i < 4; ++i) near_boxes_[i][near_count_] = box[i];
        near_walls_[near_count_++] = wall;
      }
      return true;
    };
    if (!underlap_.tree_.find(probe_for(near_), std::cref(take))) near_ = {};
  }

  [[nodiscard]] Probe probe_for(const Rect& rect) const {
    return {(rect.low + rect.high) / 2.0, (rect.high - rect.low) / 2.0, static_cast<float>(rank_) - 0.5F};
  }

  // Calls found(walls) for those that may enter a triangle, until that is false.
  template <class Found>
  bool find_walls(const std::array<Vec2, 3>& corners, const Rect& rect, const Found& found) const {
    const glm::vec4 box(rect.low, rect.high);
    std::array<std::uint8_t, kMostNear> meets;
    for (std::size_t i = 0; i < near_count_; ++i) {
      meets[i] = std::max(std::max(near_boxes_[0][i] - box[2], near_boxes_[1][i] - box[3]),
                          std::max(box[0] - near_boxes_[2][i], box[1] - near_boxes_[3][i])) <= 0
                     ? 1
                     : 0;
    }
    std::array<Index, kMostNear> walls;
    std::size_t count = 0;
    for (std::size_t i = 0; i < near_count_; count += meets[i++]) walls[count] = near_walls_[i];
    if (!found({walls.data(), count})) return false;
    if (glm::min(rect.low, near_.low) == near_.low && glm::max(rect.high, near_.high) == near_.high) return true;
    Probe probe = probe_for(rect);
    probe.normal = outward_of(corners[2] - corners[0]);
    for (const Vec2& corner : corners) {
      probe.reach = std::max(probe.reach, std::abs(glm::dot(probe.normal, glm::vec2(corner) - probe.center)));
    }
    return underlap_.tree_.find(probe, std::cref(found));
  }

  // Drops inward corners, and with them whole holes: a wall stays in one piece behind the picture that hangs on it.
  void bridge_notches(std::vector<Corner>& corners) const {
    const auto is_needless = [&](const Corner& a, const Corner& b, const Corner& c) {
      return a.under && b.under && cross2(b.point - a.point, c.point - b.point) <= 0 &&
             is_clear(a.point, c.point, b.point);
    };
    std::size_t end = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      while (end >= 2 && is_needless(corners[end - 2], corners[end - 1], corners[i])) --end;
      corners[end++] = corners[i];
    }
    std::size_t begin = 0;
    while (end - begin >= 3) {
      if (is_needless(corners[end - 2], corners[end - 1], corners[begin])) {
        --end;
      } else if (is_needless(corners[end - 1], corners[begin], corners[begin + 1])) {
        ++begin;
      } else {
        break;
      }
    }
    corners.resize(end);
    corners.erase(corners.begin(), corners.begin() + static_cast<std::ptrdiff_t>(begin));
  }

  bool push_out(const Vec2& before, Vec2& corner, const Vec2& after) const {
    if (before == corner || corner == after) return false;
    const Vec2 sum = outward_of(corner - before) + outward_of(after - corner);
    const double length = glm::length(sum);
    if (length < 1e-3) return false;
    const Vec2 step = sum / length * (underlap_.reach_ * std::min(2 / length, 2.0));
    const double fraction = widest(kLeast, [&](double tried) {
      return is_clear(before, corner + tried * step, corner) && is_clear(corner, corner + tried * step, after);
    });
    corner += fraction * step;
    return fraction >= kEnough;
  }

  // Adds the corners between two ends. From an end that could not move, the side must turn away at once, or the
  // overlap would be too thin for a long way. Where walls prevent that, each half of the side tries on its own.
  void bulge(End from, End to, int halvings, std::vector<Corner>& out) const {
    constexpr int kMostHalvings = 4;
    const double reach = underlap_.reach_;
    const Vec2 along = to.point - from.point;
    const double length = glm::length(along);
    if ((from.is_out && to.is_out) || length < 20 * kGrazing) return;
    const Vec2 step = outward_of(along) * std::min(reach, length / 2);
    const auto raised = [&](double t, double least) {
      const Vec2 foot = from.point + t * along;
      const double fraction =
          widest(least, [&](double tried) { return is_clear(from.point, foot + tried * step, to.point); });
      return std::pair(End{foot + fraction * step, fraction >= kEnough}, fraction > 0);
    };
    if (length <= 4 * reach) {
      if (from.is_out || to.is_out) return;
      if (const auto [apex, fits] = raised(0.5, kLeast); fits) out.push_back({apex.point, true});
      return;
    }
    const double shoulder = 1.2 * reach / length;
    auto [corner, fits] = raised(from.is_out ? 1 - shoulder : shoulder, kEnough);
    if (fits) {
      out.push_back({corner.point, true});
      if (!from.is_out) bulge(corner, to, halvings, out);
      return;
    }
    if (halvings == kMostHalvings) return;
    const End middle = raised(0.5, kLeast).first;
    bulge(from, middle, halvings + 1, out);
    out.push_back({middle.point, true});
    bulge(middle, to, halvings + 1, out);
  }

  // The largest fraction of a step, or 0, of which half as much again would still fit. That keeps the grown edge
  // out of the pixels of the wall beyond.
  template <class Fits>
  static double widest(double least, const Fits& fits) {
    for (const double fraction : {1.0, kEnough, kLeast}) {
      if (fraction >= least && fits(1.5 * fraction)) return fraction;
    }
    return 0;
  }

  // Whether no wall enters the clockwise triangle or runs along a side of it.
  [[nodiscard]] bool is_clear(const Vec2& a, const Vec2& b, const Vec2& c) const {
    if (a == b || b == c || c == a) return true;
    const std::array sides{HalfPlane::inside_of(a, b), HalfPlane::inside_of(b, c), HalfPlane::inside_of(c, a)};
    const Rect rect = rect_around(std::array{a, b, c});
    const auto blocks = [&](const Wall& wall) {
      Interval inside;
      for (const HalfPlane& side : sides) {
        const double start = side.value_at(wall.from);
        const double end = side.value_at(wall.to);
        if (std::max(start, end) < -kGrazing) return false;
        inside.keep_positive(start + kGrazing, end + kGrazing);
      }
      // Widening a sharp corner also lengthens it, by far more.
      for (const int axis : {0, 1}) {
        inside.keep_positive(wall.from[axis] - rect.low[axis] + kGrazing, wall.to[axis] - rect.low[axis] + kGrazing);
        inside.keep_positive(rect.high[axis] - wall.from[axis] + kGrazing, rect.high[axis] - wall.to[axis] + kGrazing);
      }
      if (inside.empty()) return false;
      const std::array ends{glm::mix(wall.from, wall.to, inside.from), glm::mix(wall.from, wall.to, inside.to)};
      const auto is_at = [&](const Vec2& corner) {
        return std::ranges::all_of(ends, [&](const Vec2& end) { return glm::distance(end, corner) < 12 * kGrazing; });
      };
      // Touching a corner from outside is harmless.
      if (!is_at(a) && !is_at(b) && !is_at(c)) return true;
      return std::ranges::all_of(
          sides, [&](const HalfPlane& side) { return side.value_at((ends[0] + ends[1]) / 2.0) > kGrazing; });
    };
    return find_walls({a, b, c}, rect, [&](std::span<const Index> walls) {
      return std::ranges::none_of(walls, [&](Index wall) { return blocks(underlap_.walls_[wall]); });
    });
  }

  const Underlap& underlap_;
  Index rank_;

  static constexpr std::size_t kMostNear = 96;
  Rect near_{};  // All walls in here are listed.
  std::size_t near_count_ = 0;
  std::array<Index, kMostNear> near_walls_;
  std::array<std::array<float, kMostNear>, 4> near_boxes_;  // Left, top, right and bottom.
};

Underlap::Underlap(const PlanarMap& map, const Regions& regions, std::span<const Index> ranks,
                   std::span<const std::uint8_t> covers, double reach)
    : regions_(regions), ranks_(ranks), covers_(covers), reach_(reach) {
  const auto stops_above = [&](Index region) {
    return region != kNoIndex && covers[region] != 0 ? static_cast<float>(ranks[region]) : -1;
  };
  // Each border once, from its later side.
  const Buffer<Index> sides = numbers_where(map.sides.size(), [&](Index i) {
    return stops_above(regions.of(map.sides[i].beyond)) < stops_above(regions.of(map.sides[i].polygon));
  });
  Buffer<Box> boxes(sides.size());
  walls_.resize(sides.size());
  parallel_for(sides.size(), [&](std::size_t i) {
    const PlanarMap::Side& side = map.sides[sides[i]];
    const Wall& wall = walls_[i] = {map.points[side.from], map.points[side.to]};
    const float beyond = stops_above(regions.of(side.beyond));
    boxes[i] = {(wall.from + wall.to) / 2.0, magnitudes(wall.to - wall.from) / 2.0 + kGrazing, beyond, kAnyDepth};
  });
  tree_.build(boxes);
}

std::vector<Loop> Underlap::grown(Index region) const {
  const Index rank = ranks_[region];
  const auto runs_under = [&](Index other) {
    return covers_[region] != 0 && covers_[other] != 0 && ranks_[other] > rank;
  };
  std::vector<Loop> loops = regions_.loops(region, std::cref(runs_under));
  Growth growth(*this, rank);
  for (Loop& loop : loops) growth.grow(loop.corners);
  return loops;
}

}  // namespace limn
