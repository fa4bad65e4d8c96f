#include "geometry/shells.hpp"

#include "base/disjoint_sets.hpp"
#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "geometry/affine.hpp"

namespace limn {
namespace {

// Triangles that are connected through their corners.
struct Shell {
  std::uint64_t unpaired = 0;  // Sums a hash of each edge that changes sign with its direction: 0 if closed.
  double volume = 0;
  double gross_volume = 0;

  [[nodiscard]] std::int8_t outward() const {
    if (unpaired != 0 || std::abs(volume) <= 1e-6 * gross_volume) return 0;
    return volume > 0 ? 1 : -1;
  }
};

std::uint64_t directed_hash(Index from, Index to) {
  const std::uint64_t hash = scramble(std::uint64_t{std::min(from, to)} << 32 | std::max(from, to));
  return from < to ? hash : -hash;
}

Buffer<std::int8_t> outward_by_volume(const Geometry& mesh) {
  DisjointSets connected(mesh.points.size());
  for (const auto [a, b, c] : mesh.triangles) {
    connected.join(a, b);
    connected.join(a, c);
  }
  std::vector<Shell> shells;
  Buffer<Index> shell_of(mesh.points.size());
  for (Index point = 0; point < shell_of.size(); ++point) {
    const Index root = connected.find(point);
    shell_of[point] = root == point ? shells.size() : shell_of[root];
    if (root == point) shells.emplace_back();
  }
  const Vec3 center = mesh.bounds().center();
  for (const auto [a, b, c] : mesh.triangles) {
    const Vec3& corner = mesh.points[a];
    const double volume = glm::dot(corner - center, glm::cross(mesh.points[b] - corner, mesh.points[c] - corner));
    Shell& shell = shells[shell_of[a]];
    shell.unpaired += directed_hash(a, b) + directed_hash(b, c) + directed_hash(c, a);
    shell.volume += volume;
    shell.gross_volume += std::abs(volume);
  }
  Buffer<std::int8_t> outward(mesh.triangles.size());
  parallel_for(outward.size(), [&](std::size_t t) { outward[t] = shells[shell_of[mesh.triangles[t][0]]].outward(); });
  return outward;
}

// A closed surface that passes through itself can be partly inside out, as a twisted box is. Rays along one axis
// find that: each must meet an outer side first, from either end.
bool shows_only_outer_sides(const Geometry& mesh, std::span<const std::int8_t> outward, int axis) {
  constexpr int kRays = 24;
  const Vec2 jitter(0.4137, 0.5291);  // Keeps the rays off the edges of regular meshes.
  const Vec3 size = mesh.bounds().size();
  const auto turned = [axis](const Vec3& p) { return Vec3(p[(axis + 1) % 3], p[(axis + 2) % 3], p[axis]); };
  if (std::min({size.x, size.y, size.z}) <= 0) return false;
  const Vec3 low = turned(mesh.bounds().low);
  const Vec3 scale = double{kRays} / turned(size);
  const auto on_grid = [&](Index point) { return (turned(mesh.points[point]) - low) * scale + Vec3(jitter, 0); };

  // For each ray, the depths at which it enters and leaves the solid.
  std::vector<Bounds> crossings(std::size_t{kRays + 1} * (kRays + 1));
  for (std::size_t t = 0; t < outward.size(); ++t) {
    const Vec3 a = on_grid(mesh.triangles[t][0]);
    const Vec3 b = on_grid(mesh.triangles[t][1]);
    const Vec3 c = on_grid(mesh.triangles[t][2]);
    const glm::ivec2 before(glm::min(a, glm::min(b, c)));
    const glm::ivec2 last(glm::max(a, glm::max(b, c)));
    if (before.x == last.x || before.y == last.y || outward[t] == 0) continue;
    const double area = cross2(b - a, c - a);
    for (int y = before.y + 1; y <= last.y; ++y) {
      for (int x = before.x + 1; x <= last.x; ++x) {
        const Vec3 ray(x, y, 0);
        const Vec3 weights = Vec3(cross2(b - ray, c - ray), cross2(c - ray, a - ray), cross2(a - ray, b - ray)) / area;
        if (!(weights.x >= 0 && weights.y >= 0 && weights.z >= 0)) continue;
        const double depth = glm::dot(weights, Vec3(a.z, b.z, c.z));
        Bounds& range = crossings[y * (kRays + 1) + x];
        const int leaves = area * outward[t] > 0 ? 1 : 0;
        range.low[leaves] = std::min(range.low[leaves], depth);
        range.high[leaves] = std::max(range.high[leaves], depth);
      }
    }
  }
  constexpr double kTouching = 1e-6;
  return std::ranges::all_of(crossings, [](const Bounds& range) {
    return range.low[0] <= range.low[1] + kTouching && range.high[0] <= range.high[1] + kTouching;
  });
}

}  // namespace

Buffer<std::int8_t> find_outward(const Geometry& mesh) {
  Buffer<std::int8_t> outward = outward_by_volume(mesh);
  if (std::ranges::all_of(outward, [](std::int8_t side) { return side == 0; })) return outward;
  std::atomic<bool> trusted = true;
  parallel_jobs(3, [&](std::size_t axis) {
    if (!shows_only_outer_sides(mesh, outward, static_cast<int>(axis))) trusted = false;
  });
  if (!trusted) std::ranges::fill(outward, 0);
  return outward;
}

}  // namespace limn
