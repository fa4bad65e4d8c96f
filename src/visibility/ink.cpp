#include "visibility/ink.hpp"

#include <utility>

#include "geometry/affine.hpp"
#include "geometry/slice.hpp"

namespace limn {
namespace {

Vec3 point_at(const Vec3& from, const Vec3& to, double t) { return t == 1 ? to : from + t * (to - from); }

Interval within_canvas(const Drawing& drawing, const Vec3& from, const Vec3& to) {
  const Vec2 high = drawing.extent() + drawing.margin;
  Interval inside;
  for (const int axis : {0, 1}) {
    inside.keep_positive(from[axis] + drawing.margin, to[axis] + drawing.margin);
    inside.keep_positive(high[axis] - from[axis], high[axis] - to[axis]);
  }
  return inside;
}

// Calls visit(from, to, steps) for the parts of a line between the steps of the haze.
template <class Visit>
void for_each_step(const Haze& haze, Vec3 from, Vec3 to, const Visit& visit) {
  if (from.z > to.z) std::swap(from, to);
  Vec3 start = from;
  std::size_t steps = band_of(from.z, haze.depths);
  for (; steps < haze.depths.size() && haze.depths[steps] < to.z; ++steps) {
    const Vec3 end = point_at(from, to, (haze.depths[steps] - from.z) / (to.z - from.z));
    visit(start, end, steps);
    start = end;
  }
  visit(start, to, steps);
}

// An arrowhead shows, whole, if its shaft shows at the tip. The shaft's pieces start at `first`.
void replace_with_barbs(std::size_t first, const glm::vec2& tip, const glm::vec2& along, Buffer<InkPiece>& pieces) {
  const bool shows = pieces.size() > first && glm::distance(pieces.back().to, tip) < 1;
  InkPiece barb = shows ? pieces.back() : InkPiece{};
  pieces.resize(first);
  if (!shows) return;
  for (const float side : {0.5F, -0.5F}) {
    barb.from = tip - along + side * glm::vec2(-along.y, along.x);
    barb.to = tip;
    pieces.push_back(barb);
  }
}

double squared(const Vec2& v) { return glm::dot(v, v); }

// The whole segment that a piece is from.
struct Line {
  Vec3 from;
  Vec3 along;

  [[nodiscard]] Vec3 nearest_to(const Vec2& target) const {
    if (squared(along) < kTouching * kTouching) return along.z < 0 ? from + along : from;
    return from + along * std::clamp(glm::dot(target - Vec2(from), Vec2(along)) / squared(along), 0.0, 1.0);
  }
};

Line line_of(const Drawing& drawing, const InkPiece& piece) {
  const auto [from, to] = drawing.segments[piece.segment].ends;
  return {drawing.points[from], drawing.points[to] - drawing.points[from]};
}

// Where the lines would cross on the canvas if they ran on.
struct Crossing {
  Crossing(const Line& first, const Line& second)
      : turn(cross2(first.along, second.along)),
        shares(Vec2(cross2(second.from - first.from, second.along), cross2(second.from - first.from, first.along)) /
               turn),
        on_first(first.from + first.along * shares[0]),
        on_second(second.from + second.along * shares[1]) {}

  double turn;
  Vec2 shares;  // Of their lengths.
  Vec3 on_first;
  Vec3 on_second;
};

// Given a point of each. Where those are apart, they count as lying in one plane unless it would be very steep.
bool is_nearer_or_later(const Drawing& drawing, const InkPiece& a, const InkPiece& b, const Vec3& on_a,
                        const Vec3& on_b) {
  constexpr double kSteepestPlane = 4;
  const double apart = glm::distance(Vec2(on_a), Vec2(on_b));
  const double slack = (kTouching + kSteepestPlane * apart) * std::abs(drawing.depth_of_pixel(on_a.z));
  if (std::abs(on_a.z - on_b.z) > slack) return on_a.z < on_b.z;
  return std::pair(a.pen, a.color) > std::pair(b.pen, b.color);
}

// Adds the pieces of one segment at a time. Without neighbours, nothing covers them.
class Tracer {
 public:
  Tracer(const Drawing& drawing, const Occluders& occluders, Neighbours* neighbours, LineSight& sight,
         Buffer<InkPiece>& pieces)
      : drawing_(drawing), occluders_(occluders), neighbours_(neighbours), sight_(sight), pieces_(pieces) {}

