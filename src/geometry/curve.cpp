#include "limn/curve.hpp"

#include "base/require.hpp"
#include "geometry/affine.hpp"
#include "geometry/figure.hpp"

namespace limn {

Vec3 Curve::position() const {
  if (contours_.empty()) return Vec3(0);
  const Contour& last = contours_.back();
  return last.closed || last.pieces.empty() ? last.start : last.pieces.back().end;
}

Curve& Curve::add(const Piece& piece) {
  for (const Vec3& point : {piece.first_control, piece.second_control, piece.end})
    require_sane("a point's coordinate", point);
  if (contours_.empty() || contours_.back().closed) move_to(position());
  contours_.back().pieces.push_back(piece);
  return *this;
}

Curve& Curve::move_to(const Vec3& point) {
  if (!contours_.empty() && contours_.back().pieces.empty()) contours_.pop_back();
  contours_.push_back({require_sane("a point's coordinate", point)});
  return *this;
}

Curve& Curve::line_to(const Vec3& end) { return contours_.empty() ? move_to(end) : add({end, end, end, true}); }

Curve& Curve::bezier_to(const Vec3& control, const Vec3& end) {
  return bezier_to(glm::mix(position(), control, 2.0 / 3), glm::mix(end, control, 2.0 / 3), end);
}

Curve& Curve::bezier_to(const Vec3& first_control, const Vec3& second_control, const Vec3& end) {
  return add({first_control, second_control, end, false});
}

Curve& Curve::arc_to(const Vec3& corner, const Vec3& end) {
  const Vec3 start = position();
  return arc_around(start + end - corner, corner - end, corner - start, 0, 90);
}

Curve& Curve::arc_around(const Vec3& center, const Vec3& u, const Vec3& v, double from_degrees, double to_degrees) {
  constexpr double kMostDegrees = 3600;
  const double sweep = require_between("an arc's angle", to_degrees - from_degrees, -kMostDegrees, kMostDegrees);
  const auto along = [&](const Vec2& turn) { return u * turn.x + v * turn.y; };
  const Vec3 start = center + along(direction(from_degrees));
  if (contours_.empty() || glm::distance(start, position()) > 1e-9 * (glm::length(u) + glm::length(v))) line_to(start);
  // A cubic follows an eighth of a circle to within five millionths of its radius.
  const int pieces = static_cast<int>(std::ceil(std::abs(sweep) / 45 - 1e-9));
  for (int i = 0; i < pieces; ++i) {
    const double handle = 4.0 / 3 * std::tan(sweep / pieces * std::numbers::pi / 720);
    const Vec2 a = direction(from_degrees + sweep * i / pieces);
    const Vec2 b = direction(from_degrees + sweep * (i + 1) / pieces);
    bezier_to(center + along(a + handle * Vec2(-a.y, a.x)), center + along(b - handle * Vec2(-b.y, b.x)),
              center + along(b));
  }
  return *this;
}

Curve& Curve::close() {
  if (!contours_.empty()) contours_.back().closed = true;
  return *this;
}

Curve& Curve::close_all() {
  for (Contour& contour : contours_) contour.closed = true;
  return *this;
}

std::vector<Vec3> flattened(const Curve::Contour& contour, double tolerance) {
  constexpr double kMostSteps = 1024;
  std::vector<Vec3> points{contour.start};
  for (const auto& [b, c, d, straight] : contour.pieces) {
    const Vec3 a = points.back();
    // Wang's bound on the number of equal steps.
    const double bend = straight ? 0 : std::max(glm::length(a - 2.0 * b + c), glm::length(b - 2.0 * c + d));
    const int steps =
        bend > 0 ? static_cast<int>(std::min(std::ceil(std::sqrt(0.75 * bend / tolerance)), kMostSteps)) : 1;
    for (int i = 1; i < steps; ++i) {
      const double t = 1.0 * i / steps;
      points.push_back(a + t * (3.0 * (b - a) + t * (3.0 * (a - 2.0 * b + c) + t * (d - a + 3.0 * (b - c)))));
    }
    points.push_back(d);
  }
  // People often close a ring by giving its first point again.
  const auto is_start = [&] {
    return glm::distance(points.back(), points[0]) <= 1e-9 * glm::distance(points[1], points[0]);
  };
  if (contour.closed && points.size() > 2 && is_start()) points.pop_back();
  return points;
}

Bounds bounds_of(const Curve& curve) {
  Bounds hull;
  for (const Curve::Contour& contour : curve.contours()) {
    hull.add(contour.start);
    for (const Curve::Piece& piece : contour.pieces) {
      for (const Vec3& point : {piece.first_control, piece.second_control, piece.end}) hull.add(point);
    }
  }
  Bounds bounds;
  for (const Curve::Contour& contour : curve.contours()) {
    for (const Vec3& point : flattened(contour, 1e-3 * glm::length(hull.size()))) bounds.add(point);
  }
  return bounds;
}

}  // namespace limn
