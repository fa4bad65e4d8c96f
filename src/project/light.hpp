#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace limn {

/// What flat shading multiplies a fill by, for a normal in view space of any length.
inline float brightness(const glm::vec3& normal) {
  constexpr glm::vec3 kToLight(-0.4F, -0.6F, -0.7F);
  const float lengths = std::sqrt(glm::dot(normal, normal) * glm::dot(kToLight, kToLight));
  return 0.25F + (lengths > 0 ? 0.75F * std::abs(glm::dot(normal, kToLight)) / lengths : 0);
}

}  // namespace limn
