#include "base/require.hpp"
#include "limn/shapes.hpp"
#include "shapes/make.hpp"

namespace limn {
namespace {

double radius_of(double diameter) { return require_not_negative("diameter", diameter) / 2; }

Curve circle_around(double x, double radius, double from, double to) {
  return Curve().arc_around({x, 0, 0}, {radius, 0, 0}, {0, radius, 0}, from, to);
}

Object tapered(double top_radius, double radius, double height) {
  const double half = require_not_negative("height", height) / 2;
  return lathed(figure_of(Curve()
                              .line_to({0, -half, 0})
                              .line_to({top_radius, -half, 0})
                              .line_to({radius, half, 0})
                              .line_to({0, half, 0})),
                360);
}

}  // namespace

Object box(const Vec3& size, const BoxColors& colors) {
  for (int axis = 0; axis < 3; ++axis) require_not_negative("size", size[axis]);
  const Bounds bounds{-size / 2.0, size / 2.0};
  MeshData data{.faces = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}}};
  for (int corner = 0; corner < 8; ++corner) data.points.push_back(bounds.corner(corner));
  const std::array sides{colors.front, colors.back, colors.left, colors.right, colors.top, colors.bottom};
  for (std::size_t side = 0; side < sides.size(); ++side) {
    if (side == 0 || sides[side] != sides[side - 1]) data.parts.push_back({.color = sides[side], .first_face = side});
  }
  return form_object(Form::Kind::solid, bounds, false, [data](double) { return elements_of(data); }, true);
}

Object sphere(double diameter) {
  return lathed(figure_of(circle_around(0, radius_of(diameter), -90, 90)), 360, Form::Kind::ball);
}

Object hemisphere(double diameter) {
  return lathed(figure_of(circle_around(0, radius_of(diameter), -90, 0).line_to(Vec3(0))), 360);
}

Object cylinder(double diameter, double height) { return tapered(radius_of(diameter), radius_of(diameter), height); }

Object cone(double diameter, double height) { return tapered(0, radius_of(diameter), height); }

Object torus(double diameter, double thickness) {
  return lathed(
      figure_of(circle_around(radius_of(diameter), require_not_negative("thickness", thickness) / 2, 0, 360).close()),
      360);
}

}  // namespace limn
