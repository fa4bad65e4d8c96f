#pragma once

#include "visibility/sieve.hpp"

namespace limn {

/// An index of everything in a Drawing that can hide or tint. Its items are the triangles, then the circles,
/// then the ghosts.
class Occluders {
 public:
  void build(const Drawing& drawing);

  /// `found` is a BoxTree::Found.
  template <class Found>
  void find(const Probe& probe, const Found& found) const {
    tree_.find(probe, std::cref(found));
  }

  template <class Visit>
  void for_each(const Probe& probe, const Visit& visit) const {
    tree_.for_each(probe, visit);
  }

  [[nodiscard]] const BoxTree& tree() const { return tree_; }

  /// For a circle, a triangle around it.
  [[nodiscard]] Outline<3> outline_of(Index item) const {
    const Drawing& drawing = *drawing_;
    if (const Triangle* triangle = triangle_at(item)) return {drawing.corners_of(*triangle), triangle->corners};
    const Circle& circle = drawing.circles[item - drawing.triangles.size()];
    const auto corner = [&](double x, double y) { return circle.center + Vec3(x, y, 0) * circle.radius; };
    return {{corner(0, -2), corner(1.75, 1), corner(-1.75, 1)}, {kNoIndex, kNoIndex, kNoIndex}};
  }

  /// Null for a circle.
  [[nodiscard]] const Triangle* triangle_at(Index item) const {
    if (item < drawing_->triangles.size()) return &drawing_->triangles[item];
    const std::size_t solid = drawing_->triangles.size() + drawing_->circles.size();
    return item >= solid ? &drawing_->ghosts[item - solid] : nullptr;
  }

 private:
  const Drawing* drawing_ = nullptr;
  Buffer<Box> boxes_;
  BoxTree tree_;
};

inline Bounds bounds_of(const std::array<Vec3, 3>& corners) {
  return {glm::min(corners[0], glm::min(corners[1], corners[2])),
          glm::max(corners[0], glm::max(corners[1], corners[2]))};
}

inline Bounds bounds_of(const Circle& circle) {
  const Vec3 reach(circle.radius, circle.radius, 0);
  return {circle.center - reach, circle.center + reach};
}

}  // namespace limn
