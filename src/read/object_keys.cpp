#include "read/object_keys.hpp"

#include "base/fail.hpp"
#include "base/words.hpp"
#include "limn/paper.hpp"
#include "read/keyframes.hpp"

namespace limn {
namespace {

using In = const Value&;

Axis axis_in(In value) { return choose<Axis>("axis", value.text(), {{"x", Axis::x}, {"y", Axis::y}, {"z", Axis::z}}); }

Orbit orbit_in(In value) {
  return read_map<Orbit>(value,
                         {{"axis", [](Orbit& orbit, In v) { orbit.axis = axis_in(v); }},
                          {"radius", [](Orbit& orbit, In v) { orbit.radius = v.number(); }},
                          {"speed", [](Orbit& orbit, In v) { orbit.speed = v.number(); }},
                          {"phase", [](Orbit& orbit, In v) { orbit.phase = v.number(); }}},
                         {"radius"});
}

Bounce bounce_in(In value) {
  return read_map<Bounce>(value,
                          {{"axis", [](Bounce& bounce, In v) { bounce.axis = axis_in(v); }},
                           {"from", [](Bounce& bounce, In v) { bounce.from = v.number(); }},
                           {"to", [](Bounce& bounce, In v) { bounce.to = v.number(); }},
                           {"speed", [](Bounce& bounce, In v) { bounce.speed = v.number(); }}},
                          {"to", "speed"});
}

Vec3 scale_in(In value) {
  if (has_keyframes(value.node())) return between_keyframes(value, scale_in);
  return value.is_list() ? value.triple() : Vec3(value.number());
}

bool has_unit(std::string_view text) {
  return std::ranges::any_of(std::array{"mm", "cm", "in", "pt", "px"}, [&](std::string_view unit) {
    return text.ends_with(unit) && plain_number(trimmed(text.substr(0, text.size() - unit.size())));
  });
}

// Pixels, or a length on paper such as 0.35mm.
double ink_length_in(In value) {
  if (has_keyframes(value.node())) return between_keyframes(value, ink_length_in);
  return has_unit(value.node().text) ? length_named(value.text()) * kMm : value.number();
}

Dash dash_in(In value) {
  if (has_keyframes(value.node()) && value.is_list()) return {value.pair().x, value.pair().y};
  if (!value.is_list()) return {ink_length_in(value), ink_length_in(value)};
  if (value.node().items.size() != 2) value.expected("[dash, gap]");
  return {ink_length_in(value.item(0)), ink_length_in(value.item(1))};
}

Stroke stroke_in(In value) {
  if (!value.is_map()) return {.color = value.color()};
  const Stroke read = read_map<Stroke>(value, {{"color", [](Stroke& stroke, In v) { stroke.color = v.color(); }},
                                               {"width", [](Stroke& stroke, In v) { stroke.width = ink_length_in(v); }},
                                               {"dash", [](Stroke& stroke, In v) { stroke.dash = dash_in(v); }},
                                               {"solid", [](Stroke& stroke, In v) { stroke.solid = v.boolean(); }}});
  if (const auto width = Fields(value).find("width"); read.solid && width && has_unit(width->node().text))
    width->fail("a solid stroke's width is in scene units; give a plain number, or take out 'solid'");
  return read;
}

Hatch hatch_in(In value) {
  return read_map<Hatch>(value, {{"color", [](Hatch& hatch, In v) { hatch.color = v.color(); }},
                                 {"width", [](Hatch& hatch, In v) { hatch.width = ink_length_in(v); }},
                                 {"spacing", [](Hatch& hatch, In v) { hatch.spacing = ink_length_in(v); }},
                                 {"angle", [](Hatch& hatch, In v) { hatch.angle = v.number(); }}});
}

// Colours, or [place, colour] pairs.
std::vector<Gradient::Stop> stops_in(In value) {
  const std::vector<Value> items = value.items();
  if (std::ranges::none_of(items, &Value::is_list)) return linear_gradient(value.list(&Value::color)).stops;
  return value.list([](In item) {
    if (!item.is_list() || item.node().items.size() != 2) item.expected("[place, colour], as the others have");
    return Gradient::Stop{item.items()[0].number(), item.items()[1].color()};
  });
}

Gradient gradient_in(In value) {
  const Fields fields(value);
  const auto get = [&](std::string_view key, const auto& read, auto plain) {
    return fields.find(key) ? std::invoke(read, *fields.find(key)) : plain;
  };
  const auto radial = fields.find("radial");
  fields.allow(radial ? std::to_array<std::string_view>({"radial", "center", "radius"})
                      : std::to_array<std::string_view>({"linear", "from", "to"}),
               "a gradient");
  Gradient gradient =
      radial ? radial_gradient({}, get("center", &Value::pair, Vec2(0.5)), get("radius", &Value::number, 0.5))
             : linear_gradient({}, get("from", &Value::pair, Gradient().from), get("to", &Value::pair, Gradient().to));
  gradient.stops = stops_in(radial ? *radial : fields.require("linear", "a gradient"));
  return gradient;
}

Arrow arrow_in(In value) {
  return choose<Arrow>("arrow", value.text(),
                       {{"none", Arrow::none}, {"start", Arrow::start}, {"end", Arrow::end}, {"both", Arrow::both}});
}

Dots dots_in(In value) {
  if (!value.is_map()) return {.color = value.color()};
  return read_map<Dots>(value, {{"color", [](Dots& dots, In v) { dots.color = v.color(); }},
                                {"diameter", [](Dots& dots, In v) { dots.diameter = v.number(); }}});
}

Edges edges_in(In value) {
  if (value.is_list()) {
    Edges edges = Edges::none;
    for (const Edges kind : value.list(edges_in)) edges = edges | kind;
    return edges;
  }
  return choose<Edges>("kind of edge", value.text(),
                       {{"all", Edges::all},
                        {"outline", Edges::outline},
                        {"silhouette", Edges::silhouette},
                        {"boundary", Edges::boundary},
                        {"crease", Edges::crease},
                        {"intersection", Edges::intersection},
                        {"none", Edges::none}});
}

Shading shading_in(In value) {
  return choose<Shading>(
      "shading", value.text(),
      {{"none", Shading::none}, {"flat", Shading::flat}, {"toon", Shading::toon}, {"hatch", Shading::hatch}});
}

constexpr auto kKeys = std::to_array<Key<Object>>({
    {"name", [](Object& object, In v) { object.name(std::string(v.text())); }},
    {"position", [](Object& object, In v) { object.at(v.triple()); }},
    {"rotate", [](Object& object, In v) { object.rotate(v.triple()); }},
    {"scale", [](Object& object, In v) { object.scale(scale_in(v)); }},
    {"spin", [](Object& object, In v) { object.spin(v.triple()); }},
    {"orbit", [](Object& object, In v) { object.orbit(orbit_in(v)); }},
    {"bounce", [](Object& object, In v) { object.bounce(bounce_in(v)); }},
    {"repeat", [](Object& object, In v) { object.repeat(v.integer()); }},
    {"fill", [](Object& object, In v) { v.is_map() ? object.fill(gradient_in(v)) : object.fill(v.color()); }},
    {"back", [](Object& object, In v) { object.back(v.color()); }},
    {"bands", [](Object& object, In v) { object.bands(v.integer()); }},
    {"arrow", [](Object& object, In v) { object.arrow(arrow_in(v)); }},
    {"sprite", [](Object& object, In v) { object.sprite(v.boolean()); }},
    {"extrude", [](Object& object, In v) { object.extrude(v.number()); }},
    {"lathe", [](Object& object, In v) { object.lathe(v.number()); }},
    {"opacity", [](Object& object, In v) { object.opacity(v.number()); }},
    {"fade", [](Object& object, In v) { object.fade(v.number()); }},
    {"shading", [](Object& object, In v) { object.shading(shading_in(v)); }},
    {"hatch", [](Object& object, In v) { object.hatch(hatch_in(v)); }},
    {"stroke", [](Object& object, In v) { object.stroke(stroke_in(v)); }},
    {"crease_stroke", [](Object& object, In v) { object.crease_stroke(stroke_in(v)); }},
    {"hidden_stroke", [](Object& object, In v) { object.hidden_stroke(stroke_in(v)); }},
    {"flush_lines", [](Object& object, In v) { object.flush_lines(v.boolean()); }},
    {"edges", [](Object& object, In v) { object.edges(edges_in(v)); }},
    {"crease_angle", [](Object& object, In v) { object.crease_angle(v.number()); }},
    {"occlude", [](Object& object, In v) { object.occlude(v.boolean()); }},
    {"dots",
     [](Object& object, In v) {
       const Dots dots = dots_in(v);
       object.dots(dots.color, dots.diameter);
     }},
});

}  // namespace

std::span<const Key<Object>> object_keys() { return kKeys; }

}  // namespace limn
