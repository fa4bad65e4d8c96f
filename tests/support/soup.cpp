#include "soup.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/gtc/type_precision.hpp>
#include <numbers>
#include <random>

namespace limn::test {
namespace {

Vec3 in_view(const Camera& camera, const Vec3& p) {
  const double yaw = camera.yaw * std::numbers::pi / 180;
  const double pitch = camera.pitch * std::numbers::pi / 180;
  const double z = p.z * std::cos(yaw) - p.x * std::sin(yaw);
  return {p.x * std::cos(yaw) + p.z * std::sin(yaw), p.y * std::cos(pitch) - z * std::sin(pitch),
          p.y * std::sin(pitch) + z * std::cos(pitch)};
}

// The z at which the ray start + z * step meets a shape in view space.
std::optional<double> hit(const Soup::Shape& shape, const Vec3& start, const Vec3& step) {
  const auto& [a, b, c] = shape.points;
  if (shape.radius > 0) return glm::distance(start + a.z * step, a) < shape.radius ? std::optional(a.z) : std::nullopt;
  const Vec3 normal = glm::cross(b - a, c - a);
  if (std::abs(glm::dot(step, normal)) < 1e-6) return {};
  const double z = glm::dot(a - start, normal) / glm::dot(step, normal);
  const Vec3 p = start + z * step;
  const auto is_left_of = [&](const Vec3& from, const Vec3& to) {
    return glm::dot(glm::cross(to - from, p - from), normal) > 0;
  };
  return is_left_of(a, b) && is_left_of(b, c) && is_left_of(c, a) ? std::optional(z) : std::nullopt;
}

std::vector<Soup::Shape> shapes_in_view(const Soup& soup) {
  std::vector<Soup::Shape> shapes = soup.shapes;
  for (Soup::Shape& shape : shapes) {
    for (Vec3& point : shape.points) point = in_view(soup.camera, point);
  }
  return shapes;
}

Vec3 cast(const Camera& camera, std::span<const Soup::Shape> shapes, const Vec2& place, double far, Vec3 color) {
  const double focal = camera.focal_length.value_or(1e30);
  const Vec3 start(place - Soup::kSize / 2.0, 0);
  const Vec3 step(Vec2(start) / focal, 1);
  std::vector<std::pair<double, Color>> hits;
  for (int order = 0; const Soup::Shape& shape : shapes) {
    ++order;
    const auto z = hit(shape, start, step);
    if (z && *z > -0.99 * focal && *z < far) hits.emplace_back(*z - 1e-7 * order, shape.color);
  }
  std::ranges::sort(hits, std::greater(), &std::pair<double, Color>::first);
  for (const auto& [z, paint] : hits) color = glm::mix(color, Vec3(paint.red, paint.green, paint.blue), paint.alpha);
  return color;
}

template <class Point>
void add_shapes(Soup& soup, std::mt19937& random, bool translucent, const Point& point) {
  for (int i = 0; i < 24; ++i) {
    const auto channel = [&] { return static_cast<std::uint8_t>(random() % 230); };
    const Color color{channel(), channel(), channel(), translucent && i % 3 != 1 ? 0.5F : 1.0F};
    soup.shapes.push_back({{point(), point(), point()}, i % 5 == 4 ? 8 + i / 2.0 : 0.0, color});
  }
}

}  // namespace

Soup Soup::random(int seed) {
  std::mt19937 random(seed);
  Soup soup{{.orthographic = seed % 3 == 0, .yaw = seed * 37.0, .pitch = seed * 11.0}, {}};
  if (seed % 3 != 0) soup.camera.focal_length = seed % 3 == 1 ? 300 : 70;
  const auto coordinate = [&] { return static_cast<double>(random() % 14'000) / 100 - 70; };
  add_shapes(soup, random, seed % 2 == 1, [&] { return Vec3{coordinate(), coordinate(), coordinate()}; });
  return soup;
}

Soup Soup::on_grid(int seed) {
  std::mt19937 random(seed);
  Soup soup{{.orthographic = seed % 5 != 0, .yaw = 45.0 * (seed % 3), .pitch = 45.0 * (seed / 2 % 3)}, {}};
  if (!soup.camera.orthographic) soup.camera.focal_length = 240;
  const auto coordinate = [&] { return 45.0 * static_cast<double>(random() % 3) - 45; };
  add_shapes(soup, random, seed % 2 == 1, [&] { return Vec3{coordinate(), coordinate(), coordinate()}; });
  return soup;
}

Scene Soup::scene() const {
  Scene scene{.canvas = {kSize, kSize}, .camera = camera};
  for (const auto& [points, radius, color] : shapes) {
    scene.add(radius > 0 ? disc(2 * radius).at(points[0]) : polygon({points.begin(), points.end()})).fill(color);
  }
  return scene;
}

Image Soup::ray_cast() const {
  const std::vector<Shape> turned = shapes_in_view(*this);
  Image image{kSize, kSize};
  for (int y = 0; y < kSize; ++y) {
    for (int x = 0; x < kSize; ++x) {
      Vec3 sum(0);
      for (int ray = 0; ray < 16; ++ray) {
        sum += cast(camera, turned, {x + (ray + 0.47) / 16, y + (ray * 5 % 16 + 0.52) / 16}, 1e30, Vec3(255));
      }
      const glm::u8vec3 mean(sum / 16.0 + 0.5);
      image.pixels.push_back({mean.r, mean.g, mean.b, 255});
    }
  }
  return image;
}

Vec3 Soup::seen(const Vec3& point) const {
  const Vec3 p = in_view(camera, point);
  return {Vec2(p) / (1 + p.z / camera.focal_length.value_or(1e30)) + kSize / 2.0, p.z};
}

Vec3 Soup::color_at(const Vec2& place, double z, const Vec3& beyond) const {
  return cast(camera, shapes_in_view(*this), place, z, beyond);
}

}  // namespace limn::test
