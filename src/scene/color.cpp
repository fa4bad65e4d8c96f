#include "limn/color.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/fail.hpp"
#include "base/words.hpp"
#include "scene/color_names.hpp"

namespace limn {
namespace {

std::uint8_t to_byte(double fraction) { return std::lround(255 * std::clamp(fraction, 0.0, 1.0)); }

std::optional<Color> from_hex(std::string_view digits) {
  const std::size_t size = digits.size();
  if (size != 3 && size != 4 && size != 6 && size != 8) return {};
  const std::size_t width = size > 4 ? 2 : 1;
  std::array<std::uint8_t, 4> channels{0, 0, 0, 255};
  for (std::size_t i = 0; i * width < size; ++i) {
    const char* first = digits.data() + i * width;
    if (std::from_chars(first, first + width, channels[i], 16).ptr != first + width) return {};
    if (width == 1) channels[i] *= 17;
  }
  return Color(channels[0], channels[1], channels[2], static_cast<float>(channels[3]) / 255);
}

struct Argument {
  double number = 0;
  bool percent = false;

  [[nodiscard]] double fraction_of(double whole) const {
    return std::clamp(number / (percent ? 100 : whole), 0.0, 1.0);
  }
};

// Empty if the text is not a list of numbers.
std::vector<Argument> arguments_in(std::string_view text) {
  std::vector<Argument> arguments;
  for (std::size_t at = 0; (at = text.find_first_not_of(" ,/")) != std::string_view::npos;) {
    Argument& argument = arguments.emplace_back();
    const auto [end, error] = std::from_chars(text.data() + at, text.data() + text.size(), argument.number);
    if (error != std::errc() || !std::isfinite(argument.number)) return {};
    text.remove_prefix(end - text.data());
    argument.percent = text.starts_with('%');
    text.remove_prefix(argument.percent ? 1 : text.starts_with("deg") ? 3 : 0);
  }
  return arguments;
}

std::optional<Color> from_function(std::string_view name, const std::vector<Argument>& given) {
  if (given.size() != 3 && given.size() != 4) return {};
  const auto alpha = static_cast<float>(given.size() == 4 ? given[3].fraction_of(1) : 1);
  if (name == "rgb" || name == "rgba") {
    const auto channel = [&](int i) { return to_byte(given[i].fraction_of(255)); };
    return Color(channel(0), channel(1), channel(2), alpha);
  }
  if (name != "hsl" && name != "hsla") return {};
  const double lightness = given[2].fraction_of(100);
  const double chroma = given[1].fraction_of(100) * std::min(lightness, 1 - lightness);
  const auto channel = [&](double own_hue) {
    const double away = std::abs(std::remainder(given[0].number - own_hue, 360));
    return to_byte(lightness + chroma * std::clamp((90 - away) / 30, -1.0, 1.0));
  };
  return Color(channel(0), channel(120), channel(240), alpha);
}

std::optional<Color> from_css(std::string_view css) {
  if (css == "none" || css == "transparent") return Color(0, 0, 0, 0);
  if (css.starts_with('#')) return from_hex(css.substr(1));
  if (const std::size_t open = css.find('('); open != std::string_view::npos && css.ends_with(')')) {
    return from_function(css.substr(0, open), arguments_in(css.substr(open + 1, css.size() - open - 2)));
  }
  const auto* named = std::ranges::lower_bound(kNamedColors, css, {}, &NamedColor::name);
  if (named == kNamedColors.end() || named->name != css) return {};
  return Color(named->rgb >> 16, named->rgb >> 8, named->rgb);
}

}  // namespace

Color Color::parse(std::string_view css) {
  const std::string text = lower_case(trimmed(css));
  if (const auto color = from_css(text)) return *color;
  if (from_hex(text)) fail("{} is not a colour; did you mean \"#{}\"?", in_quotes(css), text);
  std::vector<std::string_view> names{"none"};
  for (const NamedColor& named : kNamedColors) names.push_back(named.name);
  if (const auto name = closest_word(text, names))
    fail("{} is not a colour; did you mean '{}'?", in_quotes(css), *name);
  fail(R"x({} is not a colour; use a CSS name, "#rrggbb", "rgb(255, 99, 71)", "hsl(9, 100%, 64%)" or none)x",
       in_quotes(css));
}

}  // namespace limn
