#include "lines.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace limn::test {

Bounds bounds_of(const Lines& lines) {
  Bounds bounds;
  for (const Line& line : lines) {
    for (const Vec2& end : line) bounds.add({end, 0});
  }
  return bounds;
}

double distance_to(const Lines& lines, const Vec2& point) {
  double least = 1e9;
  for (const auto& [a, b] : lines) {
    const double t = a == b ? 0 : std::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0, 1.0);
    least = std::min(least, glm::distance(point, a + t * (b - a)));
  }
  return least;
}

double length_of(const Lines& lines) {
  double sum = 0;
  for (const auto& [a, b] : lines) sum += glm::distance(a, b);
  return sum;
}

Lines lines_of(const Plot::Pen& pen) {
  Lines lines;
  for (const auto& [points, closed] : pen.lines) {
    for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i)
      lines.push_back({points[(i > 0 ? i : points.size()) - 1], points[i]});
  }
  return lines;
}

Lines lines_of(const Plot& plot) {
  Lines lines;
  for (const Plot::Pen& pen : plot.pens) std::ranges::copy(lines_of(pen), std::back_inserter(lines));
  return lines;
}

Lines ink_in(const Image& image, double pixels_to_the_mm) {
  Lines dots;
  for (int i = 0; i < image.width * image.height; ++i) {
    const Vec2 point = (Vec2(glm::ivec2(i % image.width, i / image.width)) + 0.5) / pixels_to_the_mm;
    if (image.pixels[i].alpha > 128 && image.pixels[i].green < 128) dots.push_back({point, point});
  }
  return dots;
}

}  // namespace limn::test
