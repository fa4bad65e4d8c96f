#include "read/area.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include "geometry/figure.hpp"

namespace limn {
namespace {

using ClipperLib::IntPoint;
using ClipperLib::Path;
using ClipperLib::Paths;

constexpr double kSteps = 1024;  // To a unit, on Clipper's grid.

IntPoint on_grid(const Vec2& point) {
  constexpr double kFarthest = 1e15;
  const auto step = [](double x) { return std::llround(std::fmax(std::fmin(x * kSteps, kFarthest), -kFarthest)); };
  return {step(point.x), step(point.y)};
}

Vec3 off_grid(const IntPoint& point) { return Vec3(point.X, point.Y, 0) / kSteps; }

// Clipper sweeps along y, and slows down with the square of the sides that it meets at once, as in a plot over time.
bool is_quicker_sideways(const Paths& rings) {
  Bounds bounds;
  Vec3 travel(0);
  for (const Path& ring : rings) {
    for (std::size_t i = 1; i < ring.size(); ++i) {
      bounds.add(off_grid(ring[i]));
      travel += glm::abs(off_grid(ring[i]) - off_grid(ring[i - 1]));
    }
  }
  return !bounds.empty() && travel.y * bounds.size().x > 4 * travel.x * bounds.size().y;
}

void turn(Paths& rings, int sign) {
  for (Path& ring : rings) {
    for (IntPoint& point : ring) point = {-sign * point.Y, sign * point.X};
  }
}

Paths combined(ClipperLib::ClipType how, Paths first, Paths second, bool even_odd = false) {
  const bool sideways = is_quicker_sideways(first);
  if (sideways) {
    turn(first, 1);
    turn(second, 1);
  }
  ClipperLib::Clipper clipper;
  clipper.AddPaths(first, ClipperLib::ptSubject, true);
  clipper.AddPaths(second, ClipperLib::ptClip, true);
  Paths result;
  clipper.Execute(how, result, even_odd ? ClipperLib::pftEvenOdd : ClipperLib::pftNonZero);
  if (sideways) turn(result, -1);
  return result;
}

Paths untangled(std::span<const Area::Ring> rings, bool even_odd) {
  Paths paths;
  for (const Area::Ring& ring : rings) std::ranges::transform(ring, std::back_inserter(paths.emplace_back()), on_grid);
  return combined(ClipperLib::ctUnion, std::move(paths), {}, even_odd);
}

std::vector<Area::Ring> rings_of(const Curve& curve) {
  std::vector<Area::Ring> rings;
  for (const Curve::Contour& contour : curve.contours()) {
    const std::vector<Vec3> points = flattened(contour, Area::kTolerance);
    rings.emplace_back(points.begin(), points.end());
  }
  return rings;
}

double size_of(const Paths& rings) {
  double sum = 0;
  for (const Path& ring : rings) sum += ClipperLib::Area(ring);
  return sum / (kSteps * kSteps);
}

double perimeter_of(const Paths& rings) {
  double sum = 0;
  for (const Path& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      sum += glm::distance(off_grid(ring[i]), off_grid(ring[(i + 1) % ring.size()]));
    }
  }
  return sum;
}

bool is_inside(const Bounds& inner, const Bounds& outer) {
  return glm::all(glm::greaterThanEqual(inner.low, outer.low - Area::kTolerance)) &&
         glm::all(glm::lessThanEqual(inner.high, outer.high + Area::kTolerance));
}

}  // namespace

Area::Area(Paths rings) : rings_(std::move(rings)) {
  for (const Path& ring : rings_) {
    for (const IntPoint& point : ring) bounds_.add(off_grid(point));
  }
  is_box_ =
      rings_.size() == 1 && rings_[0].size() == 4 && size_of(rings_) >= bounds_.size().x * bounds_.size().y - 1e-6;
}

Area::Area(std::span<const Ring> rings, bool even_odd) : Area(untangled(rings, even_odd)) {}

Area::Area(const Curve& outline, bool even_odd) : Area(rings_of(outline), even_odd) {}

Curve Area::outline() const {
  Curve curve;
  for (const Path& ring : rings_) {
    curve.move_to(off_grid(ring[0]));
    for (const IntPoint& point : std::span(ring).subspan(1)) curve.line_to(off_grid(point));
    curve.close();
  }
  return curve;
}

bool Area::surely_holds(const Bounds& box) const { return is_box_ && is_inside(box, bounds_); }

bool Area::holds(const Area& other) const {
  if (!is_inside(other.bounds_, bounds_)) return false;
  if (is_box_) return true;
  const Paths outside = combined(ClipperLib::ctDifference, other.rings_, rings_);
  return size_of(outside) <= kTolerance / 2 * perimeter_of(outside);
}

bool Area::any_overlap(std::span<const Area> areas) {
  Paths all;
  for (const Area& area : areas) all.append_range(area.rings_);
  const Paths joined = combined(ClipperLib::ctUnion, all, {});
  // Shapes that only touch lose their shared sides in the union, and may overlap by the tolerance along those.
  const double shared = std::max(perimeter_of(all) - perimeter_of(joined), 0.0) / 2;
  return size_of(all) - size_of(joined) > 1 + kTolerance * shared;
}

Area Area::within(const Area& other) const {
  if (other.surely_holds(bounds_)) return *this;
  if (surely_holds(other.bounds_)) return other;
  return Area(combined(ClipperLib::ctIntersection, rings_, other.rings_));
}

}  // namespace limn