  void add(Index index) {
    const Segment& segment = drawing_.segments[index];
    const Pen& pen = drawing_.pens[segment.pen];
    const Haze& haze = drawing_.haze;
    const Vec3& a = drawing_.points[segment.ends[0]];
    const Vec3& b = drawing_.points[segment.ends[1]];
    const Interval inside = within_canvas(drawing_, a, b);
    if (inside.empty()) return;
    // The faces that it is a side of cannot cover it, but they do say whether it is flush.
    const auto number_of = [&](double t, int end) {
      return t == end && pen.flush_lines ? segment.ends[end] : kNoIndex;
    };
    const Outline<2> line{{point_at(a, b, inside.from), point_at(a, b, inside.to)},
                          {number_of(inside.from, 0), number_of(inside.to, 1)}};
    if (pen.barb > 0) {
      if (inside.to < 1) return;
      const std::size_t first = pieces_.size();
      add_line(index, line, haze.over(pen.color, band_of(b.z, haze.depths)));
      replace_with_barbs(first, b, glm::normalize(Vec2(b - a)) * double{pen.barb}, pieces_);
    } else if (haze.depths.empty()) {
      add_line(index, line, pen.color);
    } else {
      const auto number_at = [&](const Vec3& point) {
        return point == a ? line.numbers[0] : point == b ? line.numbers[1] : kNoIndex;
      };
      for_each_step(haze, line.corners[0], line.corners[1], [&](const Vec3& from, const Vec3& to, std::size_t steps) {
        add_line(index, {{from, to}, {number_at(from), number_at(to)}}, haze.over(pen.color, steps));
      });
    }
  }

 private:
  void add_line(Index index, const Outline<2>& line, Rgb color) {
    const Vec3& from = line.corners[0];
    const Vec3& to = line.corners[1];
    const Index own = drawing_.segments[index].pen;
    const Pen& pen = drawing_.pens[own];
    const std::span<const Stretch> stretches =
        neighbours_ != nullptr ? stretches_of(line, pen, color) : std::span<const Stretch>();
    if (stretches.empty() && pen.opacity > 0) pieces_.push_back({from, to, index, own, color});
    const auto add_piece = [&](Interval along, Index with, Rgb tinted) {
      if (drawing_.pens[with].opacity > 0)
        pieces_.push_back({point_at(from, to, along.from), point_at(from, to, along.to), index, with, tinted});
    };
    for (const Stretch& stretch : stretches) {
      if (stretch.state == Stretch::State::seen) add_piece(stretch.along, own, stretch.color);
      if (stretch.state == Stretch::State::hidden && pen.hidden != kNoIndex)
        add_piece(stretch.along, pen.hidden, drawing_.pens[pen.hidden].color);
    }
  }

  // None if nothing may cover the line.
  std::span<const Stretch> stretches_of(const Outline<2>& line, const Pen& pen, Rgb color) {
    static constexpr Stretch kHidden{{}, Stretch::State::hidden, 0};
    const Vec3& from = line.corners[0];
    const Vec3& to = line.corners[1];
    const float far = depth_bound(drawing_, std::max(from.z, to.z), 1);
    Veil veil = LineSight::veil_for(drawing_, from, to, pen);
    bool started = false;
    neighbours_->find(
        occluders_, [&] { return probe_along(drawing_, from, to); },
        [&](const Sieve& sieve, Index* room) { return sieve.overlapping(line, far, veil, room); },
        [&](std::span<const Index> items) {
          if (items.empty() || veil.is_whole()) return items.empty();
          if (!std::exchange(started, true)) sight_.start(drawing_, from, to, pen, color);
          return sight_.cover(items);
        });
    if (veil.is_whole()) return {&kHidden, 1};
    return started ? sight_.finish() : std::span<const Stretch>();
  }

