// Checks on the numbers that users give. Each returns its value, and none lets NaN through.
#pragma once

#include <cmath>
#include <string_view>

#include "base/fail.hpp"
#include "limn/limits.hpp"
#include "limn/space.hpp"

namespace limn {

inline bool is_sane(double value) { return std::abs(value) <= limits::kMagnitude; }
inline bool is_sane(const Vec3& point) { return is_sane(point.x) && is_sane(point.y) && is_sane(point.z); }

inline double require_sane(std::string_view name, double value) {
  if (!is_sane(value)) fail("{} must be a finite number within ±{:g}, not {}", name, limits::kMagnitude, value);
  return value;
}

inline Vec3 require_sane(std::string_view name, const Vec3& point) {
  return {require_sane(name, point.x), require_sane(name, point.y), require_sane(name, point.z)};
}

inline double require_positive(std::string_view name, double value) {
  if (require_sane(name, value) < 1 / limits::kMagnitude) fail("{} must be greater than 0, not {}", name, value);
  return value;
}

inline double require_not_negative(std::string_view name, double value) {
  if (require_sane(name, value) < 0) fail("{} must be 0 or more, not {}", name, value);
  return value;
}

inline double require_between(std::string_view name, double value, double low, double high) {
  if (std::isnan(value) || value < low || value > high)
    fail("{} must be from {} to {}, not {}", name, low, high, value);
  return value;
}

}  // namespace limn
