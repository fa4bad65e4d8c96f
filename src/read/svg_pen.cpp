#include "read/svg_pen.hpp"

#include <numeric>

#include "base/fail.hpp"
#include "geometry/affine.hpp"
#include "geometry/figure.hpp"

namespace limn {
namespace {

constexpr int kMostDashes = 20'000;  // On one path.

struct Line {
  struct Point {
    Vec2 place;
    bool corner;  ///< Otherwise it is part of a curve, where the join is always round.
  };

  void add(const Vec2& place, bool corner, double apart) {
    if (points.empty() || glm::distance(points.back().place, place) > apart) points.push_back({place, corner});
    points.back().corner |= corner;
  }

  std::vector<Point> points{};
  bool closed = false;  ///< Then the last point repeats the first.
  Vec2 heading{1, 0};   ///< For the caps of a single point.
};

// The distance under which two points are one, as a share of the tolerance.
constexpr double kApart = 1e-5;

Line line_of(const Curve::Contour& contour, double tolerance) {
  Line line{.closed = contour.closed};
  const double apart = kApart * tolerance;
  line.add(contour.start, true, apart);
  Vec3 start = contour.start;
  for (const Curve::Piece& piece : contour.pieces) {
    if (!piece.straight) {
      // A tiny step along each end's tangent gives caps and joins their true direction.
      const auto step = [&](const Vec3& from, const Vec3& toward) {
        const double length = glm::distance(from, toward);
        if (length > tolerance) line.add(glm::mix(from, toward, 0.01 * tolerance / length), false, apart);
      };
      const std::vector<Vec3> points = flattened({start, {piece}}, tolerance);
      step(start, piece.first_control);
      for (std::size_t i = 1; i + 1 < points.size(); ++i) line.add(points[i], false, apart);
      step(piece.end, piece.second_control);
    }
    line.add(start = piece.end, true, apart);
  }
  if (line.closed) line.add(contour.start, true, apart);
  return line;
}

std::vector<Line> dashed(const Line& line, const SvgPen& pen, double tolerance, int& count) {
  const double apart = kApart * tolerance;
  const std::vector<double>& dashes = pen.dashes;
  const double period = std::reduce(dashes.begin(), dashes.end()) * (dashes.size() % 2 == 0 ? 1 : 2);
  if (!(period > 0) || line.points.size() < 2) return {line};
  std::size_t index = 0;
  double phase = pen.dash_offset - period * std::floor(pen.dash_offset / period);
  phase = std::clamp(phase, 0.0, period);
  while (phase > 0 && phase >= dashes[index % dashes.size()]) phase -= dashes[index++ % dashes.size()];
  double left = dashes[index % dashes.size()] - phase;
  const bool starts_on = index % 2 == 0;
  std::vector<Line> lines;
  if (starts_on) lines.push_back({{line.points[0]}});
  for (std::size_t i = 1; i < line.points.size(); ++i) {
    const Vec2 from = line.points[i - 1].place;
    const auto& [to, corner] = line.points[i];
    const double length = glm::distance(from, to);
    const Vec2 heading = (to - from) / length;
    // A dash that ends at a corner, give or take Cairo's rounding, does not turn it.
    const double slack = corner ? tolerance / 5 : 0;
    for (; left < length + (index % 2 == 0 ? slack : -slack); left += dashes[++index % dashes.size()]) {
      if (index % 2 == 1) lines.emplace_back();
      if (index % 2 == 1 && ++count > kMostDashes) {
        fail("a path has more than the limit of {} dashes; make them longer, or export it as PNG", kMostDashes);
      }
      lines.back().add(from + heading * std::clamp(left, 0.0, length), false, apart);
      lines.back().heading = heading;
    }
    left -= length;
    if (index % 2 == 0) lines.back().add(to, corner, apart);
  }
  if (line.closed && starts_on && index % 2 == 0) {
    if (lines.size() == 1) return {line};
    for (const auto& [place, corner] : lines[0].points) lines.back().add(place, corner, apart);
    lines.erase(lines.begin());
  }
  return lines;
}

// Walks out along one side of a line and back along the other.
class Tracer {
 public:
  Tracer(const SvgPen& pen, double tolerance)
      : pen_(pen), radius_(pen.width / 2), arc_step_(std::clamp(std::sqrt(8 * tolerance / radius_), 0.005, 0.8)) {}

