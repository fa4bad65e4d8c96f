#include "geometry/geometry.hpp"

#include <glm/geometric.hpp>

#include "base/parallel.hpp"
#include "geometry/edges.hpp"
#include "geometry/shells.hpp"
#include "geometry/smooth.hpp"

namespace limn {
namespace {

Buffer<glm::vec3> find_normals(const Elements& mesh) {
  const std::size_t count = mesh.triangles.size();
  const auto same_face = [&](std::size_t a, std::size_t b) {
    return !mesh.face_of.empty() && mesh.face_of[a] == mesh.face_of[b];
  };
  Buffer<glm::vec3> normals(count);
  parallel_for(count, [&](std::size_t first) {
    expect_points(mesh.points.data(), mesh.after(first));
    if (first > 0 && same_face(first - 1, first)) return;
    Vec3 sum(0);
    double scale = 0;
    std::size_t end = first;
    do {
      const auto [a, b, c] = mesh.triangles[end];
      const Vec3 u = mesh.points[b] - mesh.points[a];
      const Vec3 v = mesh.points[c] - mesh.points[a];
      sum += glm::cross(u, v);
      scale += glm::dot(u, u) + glm::dot(v, v);
    } while (++end < count && same_face(first, end));
    // Below this the direction is only rounding error.
    const double length = glm::length(sum);
    const glm::vec3 normal = length > 1e-12 * scale ? sum * (1 / length) : Vec3(0);
    std::fill(&normals[first], &normals[first] + (end - first), normal);
  });
  return normals;
}

}  // namespace

Geometry::Geometry(Elements elements) : Elements(std::move(elements)) {
  Bounds bounds;
  for (const Vec3& point : points) bounds.add(point);
  bounds_ = bounds;
}

const Buffer<glm::vec3>& Geometry::normals() const {
  return normals_.get([&] { return find_normals(*this); });
}

const Buffer<std::array<glm::vec3, 3>>& Geometry::corner_normals() const {
  return corner_normals_.get([&] { return find_corner_normals(*this); });
}

const Buffer<Edge>& Geometry::edges() const {
  return edges_.get([&] { return find_edges(*this); });
}

const Shells& Geometry::shells() const {
  return shells_.get([&] { return find_shells(*this); });
}

}  // namespace limn
