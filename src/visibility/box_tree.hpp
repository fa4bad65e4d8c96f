#pragma once

#include <functional>
#include <span>

#include "project/drawing.hpp"
#include "visibility/morton_order.hpp"

namespace limn {

inline constexpr float kAnyDepth = std::numeric_limits<float>::max();

/// Where an item lies on the canvas, and between which depths.
struct Box {
  glm::vec2 center;
  glm::vec2 half;
  float near;
  float far;
};

/// Asks for the items that overlap a rectangle, reach between two depths, and come within reach of a line through
/// the rectangle's centre.
struct Probe {
  glm::vec2 center;
  glm::vec2 half;
  float far;
  glm::vec2 normal{0};  ///< Of the line, of length 1; zero asks for the whole rectangle.
  float reach = 0;
  float near = -kAnyDepth;
};

/// The depth as a float, moved past rounding and all that touches it: away from the eye if `side` is 1, and toward it
/// if -1.
inline float depth_bound(const Drawing& drawing, double depth, float side) {
  constexpr double kRounding = 3e-7;
  const double slack = kTouching * drawing.depth_of_pixel(depth) + kRounding * std::abs(depth);
  return static_cast<float>(std::min(std::max(depth + side * slack, -1e37), 1e37));
}

/// The nearest point that floats can hold, and that is on the canvas.
inline glm::vec3 place_of(const Drawing& drawing, const Vec3& point) {
  return glm::clamp(point, Vec3(0, 0, -1e37), Vec3(drawing.extent(), 1e37));
}

inline Bounds joined(const Bounds& a, const Bounds& b) { return {glm::min(a.low, b.low), glm::max(a.high, b.high)}; }

/// These round outward, and keep to the canvas and its margin, where floats are fine enough.
Box box_around(const Drawing& drawing, const Bounds& bounds);
Probe probe_around(const Drawing& drawing, const Bounds& bounds);
Probe probe_around(const Drawing& drawing, const std::array<Vec3, 3>& triangle);

/// For all that is not behind a line.
Probe probe_along(const Drawing& drawing, const Vec3& from, const Vec3& to, double reach = 0);

/// A bounding-volume hierarchy in canvas space, cut along a Morton curve (Lauterbach et al., 2009) into nodes as wide
/// as a vector register. It adapts to any spread of sizes, which a grid does not.
class BoxTree {
 public:
  static constexpr int kWidth = 16;

  struct alignas(64) Node {
    std::array<float, kWidth> x, y, half_x, half_y, near, far;
    std::array<Index, kWidth> child;  ///< An item's number, or kBranch plus a node's.
  };
  static constexpr Index kBranch = Index{1} << 31;

  /// Gets the items a few at a time, and returns false to end the search.
  using Found = std::function<bool(std::span<const Index>)>;

  /// The items are known by their places, unless they are given other numbers.
  void build(std::span<const Box> boxes, std::span<const Index> numbers = {});

  /// False if `found` ended the search.
  bool find(const Probe& probe, const Found& found) const;

  /// Calls visit(item) for all that the probe finds.
  template <class Visit>
  void for_each(const Probe& probe, const Visit& visit) const {
    const auto found = [&](std::span<const Index> items) {
      for (const Index item : items) visit(item);
      return true;
    };
    find(probe, std::cref(found));
  }

 private:
  using Range = MortonOrder::Range;

  void lay_out();
  void fill(std::span<const Box> boxes, std::span<const Index> numbers);

  MortonOrder order_;
  struct Plan {
    Range items;
    Index first_child;  // kNoIndex for a leaf.
    Index child_count;
  };
  Buffer<Plan> plans_;
  Buffer<Box> node_boxes_;
  Buffer<Node> nodes_;
};

}  // namespace limn
