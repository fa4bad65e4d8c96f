#pragma once

#include <string>

#include "limn/paper.hpp"

namespace limn {

inline constexpr Vec2 kA4(210, 297);

/// A drawing may be this much too large, as a ratio: a model stored as floats is rarely its nominal size.
inline constexpr double kFitSlack = 1 + 1e-6;

void check(const Layout& layout);

Vec2 oriented(const Vec2& paper, std::optional<Orientation> orientation);

/// The largest scale of ISO 5455 (1, 2 or 5 times a power of ten) that is no more than this.
double standard_scale(double most);

/// Such as "5:1" or "1:20".
std::string scale_text(double scale);

/// To two decimals, or three digits if that is finer.
std::string length_text(double length, int decimals = 2);

/// Such as "210 x 297 mm".
std::string size_text(const Vec2& size);

}  // namespace limn
