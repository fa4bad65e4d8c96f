#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace limn {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

enum class Axis { x, y, z };

/// A size in pixels.
struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

/// The smallest box along the axes that holds some points. It starts empty.
struct Bounds {
  Vec3 low{std::numeric_limits<double>::infinity()};
  Vec3 high{-std::numeric_limits<double>::infinity()};

  void add(const Vec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] Vec3 center() const { return (low + high) / 2.0; }
  [[nodiscard]] Vec3 size() const { return high - low; }
  /// One of the eight corners: bits 0, 1 and 2 choose the high x, y and z.
  [[nodiscard]] Vec3 corner(int bits) const {
    return {(bits & 1) != 0 ? high.x : low.x, (bits & 2) != 0 ? high.y : low.y, (bits & 4) != 0 ? high.z : low.z};
  }
};

}  // namespace limn
