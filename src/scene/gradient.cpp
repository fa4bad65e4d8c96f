#include "limn/gradient.hpp"

#include "base/require.hpp"

namespace limn {

Gradient linear_gradient(const std::vector<Color>& colors, const Vec2& from, const Vec2& to) {
  Gradient gradient{.from = from, .to = to};
  for (const Color& color : colors) {
    gradient.stops.push_back(
        {static_cast<double>(gradient.stops.size()) / std::max(static_cast<double>(colors.size()) - 1, 1.0), color});
  }
  return gradient;
}

Gradient radial_gradient(const std::vector<Color>& colors, const Vec2& center, double radius) {
  Gradient gradient =
      linear_gradient(colors, center, center + Vec2(require_positive("a gradient's radius", radius), 0));
  gradient.radial = true;
  return gradient;
}

}  // namespace limn
