#include "paper/drafting.hpp"

#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "limn/shapes.hpp"
#include "paper/lettering.hpp"

namespace limn {
namespace {

constexpr double kFigureHeight = 3.5;
constexpr double kSmallHeight = 2;
constexpr double kArrow = 3;

Object line(const Vec2& from, const Vec2& to) { return path({{from, 0}, {to, 0}}); }

// It is narrow enough for its outline and the line along its middle to fill it.
Object arrowhead(const Vec2& tip, const Vec2& heading) {
  const Vec2 base = tip - heading * kArrow;
  const Vec2 aside = Vec2(-heading.y, heading.x) * (kArrow / 8);
  return closed_path({{tip, 0}, {base + aside, 0}, {base - aside, 0}});
}

// Lettering that shrinks if it would be wider than the room.
Object written(std::string_view words, const Vec2& start, double height, double room) {
  Lettering letters = lettering(words);
  return letters.object.scale(std::min(height, room / letters.width)).at({start, 0});
}

// ISO 5456-2: a cut-off cone, and its view from the narrow end where the projection would put that.
Object projection_symbol(Projection projection) {
  const double side = projection == Projection::first_angle ? 1 : -1;
  const double cone = -4.5 * side;
  const double rings = 4.5 * side;
  return group({closed_path({{cone - 3, -1.5, 0}, {cone + 3, -3, 0}, {cone + 3, 3, 0}, {cone - 3, 1.5, 0}}),
                ellipse({6, 6}).fill("none").at({rings, 0, 0}), ellipse({3, 3}).fill("none").at({rings, 0, 0}),
                line({-8.5, 0}, {8.5, 0}), line({rings, -4}, {rings, 4})});
}

}  // namespace

Object caption(std::string_view words, const Vec2& foot) {
  constexpr double kHeight = 2.5;
  Lettering letters = lettering(words);
  return letters.object.scale(kHeight).at({foot.x - letters.width * kHeight / 2, foot.y, 0});
}

Object dimension(std::string_view figures, int axis, const Vec2& from, const Vec2& to, double edge, double outward) {
  constexpr double kOffset = 10;
  constexpr double kClearance = 1.2;
  const Vec2 along = axis == 0 ? Vec2(1, 0) : Vec2(0, -1);  // As the figures read: from below, or from the right.
  const Vec2 out = axis == 0 ? Vec2(0, outward) : Vec2(outward, 0);
  std::array ends{from, to};
  std::vector<Object> parts;
  for (Vec2& end : ends) {
    const Vec2 start = end + out * kClearance;
    end[1 - axis] = edge + outward * kOffset;
    parts.push_back(line(start, end + out * 2.0));
  }
  if (glm::dot(ends[1] - ends[0], along) < 0) std::swap(ends[0], ends[1]);

  // What does not fit between the extension lines goes outside them.
  Lettering letters = lettering(figures);
  const double span = glm::distance(ends[0], ends[1]);
  const double width = letters.width * kFigureHeight;
  const bool arrows_fit = span > 3 * kArrow;
  const bool figures_fit = span > width + 2;
  const double tail = arrows_fit ? 0 : 2 * kArrow;
  const Vec2 heading = arrows_fit ? along : -along;
  const Vec2 start = figures_fit ? ends[0] + along * ((span - width) / 2) : ends[1] + along * (kArrow + 1);
  parts.insert(parts.end(),
               {line(ends[0] - along * tail, figures_fit ? ends[1] + along * tail : start + along * (width + 1)),
                arrowhead(ends[0], -heading), arrowhead(ends[1], heading),
                letters.object.scale(kFigureHeight)
                    .rotate({0, 0, -90.0 * axis})
                    .at({start + Vec2(along.y, -along.x) * kClearance, 0})});
  return group(std::move(parts));
}

Object border(const Paper& paper, const Sheet& sheet, std::string_view scale, std::string_view unit) {
  constexpr double kWidest = 180;  // As in ISO 7200.
  constexpr double kPad = 2.5;
  const double inset = paper.margin + sheet.line_width / kMm;
  const Vec2 low(inset);
  const Vec2 high = paper.size - inset;
  const double width = high.x - low.x < kWidest + 20 ? high.x - low.x : kWidest;
  const double top = high.y - kTitleHeight;
  std::vector<Object> rules{closed_path({{low, 0}, {high.x, low.y, 0}, {high, 0}, {low.x, high.y, 0}}),
                            line({high.x - width, top}, {high.x, top})};
  std::vector<Object> parts;
  double x = high.x - width;
  const auto add_field = [&](std::string_view heading, std::string_view value, double share) {
    const double room = share * width - 2 * kPad;
    if (x > low.x + kPad) rules.push_back(line({x, top}, {x, high.y}));
    parts.push_back(
        group({written(heading, {x + kPad, top + 1.6 + kSmallHeight}, kSmallHeight, room),
               written(value, {x + kPad, high.y - 3.2}, kFigureHeight, room).stroke(kInk, sheet.line_width)})
            .name(value.empty() ? std::string(heading) : fmt::format("{} {}", heading, value)));
    x += share * width;
  };
  add_field("Title", sheet.title, 0.46);
  add_field("Scale", scale, 0.15);
  add_field("Dimensions in", unit, 0.23);
  add_field(sheet.projection == Projection::first_angle ? "First angle" : "Third angle", "", 0.16);
  parts.push_back(projection_symbol(sheet.projection)
                      .scale(std::min(width / kWidest, 1.0))
                      .at({high.x - 0.08 * width, high.y - 5, 0}));
  parts.push_back(group(std::move(rules)).stroke(kInk, sheet.line_width));
  return group(std::move(parts)).name("Border");
}

}  // namespace limn