  void add(Line line) {
    const bool is_dot = line.points.size() == 1;
    for (int side = 0; side < 2; ++side) {
      const auto& points = line.points;
      const std::size_t last = points.size() - 1;
      const auto step = [&](std::size_t i) { return points[i + 1].place - points[i].place; };
      if (side == 0 || (line.closed && !is_dot)) rings_.emplace_back();
      for (std::size_t i = 1; i < last; ++i) join(points[i], step(i - 1), step(i));
      if (is_dot) {
        cap(points[0].place, side == 0 ? line.heading : -line.heading);
      } else if (line.closed) {
        join(points[last], step(last - 1), step(0));
      } else {
        cap(points[last].place, glm::normalize(step(last - 1)));
      }
      std::ranges::reverse(line.points);
    }
  }

  std::vector<Area::Ring> take() && { return std::move(rings_); }

 private:
  [[nodiscard]] Vec2 beside(const Vec2& heading) const { return Vec2(heading.y, -heading.x) * radius_; }
  void put(const Vec2& point) { rings_.back().push_back(point); }

  // Leaves out both ends.
  void arc(const Vec2& center, const Vec2& from, double angle) {
    const int steps = static_cast<int>(std::ceil(angle / arc_step_));
    for (int i = 1; i < steps; ++i) {
      put(center + from * std::cos(angle * i / steps) + Vec2(-from.y, from.x) * std::sin(angle * i / steps));
    }
  }

  void cap(const Vec2& end, const Vec2& heading) {
    const Vec2 middle = pen_.cap == SvgPen::Cap::square ? end + heading * radius_ : end;
    put(middle + beside(heading));
    if (pen_.cap == SvgPen::Cap::round) arc(end, beside(heading), std::numbers::pi);
    put(middle - beside(heading));
  }

  void join(const Line::Point& point, const Vec2& before, const Vec2& after) {
    const Vec2 in = glm::normalize(before);
    const Vec2 out = glm::normalize(after);
    const double sine = cross2(in, out);
    const double cosine = glm::dot(in, out);
    const double angle = std::atan2(std::abs(sine), cosine);
    const bool outer = sine >= 0;
    const SvgPen::Join kind = point.corner ? pen_.join : SvgPen::Join::round;
    const bool mitered = kind == SvgPen::Join::miter && pen_.miter_limit * pen_.miter_limit * (1 + cosine) >= 2;
    const bool sides_meet = cosine > 0 && 2 * radius_ * -sine <= std::min(glm::length(before), glm::length(after));
    if (outer ? mitered || angle < arc_step_ / 2 : sides_meet) {
      put(point.place + (beside(in) + beside(out)) / (1 + cosine));
      return;
    }
    put(point.place + beside(in));
    // Going by way of the point itself keeps the winding from turning negative inside a tight bend.
    if (!outer) put(point.place);
    if (outer && kind == SvgPen::Join::round) arc(point.place, beside(in), angle);
    put(point.place + beside(out));
  }

  const SvgPen& pen_;
  double radius_;
  double arc_step_;
  std::vector<Area::Ring> rings_;
};

}  // namespace

std::vector<Area::Ring> SvgPen::trace(const Curve& path, double tolerance) const {
  if (!(width > 0)) return {};
  Tracer tracer(*this, tolerance);
  int dash_count = 0;
  for (const Curve::Contour& contour : path.contours()) {
    if (contour.pieces.empty()) continue;
    for (Line& line : dashed(line_of(contour, tolerance), *this, tolerance, dash_count)) {
      tracer.add(std::move(line));
    }
  }
  return std::move(tracer).take();
}

}  // namespace limn
