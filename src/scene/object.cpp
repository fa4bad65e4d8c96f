#include "limn/object.hpp"

#include "base/require.hpp"
#include "geometry/contours.hpp"

namespace limn {
namespace {

constexpr double kWidestStroke = limits::kCanvasSide;

Color checked(Color color) {
  require_between("a colour's alpha", color.alpha, 0, 1);
  return color;
}

Stroke checked(const Stroke& stroke) {
  checked(stroke.color);
  require_between("a stroke's width", stroke.width, 0, kWidestStroke);
  const double period = require_not_negative("a dash", stroke.dash.on) + require_not_negative("a gap", stroke.dash.off);
  if (stroke.dash.off > 0 && period < 1) fail("a dash and its gap must add up to at least 1 pixel, not {}", period);
  return stroke;
}

void require_points(std::string_view what, const std::vector<Vec3>& points, std::size_t least) {
  if (points.size() < least) fail("{} needs at least {} points, not {}", what, least, points.size());
}

Object path_through(const std::vector<Vec3>& points, bool closed) {
  require_points("a path", points, 2);
  return Object(Path{std::make_shared<Contours>(std::span(&points, 1), closed)});
}

}  // namespace

Object& Object::name(std::string name) {
  name_ = std::move(name);
  return *this;
}

Object& Object::at(const Vec3& position) {
  placement_.position = require_sane("position", position);
  return *this;
}

Object& Object::rotate(const Vec3& degrees) {
  placement_.rotate = require_sane("rotate", degrees);
  return *this;
}

Object& Object::scale(double factor) { return scale(Vec3(factor)); }

Object& Object::scale(const Vec3& factors) {
  placement_.scale = require_sane("scale", factors);
  return *this;
}

Object& Object::spin(const Vec3& speeds) {
  placement_.spin = require_sane("spin", speeds);
  return *this;
}

Object& Object::orbit(const Orbit& orbit) {
  require_sane("an orbit's radius, speed and phase", {orbit.radius, orbit.speed, orbit.phase});
  placement_.orbit = orbit;
  return *this;
}

Object& Object::bounce(const Bounce& bounce) {
  require_sane("a bounce's from, to and speed", {bounce.from, bounce.to, bounce.speed});
  require_not_negative("a bounce's speed", bounce.speed);
  if (bounce.from == bounce.to) fail("a bounce needs a 'from' and a 'to' that differ");
  placement_.bounce = bounce;
  return *this;
}

Object& Object::repeat(int copies) {
  require_between("repeat", copies, 0, limits::kObjects);
  placement_.repeat = copies;
  return *this;
}

Object& Object::fill(Color color) {
  style_.fill = checked(color);
  return *this;
}

Object& Object::stroke(Color color, double width) { return stroke({.color = color, .width = width}); }

Object& Object::stroke(const Stroke& stroke) {
  style_.stroke = checked(stroke);
  return *this;
}

Object& Object::crease_stroke(const Stroke& stroke) {
  style_.crease_stroke = checked(stroke);
  return *this;
}

Object& Object::hidden_stroke(const Stroke& stroke) {
  style_.hidden_stroke = checked(stroke);
  return *this;
}

Object& Object::flush_lines(bool shown) {
  style_.flush_lines = shown;
  return *this;
}

Object& Object::dots(Color color, double diameter) {
  style_.dots = Dots{checked(color), require_not_negative("the diameter of dots", diameter)};
  return *this;
}

Object& Object::shading(Shading shading) {
  style_.shading = shading;
  return *this;
}

Object& Object::edges(Edges edges) {
  style_.edges = edges;
  return *this;
}

Object& Object::crease_angle(double degrees) {
  style_.crease_angle = require_between("crease_angle", degrees, 0, 180);
  return *this;
}

Object& Object::occlude(bool hides) {
  style_.occlude = hides;
  return *this;
}

Object& Object::opacity(double opacity) {
  style_.opacity = require_between("opacity", opacity, 0, 1);
  return *this;
}

Object& Object::fade(double strength) {
  style_.fade = require_not_negative("fade", strength);
  return *this;
}

Object group(std::vector<Object> objects) { return Object(Group{std::move(objects)}); }

Object disc(double diameter) { return Object(Disc{require_not_negative("diameter", diameter)}); }

Object polygon(const std::vector<Vec3>& points, const std::vector<std::vector<Vec3>>& holes) {
  require_points("a polygon", points, 3);
  std::vector<std::vector<Vec3>> rings{points};
  for (const std::vector<Vec3>& hole : holes) require_points("a hole", rings.emplace_back(hole), 3);
  return Object(Polygon{std::make_shared<Contours>(rings, true)});
}

Object path(const std::vector<Vec3>& points) { return path_through(points, false); }

Object closed_path(const std::vector<Vec3>& points) { return path_through(points, true); }

Object mesh(MeshData data) { return mesh(Mesh(std::move(data))); }

Object mesh(Mesh shared) { return Object(std::move(shared)); }

}  // namespace limn
