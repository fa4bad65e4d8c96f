#include "limn/object.hpp"

#include "base/require.hpp"
#include "limn/shapes.hpp"
#include "scene/check.hpp"
#include "shapes/make.hpp"

namespace limn {
namespace {

constexpr double kWidestStroke = limits::kCanvasSide;

Color checked(Color color) {
  require_between("a colour's alpha", color.alpha, 0, 1);
  return color;
}

Stroke checked(const Stroke& stroke) {
  checked(stroke.color);
  require_between("a stroke's width", stroke.width, 0, stroke.solid ? limits::kMagnitude : kWidestStroke);
  const double period = require_not_negative("a dash", stroke.dash.on) + require_not_negative("a gap", stroke.dash.off);
  if (!stroke.solid && stroke.dash.off > 0 && period < 1)
    fail("a dash and its gap must add up to at least 1 pixel, not {}", period);
  return stroke;
}

const std::shared_ptr<const Form>& flat_form(const Shape& shape, std::string_view key) {
  const auto* form = std::get_if<std::shared_ptr<const Form>>(&shape);
  if (form == nullptr || !(*form)->is_flat()) fail("'{}' needs a flat shape, a path, a text or artwork", key);
  return *form;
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

Object& Object::animate(Change<Object> change) {
  change_ = std::move(change);
  return *this;
}

Object& Object::fill(Color color) {
  style_.fill = checked(color);
  style_.gradient = nullptr;
  return *this;
}

Object& Object::fill(const Gradient& gradient) {
  if (gradient.stops.empty()) fail("a gradient needs colours");
  for (double last = 0; const auto& [at, color] : gradient.stops) {
    last = require_between("the place of a gradient's colour", at, last, 1);
    checked(color);
  }
  const Vec3 from = require_sane("a gradient's start", {gradient.from, 0});
  const Vec3 way = require_sane("a gradient's end", {gradient.to, 0}) - from;
  if (glm::length(way) < 1e-9) fail("a gradient needs a 'from' and a 'to' that differ");
  style_.fill = color_along(gradient.stops, 0.5);
  style_.gradient = std::make_shared<Decal>(Decal{std::make_shared<Texture>(Ramp{gradient.stops, gradient.radial}),
                                                  {way, {-way.y, way.x, 0}, {from.x, from.y, 1}}});
  return *this;
}

Object& Object::back(Color color) {
  style_.back = checked(color);
  return *this;
}

Object& Object::arrow(Arrow arrow) {
  style_.arrow = arrow;
  return *this;
}

Object& Object::bands(int count) {
  require_between("bands", count, 2, kMostBands);
  style_.bands = count;
  return *this;
}

Object& Object::sprite(bool faces_eye) {
  if (!faces_eye && std::holds_alternative<Disc>(shape_))
    fail("a disc is always a sprite; use an ellipse for a flat one");
  placement_.sprite = faces_eye;
  return *this;
}

Object& Object::extrude(double depth) {
  shape_ = extruded(flat_form(shape_, "extrude"), depth).shape();
  return *this;
}

Object& Object::lathe(double degrees) {
  shape_ = lathed(flat_form(shape_, "lathe")->figure(), degrees).shape();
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
  if (stroke.solid) fail("a hidden stroke cannot be solid, since it would be hidden too");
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

Object& Object::hatch(const Hatch& hatch) {
  checked(hatch.color.value_or(Color()));
  require_between("the width of hatching", hatch.width, 0, kWidestStroke);
  require_between("the spacing of hatching, in pixels,", hatch.spacing, 0.25, kWidestStroke);
  require_sane("the angle of hatching", hatch.angle);
  style_.hatch = hatch;
  return shading(Shading::hatch);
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

Object mesh(MeshData data) { return mesh(Mesh(std::move(data))); }

Object mesh(Mesh shared) { return Object(std::move(shared)); }

}  // namespace limn
