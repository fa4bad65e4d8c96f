#pragma once

#include "visibility/box_tree.hpp"

namespace limn {

/// A triangle or a line on the canvas. Corners with the same number are the same point; kNoIndex matches none.
template <std::size_t kCorners>
struct Outline {
  std::array<Vec3, kCorners> corners;
  std::array<Index, kCorners> numbers;
  bool hides = false;  ///< It is an opaque face, and not merely around something.
};

/// Gathers proof, in floats, that opaque faces hide all of a line or a triangle. That spares most hidden things the
/// exact tests.
struct Veil {
  static constexpr int kParts = 24;

  float depth;  ///< Only faces that are wholly nearer count.

  /// A bit for each part of a line that is well inside one face. Under a few layers that is soon all.
  unsigned parts = 0;

  /// Sums a hash, which changes sign with their direction, of the faces' sides that may pass through the shape. It is
  /// 0 if each has another face beyond it. Then, if one point is hidden, all are.
  std::uint64_t loose_sides = 0;
  bool hides_a_point = false;

  [[nodiscard]] bool is_whole() const { return parts == (1U << kParts) - 1 || (hides_a_point && loose_sides == 0); }
};

/// A few triangles, laid out so that a vector of them is tested at once. It tests in floats, and keeps whatever is
/// in doubt, so that exact tests follow only where they may matter. In a mesh, that spares nearly all neighbours.
class Sieve {
 public:
  static constexpr std::size_t kWidth = 16;

  struct alignas(64) Block {
    std::array<std::array<float, kWidth>, 3> x, y;
    std::array<std::array<Index, kWidth>, 3> number;
    std::array<float, kWidth> left, top, right, bottom, near, far, doubt;
    std::array<float, kWidth> hides_beyond;
    std::array<Index, kWidth> item;
  };

  /// An Outline, measured from the origin.
  template <std::size_t kCorners>
  struct Shape {
    std::array<glm::vec2, kCorners> corners;
    std::array<Index, kCorners> numbers;
    float doubt;  ///< Two shapes' cross products mean nothing below the sum of theirs.
  };

  /// Floats are finest near the origin.
  void clear(const Vec2& origin) {
    origin_ = origin;
    size_ = 0;
  }

  /// The triangle is clockwise. A line goes in with its second end twice.
  void add(Index item, const Outline<3>& outline) {
    const std::size_t lane = size_ % kWidth;
    if (size_ == blocks_.size() * kWidth) grow();
    Block& block = blocks_[size_++ / kWidth];
    const Shape<3> shape = shape_of(outline);
    for (int i = 0; i < 3; ++i) {
      block.x[i][lane] = shape.corners[i].x;
      block.y[i][lane] = shape.corners[i].y;
      // It must differ from the kNoIndex of what is asked for.
      block.number[i][lane] = std::min(shape.numbers[i], kNoIndex - 1);
    }
    const glm::vec2 low = glm::min(shape.corners[0], glm::min(shape.corners[1], shape.corners[2]));
    const glm::vec2 high = glm::max(shape.corners[0], glm::max(shape.corners[1], shape.corners[2]));
    block.left[lane] = low.x;
    block.top[lane] = low.y;
    block.right[lane] = high.x;
    block.bottom[lane] = high.y;
    const auto& [a, b, c] = outline.corners;
    block.near[lane] = static_cast<float>(std::min(a.z, std::min(b.z, c.z)));
    block.far[lane] = static_cast<float>(std::max(a.z, std::max(b.z, c.z)));
    block.hides_beyond[lane] = outline.hides ? block.far[lane] : kAnyDepth;
    block.doubt[lane] = shape.doubt;
    block.item[lane] = item;
  }

  /// The items that may lie over a clockwise triangle, and reach between two depths. A shared corner or side is no
  /// overlap. The answer is written to `room`, which holds room_needed() items.
  std::span<const Index> overlapping(const Outline<3>& triangle, float near, float far, Index* room) const;

  /// The same for all up to a depth. These add to the veil, and stop short once that is whole.
  std::span<const Index> overlapping(const Outline<3>& triangle, float far, Veil& veil, Index* room) const;
  std::span<const Index> overlapping(const Outline<2>& line, float far, Veil& veil, Index* room) const;

  /// The lines that may run beside a line for all the way that they share, within reach and at an angle whose sine is
  /// at most `turn`, and that reach between two depths.
  std::span<const Index> beside(const Outline<2>& line, float reach, float turn, float near, float far,
                                Index* room) const;

  [[nodiscard]] std::size_t room_needed() const { return blocks_.size() * kWidth; }

 private:
  template <std::size_t kCorners>
  [[nodiscard]] Shape<kCorners> shape_of(const Outline<kCorners>& outline) const {
    constexpr float kClear = 2 * kTouching;
    constexpr float kRounding = 1e-6F;
    const auto length_of = [](const glm::vec2& v) { return std::abs(v.x) + std::abs(v.y); };
    Shape<kCorners> shape{{}, outline.numbers, 0};
    float size = 0;
    for (std::size_t i = 0; i < kCorners; ++i) {
      shape.corners[i] = Vec2(outline.corners[i]) - origin_;
      if (i > 0) size += length_of(shape.corners[i] - shape.corners[i - 1]);
    }
    const float reach = length_of(shape.corners[0]) + size;
    shape.doubt = kClear * size + kRounding * reach * reach;
    return shape;
  }

  void grow();

  Vec2 origin_{0};
  std::size_t size_ = 0;
  std::vector<Block> blocks_;
};

}  // namespace limn
