#include "geometry/cap.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace limn {
namespace {

// A crack or a small hole in a scan is bridged, but the mouth of a bowl is not.
constexpr double kMostGap = 0.15;  // Of the length of the outline.

struct Chain {
  std::vector<Index> stops;
  double length = 0;
};

// Follows the segments head to tail.
std::vector<Chain> chains_of(std::vector<Ends> segments, std::span<const Vec3> points) {
  std::ranges::sort(segments);
  std::vector<Index> heads;
  heads.reserve(segments.size());
  for (const Ends& ends : segments) heads.push_back(ends[1]);
  std::ranges::sort(heads);
  std::vector<bool> used(segments.size());
  const auto leaving = [&](Index point) {
    std::size_t i = std::ranges::lower_bound(segments, Ends{point, 0}) - segments.begin();
    while (i < segments.size() && segments[i][0] == point && used[i]) ++i;
    return i < segments.size() && segments[i][0] == point ? i : kNoIndex;
  };
  std::vector<Chain> chains;
  for (const bool only_loose_ends : {true, false}) {
    for (std::size_t first = 0; first < segments.size(); ++first) {
      if (used[first] || (only_loose_ends && std::ranges::binary_search(heads, segments[first][0]))) continue;
      Chain& chain = chains.emplace_back(Chain{{segments[first][0]}});
      for (std::size_t i = first; i != kNoIndex; i = leaving(segments[i][1])) {
        used[i] = true;
        chain.stops.push_back(segments[i][1]);
        chain.length += glm::distance(points[segments[i][0]], points[segments[i][1]]);
        if (chain.stops.back() == chain.stops.front()) break;
      }
    }
  }
  return chains;
}

// Goes on to the nearest loose end until that is the chain's own start. Returns the length of the gaps.
double close_up(Chain& chain, std::vector<Chain>& others, std::span<const Vec3> points, FillRule& rule) {
  for (double gaps = 0;;) {
    const auto gap_to = [&](Index point) { return glm::distance(points[chain.stops.back()], points[point]); };
    double gap = gap_to(chain.stops.front());
    Chain* nearest = nullptr;
    for (Chain& other : others) {
      const double distance = std::min(gap_to(other.stops.front()), gap_to(other.stops.back()));
      if (distance >= gap || distance > kMostGap * (chain.length + other.length)) continue;
      gap = distance;
      nearest = &other;
    }
    gaps += gap;
    if (nearest == nullptr) return gaps;
    if (gap_to(nearest->stops.back()) < gap_to(nearest->stops.front())) {
      std::ranges::reverse(nearest->stops);
      rule = FillRule::even_odd;
    }
    chain.stops.insert(chain.stops.end(), nearest->stops.begin() + (gap == 0 ? 1 : 0), nearest->stops.end());
    chain.length += nearest->length;
    std::swap(*nearest, others.back());
    others.pop_back();
  }
}

}  // namespace

Cap::Cap(std::vector<Ends> segments, std::span<const Vec3> points, bool tangled)
    : rule(tangled ? FillRule::even_odd : FillRule::non_zero) {
  const auto add = [&](std::vector<Index> stops) {
    if (stops.front() == stops.back()) stops.pop_back();
    if (stops.size() < 3) return;
    for (const Index stop : stops) bounds.add(points[stop]);
    loops.push_back(std::move(stops));
  };
  std::vector<Chain> open;
  for (Chain& chain : chains_of(std::move(segments), points)) {
    chain.stops.front() == chain.stops.back() ? add(std::move(chain.stops)) : open.push_back(std::move(chain));
  }
  while (!open.empty()) {
    Chain chain = std::move(open.back());
    open.pop_back();
    const double gaps = close_up(chain, open, points, rule);
    if (gaps <= kMostGap * chain.length) add(std::move(chain.stops));
  }
}

std::vector<Vec3> Cap::hatch(std::span<const Vec3> points, const Vec3& along, const Vec3& across) const {
  struct Crossing {
    std::pair<std::int64_t, double> place;  // Which line, and how far along it.
    Vec3 point;
    int turn;
  };
  std::vector<Crossing> crossings;
  for (const std::vector<Index>& loop : loops) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const bool rises = glm::dot(across, points[loop[i]]) < glm::dot(across, points[loop[(i + 1) % loop.size()]]);
      const Vec3& low = points[loop[rises ? i : (i + 1) % loop.size()]];
      const Vec3& high = points[loop[rises ? (i + 1) % loop.size() : i]];
      const double from = glm::dot(across, low);
      const double to = glm::dot(across, high);
      for (auto line = static_cast<std::int64_t>(std::ceil(from)); static_cast<double>(line) < to; ++line) {
        const Vec3 point = low + (high - low) * ((static_cast<double>(line) - from) / (to - from));
        crossings.push_back({{line, glm::dot(along, point)}, point, rises ? 1 : -1});
      }
    }
  }
  std::ranges::sort(crossings, {}, &Crossing::place);
  std::vector<Vec3> ends;
  int winding = 0;
  for (const Crossing& crossing : crossings) {
    const bool was_inside = winding != 0;
    winding = rule == FillRule::even_odd ? 1 - winding : winding + crossing.turn;
    if (was_inside == (winding != 0)) continue;
    // A line that only touches a corner has no length, and one between solids that touch goes on.
    !ends.empty() && ends.back() == crossing.point ? ends.pop_back() : ends.push_back(crossing.point);
  }
  return ends;
}

}  // namespace limn
