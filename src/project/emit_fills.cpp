#include "geometry/interval.hpp"
#include "geometry/slice.hpp"
#include "project/emit.hpp"
#include "scene/check.hpp"

namespace limn {
namespace {

// Hatch lines are where evenly spaced planes cut the faces, so they run on from one face to the next. The planes lean
// a little from the line of sight, which bends the lines over the form as an engraver's do.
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
  const double reach = glm::dot(magnitudes(slope), (batch.high - batch.low) / 2.0);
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

void Emitter::points(std::size_t begin, std::size_t end) {
  const Lens lens = lens_;
  const Affine to_view = instance_.to_view;
  for (std::size_t i = begin; i < end; ++i) {
    const Vec3 point = to_view(geometry_.points[i]);
    points_[i] = point.z >= lens.near() ? lens(point) : Vec3(0, 0, kClipped);
  }
}

std::vector<Bounds> Emitter::holes_on_canvas() const {
  std::vector<Bounds> holes;
  for (const Bounds& hole : geometry_.shells().holes) {
    Bounds seen;
    for (int corner = 0; corner < 8; ++corner) seen.add(lens_(instance_.to_view(hole.corner(corner))));
    holes.push_back({seen.low - 10 * kTouching, seen.high + 10 * kTouching});
  }
  return holes;
}

void Emitter::triangles(std::size_t begin, std::size_t end) {
  for_each_part(&Elements::Run::first_triangle, begin, end,
                [&](std::size_t part, std::size_t first, std::size_t stop) { part_triangles(part, first, stop); });
}

Emitter::Side Emitter::side_for(Index surface) const {
  const Surface& paint = drawing_.surfaces[surface];
  if (!paint.unseen() || instance_.occludes) return {&batch_.triangles, surface, paint.color};
  return {paint.pen != kNoIndex ? &batch_.ghosts : nullptr, surface, paint.color};
}

void Emitter::part_triangles(std::size_t part, std::size_t begin, std::size_t end) {
  const Side front = instance_.surfaces != kNoIndex ? side_for(instance_.surfaces + part) : Side{};
  const Side back = instance_.back != kNoIndex ? side_for(instance_.back) : front;
  const Shading shading = instance_.shading;
  const glm::vec3* normals = shading == Shading::flat ? geometry_.normals().data() : nullptr;
  const glm::mat3 turn = shading != Shading::none ? normal_matrix(instance_.to_view.linear) : glm::mat3(1);
  const Lighting lighting = lighting_;
  const Vec3* points = points_;
  const Corners* triangles = geometry_.triangles.data();
  const int mirror = instance_.mirror;
  const bool is_hatched = instance_.hatching.pen != kNoIndex && !geometry_.parts[part].fine;

  for (std::size_t t = begin; t < end; ++t) {
    expect_points(points, geometry_.after(t));
    const auto [i, j, k] = triangles[t];
    const Vec3 low = glm::min(points[i], glm::min(points[j], points[k]));
    const Vec3 high = glm::max(points[i], glm::max(points[j], points[k]));
    const bool is_clipped = low.z == kClipped;
    const std::int8_t facing =
        is_clipped ? facing_in_view(triangles[t]) : facing_of(points[i], points[j], points[k], high - low);
    facings_[t] = facing;
    if (outward_ != nullptr && facing * outward_[t] == mirror && !meets_hole(low, high)) continue;
    const Side& side = facing == mirror ? back : front;
    if (facing == 0 || (!is_clipped && batch_.misses(low, high))) continue;
    if (is_hatched) add_hatching(t, turn);
    if (side.out == nullptr) continue;
    const Rgb color =
        normals != nullptr ? rounded_rgb(channels_of(side.color) * lighting.brightness(turn * normals[t])) : side.color;
    if (shading == Shading::toon) {
      add_toon(t, turn, side);
    } else if (is_clipped) {
      add_clipped(std::array{in_view(i), in_view(j), in_view(k)}, color, side);
    } else {
      side.out->push_back({{first_point_ + i, first_point_ + (facing > 0 ? j : k), first_point_ + (facing > 0 ? k : j)},
                           color,
                           side.surface});
    }
  }
}

std::int8_t Emitter::facing_in_view(const Corners& corners) const {
  const Vec3 first = in_view(corners[0]);
  const Vec3 normal = glm::cross(in_view(corners[1]) - first, in_view(corners[2]) - first);
  return static_cast<std::int8_t>(glm::sign(glm::dot(normal, lens_.ray_to(first))));
}

// Cuts the triangle where the light on the side that shows passes from one band to the next.
void Emitter::add_toon(std::size_t triangle, const glm::mat3& turn, const Side& side) {
  const int bands = instance_.bands;
  std::array<double, kMostBands> levels{};
  for (int i = 1; i < bands; ++i) levels[i - 1] = (i - 0.5) / (bands - 0.5);
  std::array<Vec3, 3> corners{};
  Vec3 lit;
  for (int i = 0; i < 3; ++i) {
    corners[i] = in_view(geometry_.triangles[triangle][i]);
    lit[i] = -facings_[triangle] * double{lighting_.incidence(turn * geometry_.corner_normals()[triangle][i])};
  }
  for_each_slice(corners, lit, std::span(levels).first(bands - 1), [&](std::size_t band, std::span<const Vec3> piece) {
    const float light = lighting_.brightness((static_cast<float>(band) + 1.5F) / (static_cast<float>(bands) + 0.5F));
    add_clipped(piece, rounded_rgb(channels_of(side.color) * light), side);
  });
}

// Adds what lies beyond the near plane of a convex polygon in view space.
void Emitter::add_clipped(std::span<const Vec3> corners, Rgb color, const Side& side) {
  std::array<Vec3, 12> kept;
  std::size_t count = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3& from = corners[i];
    const Vec3& to = corners[(i + 1) % corners.size()];
    if (from.z >= lens_.near()) kept[count++] = lens_(from);
    if ((from.z >= lens_.near()) != (to.z >= lens_.near())) kept[count++] = lens_(lens_.on_near_plane(from, to));
  }
  batch_.add_polygon(std::span(kept).first(count), color, side.surface, *side.out);
}

void Emitter::dots(std::size_t begin, std::size_t end) {
  const Dots dots = instance_.dots.value_or(Dots{});
  const double radius = dots.diameter / 2;
  for (std::size_t i = begin; i < end && radius > 0; ++i) {
    const Vec3 point = in_view(instance_.only_marks ? geometry_.marks[i] : i);
    if (point.z < lens_.near()) continue;
    const Vec2 center = lens_(point);
    const double pixels = radius * lens_.pixels_at(point.z);
    Color color = dots.color;
    if (instance_.own_dot_opacity) {
      color =
          std::prev(std::ranges::upper_bound(geometry_.parts, i, {}, &MeshPart::first_mark))->color.value_or(Color());
      color.alpha *= *instance_.own_dot_opacity;
    }
    const auto opacity = static_cast<float>(color.alpha * faded(instance_.fade, lens_.scale_at(point.z)));
    if (opacity == 0 || batch_.misses(center - pixels, center + pixels)) continue;
    batch_.circles.push_back({{center, lens_.depth_at(point.z - radius)},
                              pixels,
                              rgb_of(color),
                              opacity,
                              instance_.source,
                              instance_.dot_pen});
  }
}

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
