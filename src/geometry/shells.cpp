#include "geometry/shells.hpp"

#include <ranges>

#include "base/disjoint_sets.hpp"
#include "base/first_equals.hpp"
#include "base/gather.hpp"
#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "geometry/affine.hpp"
#include "geometry/holes.hpp"

namespace limn {
namespace {

// Triangles that are connected through their corners.
struct Shell {
  std::uint64_t unpaired = 0;  // Sums a hash of each edge that changes sign with its direction: 0 if closed.
  double volume = 0;
  double gross_volume = 0;

  void add(const Shell& more) {
    unpaired += more.unpaired;
    volume += more.volume;
    gross_volume += more.gross_volume;
  }

  [[nodiscard]] std::int8_t outward() const {
    if (unpaired != 0 || std::abs(volume) <= 1e-6 * gross_volume) return 0;
    return volume > 0 ? 1 : -1;
  }
};

// The sum for a triangle's sides of a hash that changes sign with the side's direction.
std::uint64_t sides_hash(const Corners& corners) {
  const std::uint64_t a = scramble(corners[0]);
  const std::uint64_t b = scramble(corners[1]);
  const std::uint64_t c = scramble(corners[2]);
  return std::rotl(a, 32) * (b - c) + std::rotl(b, 32) * (c - a) + std::rotl(c, 32) * (a - b);
}

// Counts the shells as closed that lack only a few small pieces, as many scans and exports do. Returns their holes.
std::vector<Bounds> close_small_holes(const Geometry& mesh, std::span<const Index> shell_of, std::span<Shell> shells) {
  constexpr std::size_t kMostHoles = 16;
  constexpr double kWidest = 0.25;  // Of its shell.
  std::vector<Hole> holes = find_holes(mesh);
  if (holes.empty()) return {};
  std::vector<Bounds> bounds(shells.size());
  for (std::size_t i = 0; i < shell_of.size(); ++i) bounds[shell_of[i]].add(mesh.points[i]);
  std::vector<bool> is_open(shells.size());
  for (const Hole& hole : holes) {
    const Index shell = shell_of[hole.point];
    if (hole.is_flipped || glm::length(hole.bounds.size()) > kWidest * glm::length(bounds[shell].size()))
      is_open[shell] = true;
  }
  std::erase_if(holes, [&](const Hole& hole) { return is_open[shell_of[hole.point]]; });
  if (holes.size() > kMostHoles) return {};
  for (const Hole& hole : holes) {
    Shell& shell = shells[shell_of[hole.point]];
    shell.unpaired = 0;
    shell.volume += glm::dot(mesh.points[hole.point] - mesh.bounds().center(), hole.normal);
  }
  return {std::from_range, holes | std::views::transform(&Hole::bounds)};
}

Shells shells_by_volume(const Geometry& mesh) {
  DisjointSets connected(mesh.points.size());
  for (const auto [a, b, c] : mesh.triangles) connected.join(a, b, c);
  Buffer<Index> shell_of = std::move(connected).earlier_members();
  std::vector<Shell> shells(number_in_order(shell_of).size());

  // Each job sums its runs of triangles that are in one shell.
  using Run = std::pair<Index, Shell>;
  const Vec3 center = mesh.bounds().center();
  Buffer<Run> runs;
  Gatherer<Run>().run(mesh.triangles.size(), 8192, runs,
                      [&](std::size_t, std::size_t t, std::size_t end, Buffer<Run>& out) {
                        while (t < end) {
                          const Index shell = shell_of[mesh.triangles[t][0]];
                          Shell sum;
                          for (; t < end && shell_of[mesh.triangles[t][0]] == shell; ++t) {
                            expect_points(mesh.points.data(), mesh.after(t));
                            const auto [a, b, c] = mesh.triangles[t];
                            const Vec3& corner = mesh.points[a];
                            const double volume =
                                glm::dot(corner - center, glm::cross(mesh.points[b] - corner, mesh.points[c] - corner));
                            sum.add({sides_hash(mesh.triangles[t]), volume, std::abs(volume)});
                          }
                          out.emplace_back(shell, sum);
                        }
                      });
  for (const auto& [shell, sum] : runs) shells[shell].add(sum);
  Shells found{Buffer<std::int8_t>(mesh.triangles.size())};
  if (std::ranges::any_of(shells, std::identity(), &Shell::unpaired))
    found.holes = close_small_holes(mesh, shell_of, shells);
  std::vector<std::int8_t> sides(shells.size());
  std::ranges::transform(shells, sides.begin(), &Shell::outward);
  parallel_for(mesh.triangles.size(), [&](std::size_t t) { found.outward[t] = sides[shell_of[mesh.triangles[t][0]]]; });
  return found;
}

// A closed surface that passes through itself can be partly inside out, as a twisted box is. A grid of rays along each
// axis finds that: each must meet an outer side first, from either end.
class Rays {
 public:
  /// The bounds are not flat.
  explicit Rays(const Bounds& bounds) : low_(bounds.low), scale_(double{kRays} / bounds.size()) {}

  /// The cube of the grid that holds a point, with a byte for each axis.
  [[nodiscard]] std::uint32_t cube_of(const Vec3& point) const {
    const glm::uvec3 cube(on_grid(point));
    return cube.x | cube.y << 8 | cube.z << 16;
  }

