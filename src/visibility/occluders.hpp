#pragma once

#include "visibility/box_tree.hpp"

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

 private:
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
