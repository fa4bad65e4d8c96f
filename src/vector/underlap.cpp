#include "vector/underlap.hpp"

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

  void grow(std::vector<Corner>& corners) const {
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
    Probe probe{(rect.low + rect.high) / 2.0, (rect.high - rect.low) / 2.0, static_cast<float>(rank_) - 0.5F};
    probe.normal = glm::normalize(sides[2].gradient);
    for (const Vec2& corner : {a, b, c}) {
      probe.reach = std::max(probe.reach, std::abs(glm::dot(probe.normal, glm::vec2(corner) - probe.center)));
    }
    bool clear = true;
    const auto found = [&](std::span<const Index> walls) {
      return clear = std::ranges::none_of(walls, [&](Index wall) { return blocks(underlap_.walls_[wall]); });
    };
    underlap_.tree_.find(probe, std::cref(found));
    return clear;
  }

  const Underlap& underlap_;
  Index rank_;
};

Underlap::Underlap(const PlanarMap& map, const Regions& regions, std::span<const Index> ranks,
                   std::span<const std::uint8_t> covers, double reach)
    : regions_(regions), ranks_(ranks), covers_(covers), reach_(reach) {
  const auto stops_above = [&](Index region) {
    return region != kNoIndex && covers[region] != 0 ? static_cast<float>(ranks[region]) : -1;
  };
  Buffer<Box> boxes;
  for (Index region = 0; region < regions.size(); ++region) {
    for (const Index index : regions.border(region)) {
      // Each border once, from its later side.
      const PlanarMap::Side& side = map.sides[index];
      const float beyond = stops_above(regions.of(side.beyond));
      if (beyond >= stops_above(region)) continue;
      const Wall& wall = walls_.emplace_back(Wall{map.points[side.from], map.points[side.to]});
      boxes.push_back({(wall.from + wall.to) / 2.0, glm::abs(wall.to - wall.from) / 2.0 + kGrazing, beyond});
    }
  }
  tree_.build(boxes);
}

std::vector<Loop> Underlap::grown(Index region) const {
  const Index rank = ranks_[region];
  const auto runs_under = [&](Index other) {
    return covers_[region] != 0 && covers_[other] != 0 && ranks_[other] > rank;
  };
  std::vector<Loop> loops = regions_.loops(region, std::cref(runs_under));
  const Growth growth(*this, rank);
  for (Loop& loop : loops) growth.grow(loop.corners);
  return loops;
}

}  // namespace limn
