#include "raster/rod_order.hpp"

#include <numeric>
#include <utility>

namespace limn {

void put_near_rods_first(Tile& tile, TileMemory& memory) {
  constexpr std::size_t kFew = 96;
  constexpr int kSlabs = 16;
  constexpr double kNearlyTied = 0.05;  // Pixels.
  const Drawing& drawing = *tile.drawing;
  const auto is_rod = [&](Index i) { return drawing.surfaces[drawing.triangles[i].surface].unites; };
  if (tile.triangles.size() < kFew || !is_rod(tile.triangles.end()[-std::ptrdiff_t{kFew}])) return;
  const std::span<Index> rods(std::ranges::partition_point(tile.triangles, std::not_fn(is_rod)), tile.triangles.end());

  // Each is measured where its plane meets the tile's centre.
  const Vec2 center = tile.origin + Vec2(kTileWidth, kTileHeight) / 2.0;
  memory.rods.resize(rods.size());
  double near = std::numeric_limits<double>::max();
  double far = -near;
  double depth = 0;
  for (Index i = 0, hub = kNoIndex; i < rods.size(); ++i) {
    const Triangle& triangle = drawing.triangles[rods[i]];
    if (std::exchange(hub, triangle.corners[0]) != triangle.corners[0]) {
      const auto plane = DepthPlane::through(drawing.corners_of(triangle));
      depth = plane.depth_at(center);
      near = std::min(near, plane.anchor.z);
      far = std::max(far, plane.anchor.z);
    }
    memory.rods[i] = {depth, rods[i], 0};
  }
  const double margin = kNearlyTied * drawing.depth_of_pixel(near) * kSlabs / (far - near);
  if (!(margin < 0.1)) return;

  // Where one is close to the border of a slab, another in its plane could be across it, so the two slabs are joined.
  std::array<int, kSlabs + 1> parts{};
  parts.fill(1);
  for (auto& [key, triangle, slab] : memory.rods) {
    const double place = std::min(std::max(0.5, (key - near) * (kSlabs / (far - near))), kSlabs - 0.5);
    slab = static_cast<int>(place + margin);
    if (place - slab < margin) parts[slab] = 0;
  }
  std::partial_sum(parts.begin(), parts.end(), parts.begin());
  std::array<Index, kSlabs + 2> starts{};
  for (const Rod& rod : memory.rods) ++starts[parts[rod.slab] + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const Rod& rod : memory.rods) rods[starts[parts[rod.slab]]++] = rod.triangle;
}

}  // namespace limn
