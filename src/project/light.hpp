#pragma once

#include "geometry/affine.hpp"
#include "limn/scene.hpp"

namespace limn {

/// The light in view space.
struct Lighting {
  glm::vec3 direction;  ///< Of length 1.
  float ambient;

  Lighting(const Light& light, const Matrix& to_view)
      : direction(glm::normalize(light.follows_camera ? light.direction : to_view * light.direction)),
        ambient(static_cast<float>(light.ambient)) {}

  /// The cosine of the light's angle to a normal of any length.
  [[nodiscard]] float incidence(const glm::vec3& normal) const {
    const float length = glm::length(normal);
    return length > 0 ? glm::dot(normal, direction) / length : 0;
  }

  [[nodiscard]] float brightness(float lit) const { return ambient + (1 - ambient) * std::min(std::abs(lit), 1.0F); }
  [[nodiscard]] float brightness(const glm::vec3& normal) const { return brightness(incidence(normal)); }
};

/// Turns normals as the matrix turns faces, even if it flattens them.
inline glm::mat3 normal_matrix(Matrix m) {
  if (const double size = stretch(m); size > 0) m /= size;
  return Matrix(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
}

}  // namespace limn