  void add(const std::array<Vec3, 3>& triangle, int outward) {
    Vec3 a = on_grid(triangle[0]);
    Vec3 b = on_grid(triangle[1]);
    Vec3 c = on_grid(triangle[2]);
    for (int axis = 0; axis < 3; ++axis) {
      for (Vec3* corner : {&a, &b, &c}) *corner = {corner->y, corner->z, corner->x};
      const glm::ivec2 before(glm::min(a, glm::min(b, c)));
      const glm::ivec2 last(glm::max(a, glm::max(b, c)));
      const double area = cross2(b - a, c - a);
      for (int y = before.y + 1; y <= last.y; ++y) {
        for (int x = before.x + 1; x <= last.x; ++x) {
          const Vec3 ray(x, y, 0);
          const Vec3 weights =
              Vec3(cross2(b - ray, c - ray), cross2(c - ray, a - ray), cross2(a - ray, b - ray)) / area;
          if (!(weights.x >= 0 && weights.y >= 0 && weights.z >= 0)) continue;
          const double depth = glm::dot(weights, Vec3(a.z, b.z, c.z));
          Bounds& range = crossings_[(axis * kSide + y) * kSide + x];
          const int leaves = area * outward > 0 ? 1 : 0;
          range.low[leaves] = std::min(range.low[leaves], depth);
          range.high[leaves] = std::max(range.high[leaves], depth);
        }
      }
    }
  }

  void forget_those_through(const Bounds& hole) {
    glm::ivec3 before(on_grid(hole.low));
    glm::ivec3 last(on_grid(hole.high));
    for (int axis = 0; axis < 3; ++axis) {
      for (glm::ivec3* corner : {&before, &last}) *corner = {corner->y, corner->z, corner->x};
      for (int y = before.y + 1; y <= last.y; ++y) {
        for (int x = before.x + 1; x <= last.x; ++x) crossings_[(axis * kSide + y) * kSide + x] = {};
      }
    }
  }

  [[nodiscard]] bool meet_outer_sides() const {
    constexpr double kTouching = 1e-6;
    return std::ranges::all_of(crossings_, [](const Bounds& range) {
      return range.low[0] <= range.low[1] + kTouching && range.high[0] <= range.high[1] + kTouching;
    });
  }

 private:
  static constexpr int kRays = 24;
  static constexpr std::size_t kSide = kRays + 1;

  // The shift keeps the rays off the edges of regular meshes.
  [[nodiscard]] Vec3 on_grid(const Vec3& point) const { return (point - low_) * scale_ + Vec3(0.4137, 0.5291, 0.4673); }

  Vec3 low_;
  Vec3 scale_;
  // For each ray, the depths at which it enters and leaves the solid.
  std::vector<Bounds> crossings_ = std::vector<Bounds>(3 * kSide * kSide);
};

bool shows_only_outer_sides(const Geometry& mesh, const Shells& shells) {
  const std::span<const std::int8_t> outward = shells.outward;
  const Vec3 size = mesh.bounds().size();
  if (std::min({size.x, size.y, size.z}) <= 0) return false;
  Rays rays(mesh.bounds());
  Buffer<std::uint32_t> cubes(mesh.points.size());
  parallel_for(cubes.size(), [&](std::size_t point) { cubes[point] = rays.cube_of(mesh.points[point]); });
  for (std::size_t t = 0; t < outward.size(); ++t) {
    const auto [i, j, k] = mesh.triangles[t];
    // To meet a ray, a triangle must cross the grid along two axes. Few do.
    const std::uint32_t crossed = (cubes[i] ^ cubes[j]) | (cubes[i] ^ cubes[k]);
    const std::uint32_t axes = (crossed + 0x7f7f7f) & 0x808080;
    if ((axes & (axes - 1)) != 0 && outward[t] != 0)
      rays.add({mesh.points[i], mesh.points[j], mesh.points[k]}, outward[t]);
  }
  for (const Bounds& hole : shells.holes) rays.forget_those_through(hole);
  return rays.meet_outer_sides();
}

// 0 unless the mesh is closed and convex.
std::int8_t outward_if_convex(const Geometry& mesh) {
  std::uint64_t unpaired = 0;
  for (const Corners& corners : mesh.triangles) unpaired += sides_hash(corners);
  if (unpaired != 0) return 0;
  double lowest = 0;
  double highest = 0;
  for (const auto [a, b, c] : mesh.triangles) {
    const Vec3& corner = mesh.points[a];
    const Vec3 normal = glm::cross(mesh.points[b] - corner, mesh.points[c] - corner);
    for (const Vec3& point : mesh.points) {
      lowest = std::min(lowest, glm::dot(normal, point - corner));
      highest = std::max(highest, glm::dot(normal, point - corner));
    }
  }
  // All heights of a flat mesh are rounding errors.
  const double rounding = 1e-12 * std::pow(glm::length(mesh.bounds().size()), 3);
  return static_cast<std::int8_t>(static_cast<int>(lowest < -rounding) - static_cast<int>(highest > rounding));
}

}  // namespace

Shells find_shells(const Geometry& mesh) {
  // For so few, the rays would cost more than drawing the inner sides.
  constexpr std::size_t kFewTriangles = 32;
  if (mesh.triangles.size() <= kFewTriangles)
    return {Buffer<std::int8_t>(mesh.triangles.size(), outward_if_convex(mesh))};
  Shells shells = shells_by_volume(mesh);
  if (std::ranges::any_of(shells.outward, std::identity()) && !shows_only_outer_sides(mesh, shells))
    std::ranges::fill(shells.outward, 0);
  return shells;
}

}  // namespace limn
