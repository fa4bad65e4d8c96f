#include "visibility/dot_rims.hpp"

#include "base/sample.hpp"
#include "geometry/affine.hpp"
#include "visibility/box_tree.hpp"

namespace limn {
namespace {

// Few enough to be no work beside the circles themselves.
double square_for(const Drawing& drawing) {
  constexpr double kMostToACircle = 16;
  const std::size_t count = drawing.circles.size();
  std::vector<double> radii;
  for_one_in(1 + count / 256, count, [&](std::size_t i) { radii.push_back(drawing.circles[i].radius); });
  std::ranges::sort(radii);
  const double area = drawing.extent().x * drawing.extent().y;
  return std::max(radii[radii.size() / 2] / 5, std::sqrt(area / (kMostToACircle * static_cast<double>(count))));
}

// A grid on the canvas. Each square has the depth of the nearest opaque circle that holds all of it.
class Drift {
 public:
  Drift(const Drawing& drawing, std::span<const Circle> circles)
      : drawing_(drawing),
        square_(square_for(drawing)),
        size_(glm::ceil(drawing.extent() / square_)),
        depths_(static_cast<std::size_t>(size_.x) * size_.y, kAnyDepth) {
    const std::size_t band = chunk_count(size_.y, worker_count());
    parallel_chunks(size_.y, band, [&](std::size_t, int top, int bottom) {
      for (const Circle& circle : circles) {
        if (circle.hides() && takes(circle)) add(circle, top, bottom);
      }
    });
  }

  [[nodiscard]] bool buries(const Circle& circle) const {
    if (!takes(circle)) return false;
    const Vec2 center = Vec2(circle.center) / square_;
    const double radius = (circle.radius + kClear) / square_;
    const float depth = depth_bound(drawing_, circle.center.z - kClear * drawing_.depth_of_pixel(circle.center.z), -1);
    for (auto row = static_cast<int>(center.y - radius); row < center.y + radius; ++row) {
      const double half = half_chord(radius, std::clamp<double>(center.y, row, row + 1) - center.y);
      const float* depths = &depths_[static_cast<std::size_t>(row) * size_.x];
      const auto shows = [&](float cover) { return cover >= depth; };
      if (std::any_of(depths + static_cast<int>(center.x - half), depths + static_cast<int>(center.x + half) + 1,
                      shows))
        return false;
    }
    return true;
  }

 private:
  static constexpr double kClear = 0.05;  // Pixels; more than any tolerance with which ink is hidden.

  static double half_chord(double radius, double aside) {
    return std::sqrt(std::max(radius * radius - aside * aside, 0.0));
  }

  // Whether it is all on the grid, and not so large as to be slow.
  [[nodiscard]] bool takes(const Circle& circle) const {
    constexpr double kLargest = 16;
    const Vec2 room = glm::min(Vec2(circle.center), drawing_.extent() - Vec2(circle.center));
    return circle.radius + 2 * kClear < std::min({room.x, room.y, kLargest * square_});
  }

  void add(const Circle& circle, int top, int bottom) {
    const Vec2 center = Vec2(circle.center) / square_;
    const double radius = circle.radius / square_;
    const float depth = depth_bound(drawing_, circle.center.z, 1);
    const int end = std::min(bottom, static_cast<int>(center.y + radius));
    for (int row = std::max(top, static_cast<int>(center.y - radius) + 1); row < end; ++row) {
      const double half = half_chord(radius, std::max(center.y - row, row + 1 - center.y));
      float* depths = &depths_[static_cast<std::size_t>(row) * size_.x];
      for (int x = static_cast<int>(center.x - half) + 1; x < static_cast<int>(center.x + half); ++x)
        depths[x] = std::min(depths[x], depth);
    }
  }

  const Drawing& drawing_;
  double square_;  // In pixels.
  glm::ivec2 size_;
  Buffer<float> depths_;
};

void remove_buried(Drawing& drawing) {
  // In this order, each circle finds its squares in the cache.
  MortonOrder order;
  order.sort(drawing.circles.size(),
             [&](Index i) { return place_of(drawing, Vec3(Vec2(drawing.circles[i].center), 0)); });
  Buffer<Circle> sorted(order.size());
  parallel_for(sorted.size(), [&](Index place) { sorted[place] = drawing.circles[order[place]]; });
  const Drift drift(drawing, sorted);
  Buffer<std::uint8_t> is_buried(sorted.size());
  parallel_for(sorted.size(), [&](Index place) { is_buried[order[place]] = drift.buries(sorted[place]) ? 1 : 0; });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < is_buried.size(); ++i) {
    if (is_buried[i] == 0) drawing.circles[kept++] = drawing.circles[i];
  }
  drawing.circles.resize(kept);
}

// This many keep within 0.04 pixels of it.
Index sides_of(const Circle& circle) {
  return circle.rim != kNoIndex ? static_cast<Index>(std::clamp(11 * std::sqrt(circle.radius), 6.0, 2000.0)) : 0;
}

}  // namespace

void add_dot_rims(Drawing& drawing) {
  if (std::ranges::none_of(drawing.circles, sides_of)) return;
  remove_buried(drawing);
  std::vector<std::size_t> starts(1);
  for (const Circle& circle : drawing.circles) starts.push_back(starts.back() + sides_of(circle));
  const std::size_t points = drawing.points.size();
  const std::size_t segments = drawing.segments.size();
  drawing.points.resize(points + starts.back());
  drawing.segments.resize(segments + starts.back());
  parallel_for(drawing.circles.size(), [&](std::size_t number) {
    const Circle& circle = drawing.circles[number];
    const Index first = points + starts[number];
    const Index sides = sides_of(circle);
    for (Index i = 0; i < sides; ++i) {
      drawing.points[first + i] = circle.center + Vec3(direction(360.0 * i / sides) * circle.radius, 0);
      drawing.segments[segments + starts[number] + i] = {{first + i, first + (i + 1) % sides}, circle.rim};
    }
  });
}

}  // namespace limn
