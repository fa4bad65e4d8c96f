#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>

namespace limn {

/// An sRGB colour with straight alpha. Text converts to it, so `fill("tomato")` works.
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  float alpha = 1;

  constexpr Color() = default;
  constexpr Color(std::uint8_t r, std::uint8_t g, std::uint8_t b, float a = 1) : red(r), green(g), blue(b), alpha(a) {}

  /// A CSS colour: a name, `#rgb`, `#rrggbb` (either with alpha), `rgb()`, `hsl()`, or `none`.
  template <std::convertible_to<std::string_view> Text>
  Color(const Text& css) : Color(parse(css)) {}

  /// False for `none`.
  [[nodiscard]] constexpr bool shows() const { return alpha > 0; }

  bool operator==(const Color&) const = default;

 private:
  static Color parse(std::string_view css);
};

}  // namespace limn
