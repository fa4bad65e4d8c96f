#include "vector/coverage.hpp"

namespace limn {
namespace {

double squares_to_the_pixel(const Vec2& size, std::size_t squares) {
  constexpr double kMostToASide = 2048;
  return std::min(std::sqrt(static_cast<double>(squares) / (size.x * size.y)), kMostToASide / std::max(size.x, size.y));
}

}  // namespace

Coverage::Coverage(const Rect& rect, std::size_t squares)
    : origin_(rect.low),
      scale_(squares_to_the_pixel(rect.high - rect.low, squares)),
      size_(glm::ivec2((rect.high - rect.low) * scale_) + 3),
      changes_(static_cast<std::size_t>(size_.x) * size_.y, 0),
      depths_(changes_.size(), kAnyDepth) {}

void Coverage::add(ConvexView polygon, std::size_t band, std::size_t bands) {
  const auto first_row = static_cast<int>(size_.y * band / bands);
  const auto end_row = static_cast<int>(size_.y * (band + 1) / bands);
  const Rect rect = rect_around(polygon);
  if (on_grid(rect.high).y < first_row - 1 || on_grid(rect.low).y > end_row + 1) return;
  Convex clipped;
  if (!holds(on_grid(rect.low)) || !holds(on_grid(rect.high))) {
    const Vec2 end = origin_ + Vec2(size_ - 2) / scale_;
    clipped.assign_range(polygon);
    for (const HalfPlane& half : {HalfPlane{origin_, {1, 0}}, {origin_, {0, 1}}, {end, {-1, 0}}, {end, {0, -1}}})
      clip(clipped, half);
    polygon = clipped;
  }
  const auto place_of = [&](const Vec2& corner) { return glm::clamp(on_grid(corner), Vec2(0), Vec2(size_ - 2)); };
  Vec2 from = polygon.empty() ? Vec2(0) : place_of(polygon.back());
  for (const Vec2& corner : polygon) {
    const Vec2 to = place_of(corner);
    if (from.y != to.y) add_side(from, to, first_row, end_row);
    from = to;
  }
}

// As a font rasteriser does: in each square that it crosses, a side covers or uncovers all that is to its right.
void Coverage::add_side(Vec2 from, Vec2 to, int first_row, int end_row) {
  const double sign = from.y > to.y ? 1 : -1;
  if (from.y > to.y) std::swap(from, to);
  const auto x_at = [&](double y) {
    return std::max(from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)), 0.0);
  };
  for (int row = std::max(static_cast<int>(from.y), first_row); row < std::min<double>(to.y, end_row); ++row) {
    const double top = std::max<double>(row, from.y);
    const double bottom = std::min<double>(row + 1, to.y);
    const auto [left, right] = std::minmax({x_at(top), x_at(bottom)});
    double* changes = &changes_[static_cast<std::size_t>(row) * size_.x];
    auto column = static_cast<int>(left);
    do {
      const double start = std::max<double>(column, left);
      const double end = std::min<double>(column + 1, right);
      const double height = sign * (bottom - top) * (left < right ? (end - start) / (right - left) : 1);
      const double missed = height * ((start + end) / 2 - column);
      changes[column] += height - missed;
      changes[column + 1] += missed;
    } while (++column < std::min<double>(right, size_.x - 1));
  }
}

void Coverage::settle(float depth) {
  // Cells miss each other by rounding.
  constexpr double kCracks = 1e-4;
  parallel_chunks(changes_.size(), std::size_t{32} * size_.x, [&](std::size_t, std::size_t begin, std::size_t end) {
    // Each row comes back to zero.
    double area = 0;
    for (std::size_t i = begin; i < end; ++i) {
      area += changes_[i];
      depths_[i] = std::min(depths_[i], std::abs(area - 1) < kCracks ? depth : kAnyDepth);
    }
  });
}

bool Coverage::hides(const Box& box) const {
  if (!holds(on_grid(box.center - box.half)) || !holds(on_grid(box.center + box.half))) return false;
  const glm::ivec2 low(on_grid(box.center - box.half));
  const glm::ivec2 high(on_grid(box.center + box.half));
  for (int y = low.y; y <= high.y; ++y) {
    const float* row = &depths_[static_cast<std::size_t>(y) * size_.x];
    if (std::any_of(row + low.x, row + high.x + 1, [&](float depth) { return depth >= box.near; })) return false;
  }
  return true;
}

}  // namespace limn
