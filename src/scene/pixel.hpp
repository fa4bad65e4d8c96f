#pragma once

#include <cmath>

#include "limn/color.hpp"
#include "limn/image.hpp"

namespace limn {

/// All that is wholly clear is the same pixel.
inline Pixel pixel_of(const Color& color) {
  const auto alpha = static_cast<std::uint8_t>(std::lrint(255 * color.alpha));
  return alpha > 0 ? Pixel{color.red, color.green, color.blue, alpha} : Pixel{};
}

}  // namespace limn
