#include "geometry/slice.hpp"
#include "project/emit.hpp"
#include "scene/check.hpp"

namespace limn {

void Emitter::points(std::size_t begin, std::size_t end) {
  const Lens lens = lens_;
  const Affine to_view = instance_.to_view;
  for (std::size_t i = begin; i < end; ++i) {
    const Vec3 point = to_view(geometry_.points[i]);
    points_[i] = point.z >= lens.near() ? lens(point) : Vec3(0, 0, kClipped);
  }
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
  const bool is_hatched = instance_.hatching.pen != kNoIndex;

  for (std::size_t t = begin; t < end; ++t) {
    const auto [i, j, k] = triangles[t];
    const Vec3 low = glm::min(points[i], glm::min(points[j], points[k]));
    const Vec3 high = glm::max(points[i], glm::max(points[j], points[k]));
    const bool is_clipped = low.z == kClipped;
    const std::int8_t facing =
        is_clipped ? facing_in_view(triangles[t]) : facing_of(points[i], points[j], points[k], high - low);
    facings_[t] = facing;
    if (outward_ != nullptr && facing * outward_[t] == mirror) continue;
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
    const auto opacity = static_cast<float>(dots.color.alpha * faded(instance_.fade, lens_.scale_at(point.z)));
    if (opacity == 0 || batch_.misses(center - pixels, center + pixels)) continue;
    batch_.circles.push_back(
        {{center, lens_.depth_at(point.z - radius)}, pixels, rgb_of(dots.color), opacity, instance_.source});
    if (instance_.dot_pen != kNoIndex) add_rim(batch_.circles.back());
  }
}

void Emitter::add_rim(const Circle& circle) {
  // This many sides keep within 0.04 pixels of it.
  const int sides = static_cast<int>(std::clamp(11 * std::sqrt(circle.radius), 6.0, 2000.0));
  const Index first = batch_.add_point(circle.center + Vec3(circle.radius, 0, 0));
  for (int i = 1; i <= sides; ++i) {
    const Vec3 corner = circle.center + Vec3(direction(360.0 * i / sides) * circle.radius, 0);
    batch_.segments.push_back({{first + i - 1, i < sides ? batch_.add_point(corner) : first}, instance_.dot_pen});
  }
}

}  // namespace limn
