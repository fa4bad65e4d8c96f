#include "paper/lettering.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "geometry/form.hpp"
#include "limn/shapes.hpp"

namespace limn {
namespace {

constexpr double kHeight = 10;
constexpr double kGap = 2.8;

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

}  // namespace

Lettering lettering(std::string_view text) {
  if (!std::ranges::all_of(text, glyph_of)) return typeset(text);
  std::vector<Object> letters;
  double x = 0;
  for (const char character : text) {
    const Glyph& glyph = *glyph_of(character);
    if (!glyph.strokes.empty())
      letters.push_back(curved_path(Curve(glyph.strokes)).scale(1 / kHeight).at({x / kHeight, -1, 0}));
    x += glyph.width + kGap;
  }
  return {group(std::move(letters)), std::max(x - kGap, 0.0) / kHeight};
}

}  // namespace limn
