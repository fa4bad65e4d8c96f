#pragma once

#include "visibility/bundles.hpp"

namespace limn {

inline Bounds bounds_of(const std::array<Vec3, 3>& corners) {
  return {glm::min(corners[0], glm::min(corners[1], corners[2])),
          glm::max(corners[0], glm::max(corners[1], corners[2]))};
}

inline Bounds bounds_of(const Circle& circle) {
  const Vec3 reach(circle.radius, circle.radius, 0);
  return {circle.center - reach, circle.center + reach};
}

/// A Drawing's items are its triangles, then its circles, then its ghosts.
inline std::size_t item_count(const Drawing& drawing) {
  return drawing.triangles.size() + drawing.circles.size() + drawing.ghosts.size();
}

/// Null for a circle.
inline const Triangle* triangle_at(const Drawing& drawing, Index item) {
  if (item < drawing.triangles.size()) return &drawing.triangles[item];
  const std::size_t solid = drawing.triangles.size() + drawing.circles.size();
  return item >= solid ? &drawing.ghosts[item - solid] : nullptr;
}

inline Bounds bounds_of(const Drawing& drawing, Index item) {
  if (const Facet* facet = drawing.facet_at(item)) return facet->bounds;
  const Triangle* triangle = triangle_at(drawing, item);
  return triangle != nullptr ? bounds_of(drawing.corners_of(*triangle))
                             : bounds_of(drawing.circles[item - drawing.triangles.size()]);
}

inline Bounds bounds_of(const Drawing& drawing, const Segment& segment) {
  const Vec3& from = drawing.points[segment.ends[0]];
  const Vec3& to = drawing.points[segment.ends[1]];
  return {glm::min(from, to), glm::max(from, to)};
}

/// Starts to fetch an item's corners, if it is a triangle. It may be any number.
inline void expect_corners(const Drawing& drawing, Index item) {
  if (item < drawing.triangles.size()) expect_points(drawing.points.data(), drawing.triangles[item].corners);
}

/// An index of a Drawing's items: whatever can hide or tint.
class Occluders {
 public:
  void build(const Drawing& drawing);
  void build(const Drawing& drawing, std::span<const Index> items);

  /// `found` is a BoxTree::Found.
  template <class Found>
  void find(const Probe& probe, const Found& found) const {
    if (thin_.find(probe, std::cref(found))) stout_.find(probe, std::cref(found));
  }

  template <class Visit>
  void for_each(const Probe& probe, const Visit& visit) const {
    thin_.for_each(probe, visit);
    stout_.for_each(probe, visit);
  }

  /// These two hold every item between them.
  [[nodiscard]] const BoxTree& tree() const { return stout_; }
  [[nodiscard]] const Bundles& bundles() const { return bundles_; }

  /// Starts to fetch what outline_of() will need.
  void expect(std::span<const Index> items) const {
    const Drawing& drawing = *drawing_;
    for (const Index item : items) {
      if (item < drawing.triangles.size()) __builtin_prefetch(&drawing.triangles[item]);
    }
    for (const Index item : items) expect_corners(drawing, item);
  }

  /// For a circle or a facet, a triangle around it.
  [[nodiscard]] Outline<3> outline_of(Index item) const {
    const Drawing& drawing = *drawing_;
    if (const Facet* facet = drawing.facet_at(item)) {
      const auto& [low, high] = facet->bounds;
      const Vec3 beyond = 2.0 * high - low;
      return {{low, {beyond.x, low.y, high.z}, {low.x, beyond.y, high.z}}, {kNoIndex, kNoIndex, kNoIndex}};
    }
    if (const Triangle* triangle = triangle_at(drawing, item)) {
      return {drawing.corners_of(*triangle), triangle->corners,
              item < drawing.triangles.size() && drawing.surfaces[triangle->surface].hides()};
    }
    const Circle& circle = drawing.circles[item - drawing.triangles.size()];
    const auto corner = [&](double x, double y) { return circle.center + Vec3(x, y, 0) * circle.radius; };
    return {{corner(0, -2), corner(1.75, 1), corner(-1.75, 1)}, {kNoIndex, kNoIndex, kNoIndex}};
  }

 private:
  const Drawing* drawing_ = nullptr;
  Buffer<Index> all_;
  Buffer<Box> boxes_;
  Buffer<std::uint8_t> is_thin_;
  BoxTree stout_;
  BoxTree thin_;  // The same items as in the bundles.
  Bundles bundles_;
};

}  // namespace limn
