#include "geometry/smooth.hpp"

#include <glm/geometric.hpp>

#include "base/buckets.hpp"
#include "base/parallel.hpp"

namespace limn {
namespace {

constexpr float kSmooth = 0.75F;  // The cosine of the sharpest angle that is rounded off.

// At the tip of a cone or the hub of a fan, a face is better off with its own normal.
constexpr std::size_t kMostNeighbours = 24;

float angle_at(const Geometry& mesh, Index corner) {
  const Corners& triangle = mesh.triangles[corner / 3];
  const Vec3 u = mesh.points[triangle[(corner + 1) % 3]] - mesh.points[triangle[corner % 3]];
  const Vec3 v = mesh.points[triangle[(corner + 2) % 3]] - mesh.points[triangle[corner % 3]];
  return static_cast<float>(std::atan2(glm::length(glm::cross(u, v)), glm::dot(u, v)));
}

}  // namespace

Buffer<std::array<glm::vec3, 3>> find_corner_normals(const Geometry& mesh) {
  const auto& normals = mesh.normals();
  const Buckets<Index> corners_at(mesh.points.size(), [&](const auto& file) {
    for (Index corner = 0; corner < 3 * mesh.triangles.size(); ++corner)
      file(mesh.triangles[corner / 3][corner % 3], corner);
  });
  Buffer<std::array<glm::vec3, 3>> smooth(normals.size());
  parallel_for(mesh.points.size(), [&](std::size_t point) {
    const auto corners = corners_at[point];
    const auto around = corners.first(corners.size() <= kMostNeighbours ? corners.size() : 0);
    std::array<float, kMostNeighbours> weights{};
    std::ranges::transform(around, weights.begin(), [&](Index corner) { return angle_at(mesh, corner); });
    for (const Index corner : corners) {
      const glm::vec3 own = normals[corner / 3];
      glm::vec3 sum = around.empty() ? own : glm::vec3(0);
      for (std::size_t i = 0; i < around.size(); ++i) {
        // A neighbour may be wound the other way.
        const float alike = glm::dot(own, normals[around[i] / 3]);
        if (std::abs(alike) > kSmooth) sum += normals[around[i] / 3] * std::copysign(weights[i], alike);
      }
      smooth[corner / 3][corner % 3] = sum;
    }
  });
  return smooth;
}

}  // namespace limn
