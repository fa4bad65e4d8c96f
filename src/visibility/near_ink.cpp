#include "visibility/near_ink.hpp"

#include "base/gather.hpp"
#include "visibility/occluders.hpp"

namespace limn {
namespace {

// For each square of a grid over the ink, the depth of the farthest ink in it.
class InkDepths {
 public:
  InkDepths(const Drawing& drawing, const Bounds& ink, std::size_t squares)
      : drawing_(drawing),
        origin_(glm::clamp(Vec2(ink.low), Vec2(0), drawing.extent())),
        size_(glm::clamp(Vec2(ink.high), Vec2(0), drawing.extent()) - origin_ + 1.0),
        scale_(std::sqrt(static_cast<double>(squares) / (size_.x * size_.y))),
        last_(size_ * scale_),
        depths_(static_cast<std::size_t>(last_.x + 1) * (last_.y + 1), -kAnyDepth) {}

  /// False once the segments' boxes have taken more than the whole grid would.
  bool add(const Bounds& segment) {
    constexpr double kReach = 0.02;  // Pixels; more than any tolerance of the search.
    const float far = depth_bound(drawing_, segment.high.z, 1);
    const glm::ivec2 low = square_at(Vec2(segment.low) - kReach);
    const glm::ivec2 high = square_at(Vec2(segment.high) + kReach);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) depths_[place_of(x, y)] = std::max(depths_[place_of(x, y)], far);
    }
    written_ += static_cast<std::size_t>(high.x - low.x + 1) * (high.y - low.y + 1);
    return written_ < 4 * depths_.size();
  }

  [[nodiscard]] bool may_cover(const Bounds& item) const {
    constexpr int kMostSquares = 8;
    const glm::ivec2 low = square_at(item.low);
    const glm::ivec2 high = square_at(item.high);
    if (high.x - low.x + high.y - low.y > kMostSquares) return true;
    const auto farthest_in = [&](int y) {
      // Most items span one square or two, and need no loop.
      float far = std::max(depths_[place_of(low.x, y)], depths_[place_of(high.x, y)]);
      for (int x = low.x + 1; x < high.x; ++x) far = std::max(far, depths_[place_of(x, y)]);
      return far;
    };
    float far = std::max(farthest_in(low.y), farthest_in(high.y));
    for (int y = low.y + 1; y < high.y; ++y) far = std::max(far, farthest_in(y));
    return depth_bound(drawing_, item.low.z, -1) <= far;
  }

 private:
  [[nodiscard]] glm::ivec2 square_at(const Vec2& point) const {
    const auto along = [&](int axis) {
      return std::clamp(static_cast<int>(std::min(std::max((point[axis] - origin_[axis]) * scale_, -1e9), 1e9)), 0,
                        last_[axis]);
    };
    return {along(0), along(1)};
  }
  [[nodiscard]] std::size_t place_of(int x, int y) const { return static_cast<std::size_t>(y) * (last_.x + 1) + x; }

  const Drawing& drawing_;
  Vec2 origin_;
  Vec2 size_;
  double scale_;
  glm::ivec2 last_;
  Buffer<float> depths_;
  std::size_t written_ = 0;
};

}  // namespace

std::optional<Buffer<Index>> items_near_ink(const Drawing& drawing) {
  constexpr std::size_t kItemsToASegment = 6;
  constexpr std::size_t kFewItems = 2048;
  const std::size_t count = item_count(drawing);
  if (count < kFewItems || count < kItemsToASegment * drawing.segments.size()) return {};
  Buffer<Bounds> segments(drawing.segments.size());
  parallel_for(segments.size(), [&](std::size_t i) { segments[i] = bounds_of(drawing, drawing.segments[i]); });
  InkDepths depths(drawing, std::ranges::fold_left(segments, Bounds(), joined), count / 2);
  if (!std::ranges::all_of(segments, [&](const Bounds& segment) { return depths.add(segment); })) return {};

  return numbers_where(count, [&](Index item) {
    expect_corners(drawing, item + kLookAhead);
    return depths.may_cover(bounds_of(drawing, item));
  });
}

}  // namespace limn
