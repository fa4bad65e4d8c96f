#include "paper/drafting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "base/words.hpp"
#include "geometry/form.hpp"
#include "limn/shapes.hpp"

namespace limn {
namespace {

constexpr double kGlyphHeight = 10;
constexpr double kGlyphGap = 2.8;

// SVG path data, from the top of the capitals at y = 0 to the baseline at 10.
struct Glyph {
  char character;
  double width;
  std::string_view strokes;
};

constexpr auto kGlyphs = std::to_array<Glyph>({
    {'0', 5, "M0 3Q0 0 2.5 0T5 3V7Q5 10 2.5 10T0 7Z"},
    {'1', 3, "M0 2.5L2.5 0V10"},
    {'2', 5, "M.1 1.8Q.6 0 2.5 0C4.8 0 5.5 2.2 4.5 3.8L0 10H5"},
    {'3', 5, "M.3 0H2.4C5.4 0 5.4 4.5 2.4 4.5H1.6M2.4 4.5C5.9 4.5 5.9 10 2.4 10H0"},
    {'4', 6, "M2.6 0L0 7.6H6M4.3 5V10"},
    {'5', 5, "M4.5 0H.2V4.2H2.3C5.9 4.2 5.9 10 2.3 10H0"},
    {'6', 5, "M3.8 0Q0 .3 0 5V7.3Q0 10 2.5 10T5 7.1T2.5 4.2H.05"},
    {'7', 5, "M0 1.2V0H5L1.7 10"},
    {'8', 5, "M2.5 4.5C-.4 4.5-.4 0 2.5 0S5.4 4.5 2.5 4.5C-.85 4.5-.85 10 2.5 10S5.85 4.5 2.5 4.5"},
    {'9', 5, "M1.2 10Q5 9.7 5 5V2.7Q5 0 2.5 0T0 2.9T2.5 5.8H4.95"},
    {'a', 7, "M0 10L3.5 0L7 10M1 7.2H6"},
    {'b', 6, "M0 4.5H3C7 4.5 7 10 3 10H0V0H3C6.3 0 6.3 4.5 3 4.5"},
    {'c', 5, "M5 0H2.8Q0 0 0 2.8V7.2Q0 10 2.8 10H5"},
    {'d', 6, "M0 0H3Q6 0 6 3V7Q6 10 3 10H0Z"},
    {'e', 5, "M5 0H0V10H5M0 4.8H4"},
    {'f', 5, "M5 0H0V10M0 4.8H4"},
    {'g', 6, "M5.5 0H2.8Q0 0 0 2.8V7.2Q0 10 2.8 10H6V4.8H3.5"},
    {'h', 6, "M0 0V10M0 4.8H6M6 0V10"},
    {'i', 0, "M0 0V10"},
    {'j', 4, "M4 0V7.4Q4 10 1.4 10H0"},
    {'k', 6, "M0 0V10M5.5 0L0 6.2M2 3.95L6 10"},
    {'l', 5, "M0 0V10H5"},
    {'m', 7, "M0 10V0L3.5 6L7 0V10"},
    {'n', 6, "M0 10V0L6 10V0"},
    {'o', 6, "M0 3Q0 0 3 0T6 3V7Q6 10 3 10T0 7Z"},
    {'p', 6, "M0 10V0H3C7 0 7 5.6 3 5.6H0"},
    {'q', 6.5, "M0 3Q0 0 3 0T6 3V7Q6 10 3 10T0 7ZM3.5 7.5L6.5 10.5"},
    {'r', 6, "M0 10V0H3C6.8 0 6.8 5.2 3 5.2H0M3 5.2L6 10"},
    {'s', 6, "M5.4 .7Q4.2 0 2.8 0C-.4 0-.8 3.7 1.9 4.5L4 5.2C7 6.2 6.5 10 3 10Q1.3 10 0 9.1"},
    {'t', 6, "M0 0H6M3 0V10"},
    {'u', 6, "M0 0V7Q0 10 3 10T6 7V0"},
    {'v', 7, "M0 0L3.5 10L7 0"},
    {'w', 9, "M0 0L2.2 10L4.5 3L6.8 10L9 0"},
    {'x', 6, "M0 0L6 10M6 0L0 10"},
    {'y', 6, "M0 0L3 5.4L6 0M3 5.4V10"},
    {'z', 6, "M0 0H6L0 10H6"},
    {' ', 3, ""},
    {'.', .5, "M0 9.5H.5V10H0Z"},
    {',', 1, "M1 9.3L0 11.8"},
    {':', .5, "M0 3H.5V3.5H0ZM0 8H.5V8.5H0Z"},
    {'-', 4, "M0 5.8H4"},
    {'+', 5, "M0 5.8H5M2.5 3.3V8.3"},
    {'_', 6, "M0 11.5H6"},
    {'/', 4, "M4 0L0 10"},
    {'(', 2, "M2-.5Q-2 5 2 10.5"},
    {')', 2, "M0-.5Q4 5 0 10.5"},
});

// A line of text whose capitals are one unit high. Its origin is at the left end of its baseline.
struct Lettering {
  Object object;
  double width;
};

const Glyph* glyph_of(char character) {
  const auto* glyph = std::ranges::find(kGlyphs, lower_case(character), &Glyph::character);
  return glyph != kGlyphs.end() ? glyph : nullptr;
}

Lettering typeset(std::string_view words) {
  constexpr double kEm = 1.4;
  Object set = text(words, kEm, Font(), Align::left).at({0, -0.5, 0}).stroke("none");
  const double width = std::get<std::shared_ptr<const Form>>(set.shape())->bounds().high.x;
  return {group({std::move(set)}), std::max(width, 0.0)};
}

// Capitals in single strokes, as a pen writes them; give the object a stroke. Text with characters that they lack
// is set in the system's font instead.
Lettering lettering(std::string_view text) {
  if (!std::ranges::all_of(text, glyph_of)) return typeset(text);
  std::vector<Object> letters;
  double x = 0;
  for (const char character : text) {
    const Glyph& glyph = *glyph_of(character);
    if (!glyph.strokes.empty())
      letters.push_back(curved_path(Curve(glyph.strokes)).scale(1 / kGlyphHeight).at({x / kGlyphHeight, -1, 0}));
    x += glyph.width + kGlyphGap;
  }
  return {group(std::move(letters)), std::max(x - kGlyphGap, 0.0) / kGlyphHeight};
}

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
