// Random scenes, and their right pictures by ray casting. The rays share no code with the engine.
#pragma once

#include <array>
#include <limn/limn.hpp>

namespace limn::test {

struct Soup {
  /// A triangle, or with a radius a disc at its first point.
  struct Shape {
    std::array<Vec3, 3> points;
    double radius;
    Color color;
  };

  Camera camera;
  std::vector<Shape> shapes;
  static constexpr int kSize = 160;

  /// Shapes that cut through each other. Seeds take turns at translucency, perspective and passing the eye.
  static Soup random(int seed);

  /// Corners on a coarse grid, seen along an axis or a diagonal, so that everything coincides.
  static Soup on_grid(int seed);

  [[nodiscard]] Scene scene() const;

  /// Sixteen rays a pixel.
  [[nodiscard]] Image ray_cast() const;

  /// A scene point's place on the canvas, and its z in view space.
  [[nodiscard]] Vec3 seen(const Vec3& point) const;

  /// What shows at a place on the canvas if everything beyond z is that colour.
  [[nodiscard]] Vec3 color_at(const Vec2& place, double z, const Vec3& beyond) const;
};

}  // namespace limn::test