  const Drawing& drawing_;
  const Occluders& occluders_;
  Neighbours* neighbours_;
  LineSight& sight_;
  Buffer<InkPiece>& pieces_;
};

}  // namespace

std::span<const InkPiece> InkFinder::find(const Drawing& drawing, const Occluders& occluders,
                                          const Progress& progress) {
  const std::size_t count = drawing.segments.size();
  workers_.resize(std::max(workers_.size(), worker_count()));
  if (drawing.triangles.empty() && drawing.circles.empty()) {
    const auto add = [&](std::size_t worker, std::size_t begin, std::size_t end, Buffer<InkPiece>& pieces) {
      Tracer tracer(drawing, occluders, nullptr, workers_[worker].sight, pieces);
      for (Index index = begin; index < end; ++index) tracer.add(index);
    };
    gatherer_.run(count, 4096, pieces_, add, progress);
    return pieces_;
  }
  const auto trace = [&](std::size_t worker, Neighbours& neighbours, Index segment, Buffer<InkPiece>& pieces) {
    Tracer(drawing, occluders, &neighbours, workers_[worker].sight, pieces).add(segment);
  };
  order_.sort(count, [&](Index segment) {
    __builtin_prefetch(
        &drawing.points[drawing.segments[std::min<std::size_t>(segment + kLookAhead, count - 1)].ends[1]]);
    return place_of(drawing, bounds_of(drawing, drawing.segments[segment]).center());
  });
  const auto up_to_eye = [&](Index segment) {
    Bounds bounds = bounds_of(drawing, drawing.segments[segment]);
    bounds.low.z = -kAnyDepth;
    return bounds;
  };
  survey_.run(drawing, occluders, order_, up_to_eye, pieces_, trace, progress);
  return pieces_;
}

double depth_at(const Drawing& drawing, const InkPiece& piece, const Vec2& point) {
  return line_of(drawing, piece).nearest_to(point).z;
}

std::optional<bool> crosses_over(const Drawing& drawing, const InkPiece& a, const InkPiece& b) {
  constexpr double kLeastSine = 0.01;
  const Line first = line_of(drawing, a);
  const Line second = line_of(drawing, b);
  const auto [turn, shares, on_first, on_second] = Crossing(first, second);
  const bool is_clear = turn * turn > kLeastSine * kLeastSine * squared(first.along) * squared(second.along);
  if (!is_clear || std::min(shares[0], shares[1]) < 0 || std::max(shares[0], shares[1]) > 1) return {};
  return is_nearer_or_later(drawing, a, b, on_first, on_second);
}

bool is_over(const Drawing& drawing, const InkPiece& a, const InkPiece& b, const Vec2& point) {
  const Line first = line_of(drawing, a);
  const Line second = line_of(drawing, b);
  // The centrelines' crossing decides for the whole overlap, if they have one or would nearby.
  const Crossing crossing(first, second);
  const double reach = 2 * (drawing.pens[a.pen].width + drawing.pens[b.pen].width + 1);
  if (crossing.turn != 0 && squared(Vec2(crossing.on_first) - point) < reach * reach)
    return is_nearer_or_later(drawing, a, b, crossing.on_first, crossing.on_second);
  const Vec3 on_second = second.nearest_to(first.nearest_to(point));
  const Vec3 on_first = first.nearest_to(on_second);
  const auto touch = [](const Vec3& p, const Vec3& q) { return squared(p - q) < kTouching * kTouching; };
  const bool cross_afar = crossing.turn != 0 && !touch(on_first, on_second) &&
                          touch(first.nearest_to(crossing.on_first), second.nearest_to(crossing.on_first));
  return cross_afar ? is_nearer_or_later(drawing, a, b, crossing.on_first, crossing.on_second)
                    : is_nearer_or_later(drawing, a, b, on_first, on_second);
}

}  // namespace limn
