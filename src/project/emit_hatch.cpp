// Hatch lines are where evenly spaced planes cut the faces, so they run on from one face to the next. The planes lean
// a little from the line of sight, which bends the lines over the form as an engraver's do.
#include "project/emit.hpp"
#include "visibility/interval.hpp"

namespace limn {
namespace {

constexpr double kLean = 0.3;

// Each set of lines starts where the shade is this deep. The second falls between the first's lines, and the others
// cross them.
struct Layer {
  double shade;
  double phase;
};
constexpr std::array<std::array<Layer, 2>, 2> kLayers{{{{{0.16, 0}, {0.38, 0.5}}}, {{{0.62, 0}, {0.86, 0.5}}}}};
constexpr double kCrossing = 75;  // Degrees.

// The values that a function, linear across a triangle's plane, takes on the canvas.
Vec2 range_on_canvas(const std::array<Vec3, 3>& corners, const Vec3& values, const Batch& batch) {
  const Vec2 u = corners[1] - corners[0];
  const Vec2 v = corners[2] - corners[0];
  const Vec2 slope =
      (Vec2(v.y, -v.x) * (values[1] - values[0]) + Vec2(-u.y, u.x) * (values[2] - values[0])) / cross2(u, v);
  const double middle = values[0] + glm::dot(slope, (batch.low + batch.high) / 2.0 - Vec2(corners[0]));
  const double reach = glm::dot(glm::abs(slope), (batch.high - batch.low) / 2.0);
  return {middle - reach, middle + reach};
}

// Adds the lines where `levels` is a whole number, as far as `depths` is positive.
void add_level_lines(const std::array<Vec3, 3>& corners, const Vec3& levels, const Vec3& depths, Index pen,
                     Batch& batch) {
  constexpr double kFew = 16;
  constexpr double kMost = 1e5;
  std::array<int, 3> order{0, 1, 2};
  std::ranges::sort(order, {}, [&](int i) { return levels[i]; });
  const auto [low, middle, high] = order;
  Vec2 range(levels[low], levels[high]);
  if (range[1] - range[0] > kFew) {
    const Vec2 seen = range_on_canvas(corners, levels, batch);
    range = {std::max(range[0], seen[0]), std::min(range[1], seen[1])};
  }
  const double first = std::floor(range[0]) + 1;
  for (int i = 0; first + i <= range[1] && i < kMost; ++i) {
    const double level = first + i;
    // Neighbours work from the same end of the side that they share, and get the same point.
    const auto cut = [&](int a, int b) {
      const double t = (level - levels[a]) / (levels[b] - levels[a]);
      return std::pair(glm::mix(corners[a], corners[b], t), std::lerp(depths[a], depths[b], t));
    };
    const auto [from, from_depth] = cut(low, high);
    const auto [to, to_depth] = level <= levels[middle] ? cut(low, middle) : cut(middle, high);
    Interval kept;
    kept.keep_positive(from_depth, to_depth);
    if (kept.empty() || from == to) continue;
    batch.segments.push_back(
        {{batch.add_point(glm::mix(from, to, kept.from)), batch.add_point(glm::mix(from, to, kept.to))}, pen});
  }
}

}  // namespace

void Emitter::add_hatching(std::size_t triangle, const glm::mat3& turn) {
  struct Corner {
    Vec3 point;
    Vec3 normal;
  };
  std::array<Corner, 3> whole{};
  for (int i = 0; i < 3; ++i) {
    const Vec3 normal = turn * geometry_.corner_normals()[triangle][i];
    if (normal == Vec3(0)) return;
    whole[i] = {in_view(geometry_.triangles[triangle][i]), glm::normalize(normal) * -double(facings_[triangle])};
  }
  std::array<Corner, 4> kept{};
  std::size_t count = 0;
  for (int i = 0; i < 3; ++i) {
    const Corner& from = whole[i];
    const Corner& to = whole[(i + 1) % 3];
    const double near = lens_.near();
    if (from.point.z >= near) kept[count++] = {lens_(from.point), from.normal};
    if ((from.point.z >= near) == (to.point.z >= near)) continue;
    kept[count++] = {lens_(lens_.on_near_plane(from.point, to.point)),
                     glm::mix(from.normal, to.normal, (near - from.point.z) / (to.point.z - from.point.z))};
  }
  for (std::size_t i = 2; i < count; ++i) {
    add_hatching({kept[0].point, kept[i - 1].point, kept[i].point},
                 {kept[0].normal, kept[i - 1].normal, kept[i].normal});
  }
}

// The corners are on the canvas, and the normals are those of the side that shows.
void Emitter::add_hatching(const std::array<Vec3, 3>& corners, const std::array<Vec3, 3>& normals) {
  const Hatching& hatching = instance_.hatching;
  const double lean = kLean / drawing_.depth_of_pixel(hatching.origin.z);
  Vec3 darkness;
  std::array<Vec2, 3> slopes{};  // Of the depth, along x and y.
  for (int i = 0; i < 3; ++i) {
    const auto lit = static_cast<float>(std::max(glm::dot(normals[i], Vec3(lighting_.direction)), 0.0));
    darkness[i] = (1 - lighting_.brightness(lit)) / (1 - Light().ambient);
    const Vec3 ray = lens_.ray_to(lens_.point_at(corners[i]));
    const double toward = std::max(std::abs(glm::dot(normals[i], ray)) / ray.z, 1e-12);
    slopes[i] = Vec2(normals[i]) * (drawing_.depth_of_pixel(corners[i].z) / toward);
  }
  for (std::size_t set = 0; set < kLayers.size(); ++set) {
    const Vec2 across = direction(90 - hatching.degrees - kCrossing * static_cast<double>(set));
    Vec3 levels;
    Vec3 shades;
    for (int i = 0; i < 3; ++i) {
      levels[i] = glm::dot(corners[i] - hatching.origin, Vec3(across, lean)) / (2 * hatching.spacing);
      // Where the lean crowds the lines, fewer of them give the same tone.
      shades[i] = darkness[i] / std::sqrt(std::max(glm::length(across + lean * slopes[i]), 0.7));
    }
    for (const auto& [shade, phase] : kLayers[set]) {
      if (std::max({shades.x, shades.y, shades.z}) > shade)
        add_level_lines(corners, levels - phase, shades - shade, hatching.pen, batch_);
    }
  }
}

}  // namespace limn
