#include "project/batch.hpp"

#include "geometry/slice.hpp"

namespace limn {

void Batch::reset(const Drawing& drawing) {
  points.clear();
  triangles.clear();
  ghosts.clear();
  segments.clear();
  circles.clear();
  low = Vec2(-drawing.margin);
  high = drawing.extent() + drawing.margin;
}

void Batch::add_polygon(std::span<const Vec3> corners, Rgb color, Index surface, Buffer<Triangle>& out) {
  Bounds bounds;
  for (const Vec3& corner : corners) bounds.add(corner);
  if (corners.size() < 3 || misses(bounds.low, bounds.high)) return;
  const Index first = kOwn | static_cast<Index>(points.size());
  points.append_range(corners);
  for (Index i = 2; i < corners.size(); ++i) {
    const Vec2 extent = glm::max(magnitudes(corners[i] - corners[0]), magnitudes(corners[i - 1] - corners[0]));
    const std::int8_t facing = facing_of(corners[0], corners[i - 1], corners[i], extent);
    if (facing != 0)
      out.push_back({{first, first + (facing > 0 ? i - 1 : i), first + (facing > 0 ? i : i - 1)}, color, surface});
  }
}

void Batch::add_haze(const Drawing& drawing) {
  const Haze& haze = drawing.haze;
  for (Circle& circle : circles) circle.color = haze.over(circle.color, band_of(circle.center.z, haze.depths));
  Buffer<Triangle> clear;
  clear.swap(triangles);
  for (const Triangle& triangle : clear) {
    // Textures and plain balls have the haze of their centres already.
    const Surface& surface = drawing.surfaces[triangle.surface];
    if (surface.unseen() || surface.shader != kNoIndex || surface.ellipse != kNoIndex) {
      triangles.push_back(triangle);
      continue;
    }
    std::array<Vec3, 3> corners{};
    std::ranges::transform(triangle.corners, corners.begin(),
                           [&](Index i) { return i >= kOwn ? points[i - kOwn] : drawing.points[i]; });
    for_each_slice(corners, {corners[0].z, corners[1].z, corners[2].z}, haze.depths,
                   [&](std::size_t steps, std::span<const Vec3> piece) {
                     const Rgb color = haze.over(triangle.color, steps);
                     if (piece.data() == corners.data())
                       return triangles.push_back({triangle.corners, color, triangle.surface});
                     add_polygon(piece, color, triangle.surface, triangles);
                   });
  }
}

}  // namespace limn
