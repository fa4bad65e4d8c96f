#include "pictures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/vec4.hpp>

namespace limn::test {
namespace {

glm::ivec4 premultiplied(const Pixel& p) { return {glm::ivec3(p.red, p.green, p.blue) * int{p.alpha} / 255, p.alpha}; }

int largest(const glm::ivec4& v) { return std::max({v.x, v.y, v.z, v.w}); }

}  // namespace

Scene flat_scene() { return {.canvas = {200, 200}, .camera = {.orthographic = true, .vanishing_point = Vec2(0)}}; }

Object rectangle(double left, double top, double right, double bottom, double z) {
  return polygon({{left, top, z}, {right, top, z}, {right, bottom, z}, {left, bottom, z}});
}

MeshData cube(double half, int cuts) {
  MeshData data;
  for (int side = 0; side < 6; ++side) {
    const double sign = side < 3 ? 1 : -1;
    const auto corner = [&](int u, int v) {
      Vec3 point;
      point[side % 3] = sign * half;
      point[(side + 1) % 3] = sign * half * (2 * u - cuts) / cuts;
      point[(side + 2) % 3] = half * (2 * v - cuts) / cuts;
      data.points.push_back(point);
      return static_cast<std::uint32_t>(data.points.size() - 1);
    };
    for (int u = 0; u < cuts; ++u) {
      for (int v = 0; v < cuts; ++v)
        data.faces.add({corner(u, v), corner(u + 1, v), corner(u + 1, v + 1), corner(u, v + 1)});
    }
  }
  return data;
}

int difference(const Pixel& a, const Pixel& b) { return largest(glm::abs(premultiplied(a) - premultiplied(b))); }

testing::AssertionResult shows(const Image& image, int x, int y, Color color, int tolerance) {
  const Pixel& found = image.at(x, y);
  const Pixel wanted{color.red, color.green, color.blue, static_cast<std::uint8_t>(std::lround(255 * color.alpha))};
  if (difference(found, wanted) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << fmt::format("({}, {}) is {} {} {} {}", x, y, found.red, found.green, found.blue,
                                                    found.alpha);
}

int count_differing(const Image& a, const Image& b, int tolerance) {
  if (a.width != b.width || a.height != b.height) throw std::runtime_error("the pictures differ in size");
  int count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) count += difference(a.pixels[i], b.pixels[i]) > tolerance ? 1 : 0;
  return count;
}

double darkness(const Image& image) {
  double sum = 0;
  for (const Pixel& pixel : image.pixels) sum += 1 - pixel.green / 255.0;
  return sum;
}

int count_unlike(const Image& image, const Image& wanted, int tolerance) {
  if (image.width != wanted.width || image.height != wanted.height)
    throw std::runtime_error("the pictures differ in size");
  int count = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (difference(image.at(x, y), wanted.at(x, y)) <= tolerance) continue;
      glm::ivec4 low(255);
      glm::ivec4 high(0);
      for (int i = 0; i < 9; ++i) {
        const Pixel& near =
            wanted.at(std::clamp(x + i % 3 - 1, 0, image.width - 1), std::clamp(y + i / 3 - 1, 0, image.height - 1));
        low = glm::min(low, premultiplied(near));
        high = glm::max(high, premultiplied(near));
      }
      const glm::ivec4 found = premultiplied(image.at(x, y));
      count += largest(glm::max(low - found, found - high)) > tolerance ? 1 : 0;
    }
  }
  return count;
}

}  // namespace limn::test
