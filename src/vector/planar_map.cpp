#include "vector/planar_map.hpp"

#include <utility>

#include "base/buckets.hpp"
#include "base/disjoint_sets.hpp"
#include "base/first_equals.hpp"
#include "base/gather.hpp"
#include "base/sort_few.hpp"
#include "geometry/grid_point.hpp"

namespace limn {
namespace {

using Side = PlanarMap::Side;

constexpr double kSteps = 16'384;
constexpr double kSamePlace = 2 * kTouching;

// Gives corners in the same place one number, and lists the places.
Buffer<Index> number_corners(const Polygons& polygons, Buffer<Vec2>& points) {
  Buffer<GridPoint> corners(polygons.points.size());
  parallel_for(corners.size(), [&](std::size_t i) { corners[i] = on_grid(polygons.points[i], kSteps); });
  Buffer<Index> numbers = first_equals<GridPointHash>(corners.size(), [&](Index i) { return corners[i]; });
  const Buffer<Index> firsts = number_in_order(numbers);
  points.resize(firsts.size());
  parallel_for(points.size(), [&](std::size_t i) { points[i] = Vec2(corners[firsts[i]]) / kSteps; });
  return numbers;
}

// Pairs each side with one that runs the other way between the same points.
void match(std::span<Side> sides, std::size_t points) {
  struct Filed {
    Index high;
    Index side;
  };
  Buckets<Filed> by_point(points, sides.size(), [&](Index i, const auto& file) {
    const Index low = std::min(sides[i].from, sides[i].to);
    file(low, Filed{sides[i].from ^ sides[i].to ^ low, i});
  });
  parallel_for(points, [&](std::size_t point) {
    const std::span<Filed> filed = by_point[point];
    sort_few(filed, [](const Filed& f) { return f.high; });
    for (std::size_t i = 0; i < filed.size(); ++i) {
      Side& side = sides[filed[i].side];
      for (std::size_t j = i + 1; j < filed.size() && filed[j].high == filed[i].high && side.beyond == kNoIndex; ++j) {
        Side& other = sides[filed[j].side];
        if (other.from != side.to || other.beyond != kNoIndex) continue;
        side.beyond = other.polygon;
        other.beyond = side.polygon;
      }
    }
  });
}

// The ends of the sides that found no partner.
class LooseEnds {
 public:
  LooseEnds(std::span<const Side> sides, std::span<const Vec2> points) : points_(points), same_(points.size()) {
    std::vector<bool> listed(points.size());
    Buffer<Box> boxes;
    for (const Side& side : sides) {
      for (const Index end : {side.from, side.to}) {
        if (listed[end]) continue;
        listed[end] = true;
        ends_.push_back(end);
        boxes.push_back({points[end], glm::vec2(0.01F), 0, 0});
      }
    }
    tree_.build(boxes);
    Buffer<Ends> pairs;
    Gatherer<Ends>().run(ends_.size(), 256, pairs,
                         [&](std::size_t, std::size_t begin, std::size_t end, Buffer<Ends>& out) {
                           for (const Index point : std::span(ends_).subspan(begin, end - begin)) {
                             tree_.for_each({points[point], glm::vec2(0), kAnyDepth}, [&](Index i) {
                               if (ends_[i] < point && glm::distance(points[ends_[i]], points[point]) < kSamePlace)
                                 out.push_back({point, ends_[i]});
                             });
                           }
                         });
    DisjointSets places(points.size());
    for (const auto [a, b] : pairs) places.join(a, b);
    for (Index point = 0; point < points.size(); ++point) same_[point] = places.find(point);
  }

  /// One point for all that are in the same place.
  [[nodiscard]] Index same(Index point) const { return same_[point]; }

  /// Appends the side in parts, from each end that lies on it to the next.
  void divide(const Side& side, std::vector<std::pair<double, Index>>& stops, Buffer<Side>& out) const {
    const Index from = same(side.from);
    const Index to = same(side.to);
    if (from == to) return;
    const Vec2 along = points_[to] - points_[from];
    const double length = glm::length(along);
    stops.assign(1, {length * length, to});
    tree_.for_each(
        {(points_[from] + points_[to]) / 2.0, magnitudes(along) / 2.0, kAnyDepth, Vec2(-along.y, along.x) / length},
        [&](Index i) {
          const Index stop = same(ends_[i]);
          const Vec2 offset = points_[ends_[i]] - points_[from];
          const double ahead = glm::dot(points_[stop] - points_[from], along);
          if (stop == from || stop == to || ahead <= 0 || ahead >= length * length) return;
          if (std::abs(cross2(along, offset)) < kSamePlace * length) stops.emplace_back(ahead, stop);
        });
    std::ranges::sort(stops);
    for (Index last = from; const auto& [ahead, stop] : stops) {
      if (stop != last) out.push_back({std::exchange(last, stop), stop, side.polygon, kNoIndex});
    }
  }

 private:
  std::span<const Vec2> points_;
  std::vector<Index> ends_;
  Buffer<Index> same_;
  BoxTree tree_;
};

}  // namespace

PlanarMap::PlanarMap(const Polygons& polygons) {
  constexpr std::size_t kJob = 4096;
  Buffer<Index> numbers = number_corners(polygons, points);
  Gatherer<Side> gatherer;
  gatherer.run(polygons.size(), kJob / 4, sides, [&](std::size_t, Index begin, Index end, Buffer<Side>& out) {
    for (Index polygon = begin, i = begin > 0 ? polygons.ends[begin - 1] : 0; polygon < end; ++polygon) {
      for (Index from = numbers[polygons.ends[polygon] - 1]; i < polygons.ends[polygon]; from = numbers[i++]) {
        if (from != numbers[i]) out.push_back({from, numbers[i], polygon, kNoIndex});
      }
    }
  });
  numbers = {};
  match(sides, points.size());

  const auto is_single = [](const Side& side) { return side.beyond == kNoIndex; };
  Buffer<Side> single = those_where(sides, is_single);
  const LooseEnds ends(single, points);
  gatherer.run(sides.size(), kJob, sides, [&](std::size_t, std::size_t begin, std::size_t end, Buffer<Side>& out) {
    for (const Side& side : std::span(sides).subspan(begin, end - begin)) {
      const Side moved{ends.same(side.from), ends.same(side.to), side.polygon, side.beyond};
      if (!is_single(moved) && moved.from != moved.to) out.push_back(moved);
    }
  });
  gatherer = {};
  // Along a line that bends by less than the tolerance, a part may lie on an end that its whole side missed. So the
  // sides that end at a new joint get a second round.
  std::vector<std::atomic<bool>> is_joint(points.size());
  for (const bool is_first : {true, false}) {
    const auto divide = [&](std::size_t, std::size_t begin, std::size_t end, Buffer<Side>& out) {
      std::vector<std::pair<double, Index>> stops;
      for (const Side& side : std::span(single).subspan(begin, end - begin)) {
        const std::size_t before = out.size();
        is_first || is_joint[side.from] || is_joint[side.to] ? ends.divide(side, stops, out) : out.push_back(side);
        for (std::size_t i = before + 1; is_first && i < out.size(); ++i)
          is_joint[out[i].from].store(true, std::memory_order_relaxed);
      }
    };
    Buffer<Side> divided;
    Gatherer<Side>().run(single.size(), 256, divided, divide);
    const bool is_settled = divided.size() == single.size();
    match(divided, points.size());
    single.clear();
    std::ranges::partition_copy(divided, std::back_inserter(single), std::back_inserter(sides), is_single);
    if (is_settled) break;
  }
  sides.append_range(single);
}

}  // namespace limn
