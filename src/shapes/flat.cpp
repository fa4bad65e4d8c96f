#include "base/require.hpp"
#include "geometry/affine.hpp"
#include "limn/shapes.hpp"
#include "shapes/make.hpp"

namespace limn {
namespace {

constexpr int kMostCorners = 10'000;

void add_line(Curve& curve, std::string_view what, const std::vector<Vec3>& points, std::size_t least) {
  if (points.size() < least) fail("{} needs at least {} points, not {}", what, least, points.size());
  curve.move_to(points[0]);
  for (const Vec3& point : std::span(points).subspan(1)) curve.line_to(point);
}

Vec2 half_of(const Vec2& size) {
  return Vec2(require_not_negative("a width", size.x), require_not_negative("a height", size.y)) / 2.0;
}

Curve arc_of(const Vec2& size, double from, double to) {
  const Vec2 half = half_of(size);
  return Curve().arc_around(Vec3(0), {half.x, 0, 0}, {0, half.y, 0}, from, to);
}

Object flat(Curve outline) { return form_object(Form::Kind::flat, figure_of(std::move(outline.close()))); }

// Corners take turns at the two diameters.
Object spiky(int corners, double even, double odd) {
  Curve outline;
  for (int i = 0; i < corners; ++i) {
    outline.line_to(
        {direction(360.0 * i / corners - 90) * (require_not_negative("diameter", i % 2 == 0 ? even : odd) / 2), 0});
  }
  return flat(std::move(outline));
}

}  // namespace

Figure moved(Figure figure, const Vec2& scale, const Vec2& offset) {
  const auto move = [&](const Vec3& point) { return Vec3(Vec2(point) * scale + offset, point.z); };
  for (Figure::Region& region : figure.regions) {
    Curve outline;
    for (const Curve::Contour& contour : region.outline.contours()) {
      outline.move_to(move(contour.start));
      for (const auto& [first, second, end, straight] : contour.pieces) {
        straight ? outline.line_to(move(end)) : outline.bezier_to(move(first), move(second), move(end));
      }
      if (contour.closed) outline.close();
    }
    region.outline = std::move(outline);
    for (Stamp& stamp : region.stamps) stamp = {stamp.form, stamp.place * scale + offset, stamp.scale * scale};
    region.decal.to_shape = Matrix(scale.x, 0, 0, 0, scale.y, 0, offset.x, offset.y, 1) * region.decal.to_shape;
  }
  return figure;
}

Object curved_path(Curve curve) {
  if (std::ranges::all_of(curve.contours(), [](const Curve::Contour& contour) { return contour.pieces.empty(); })) {
    fail("a path needs at least 2 points");
  }
  return form_object(Form::Kind::line, figure_of(std::move(curve)));
}

Object path(const std::vector<Vec3>& points) {
  Curve curve;
  add_line(curve, "a path", points, 2);
  return curved_path(std::move(curve));
}

Object closed_path(const std::vector<Vec3>& points) {
  Curve curve;
  add_line(curve, "a path", points, 2);
  return curved_path(std::move(curve.close()));
}

Object arc(const Vec2& size, double from, double to) {
  if (from == to) fail("an arc needs a 'from' and a 'to' that differ");
  return curved_path(arc_of(size, from, to));
}

Object grid(const Vec2& size, double step) {
  const Vec2 half = half_of(size);
  const Vec2 reach = glm::floor(half / require_positive("step", step) + 1e-9);
  if (std::max(reach.x, reach.y) > kMostCorners)
    fail("a grid may have {} lines each way; take a larger step", 2 * kMostCorners);
  Curve lines;
  for (int i = -static_cast<int>(reach.x); i <= reach.x; ++i)
    add_line(lines, "", {{i * step, 0, -half.y}, {i * step, 0, half.y}}, 2);
  for (int i = -static_cast<int>(reach.y); i <= reach.y; ++i)
    add_line(lines, "", {{-half.x, 0, i * step}, {half.x, 0, i * step}}, 2);
  return curved_path(std::move(lines));
}

Object polygon(const std::vector<Vec3>& points, const std::vector<std::vector<Vec3>>& holes) {
  Curve outline;
  add_line(outline, "a polygon", points, 3);
  for (const std::vector<Vec3>& hole : holes) add_line(outline.close(), "a hole", hole, 3);
  return flat(std::move(outline));
}

Object rectangle(const Vec2& size, double corner_radius) {
  const Vec2 half = half_of(size);
  const double radius = std::min({require_not_negative("radius", corner_radius), half.x, half.y});
  Curve outline;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec3 center(glm::sign(direction(90 * quarter + 45)) * (half - radius), 0);
    radius > 0 ? outline.arc_around(center, {radius, 0, 0}, {0, radius, 0}, 90 * quarter, 90 * quarter + 90)
               : outline.line_to(center);
  }
  return flat(std::move(outline));
}

Object ellipse(const Vec2& size) { return flat(arc_of(size, 0, 360)); }

Object regular_polygon(int sides, double diameter) {
  require_between("sides", sides, 3, kMostCorners);
  return spiky(sides, diameter, diameter);
}

Object star(int tips, double diameter, double inner_diameter) {
  require_between("tips", tips, 2, kMostCorners);
  return spiky(2 * tips, diameter, inner_diameter);
}

}  // namespace limn
