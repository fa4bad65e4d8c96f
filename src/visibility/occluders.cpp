#include "visibility/occluders.hpp"

#include "base/parallel.hpp"

namespace limn {

void Occluders::build(const Drawing& drawing) {
  const std::size_t triangles = drawing.triangles.size();
  const std::size_t solid = triangles + drawing.circles.size();
  make_room(boxes_, solid + drawing.ghosts.size());
  parallel_for(boxes_.size(), [&](std::size_t i) {
    if (i >= triangles && i < solid) {
      boxes_[i] = box_around(drawing, bounds_of(drawing.circles[i - triangles]));
    } else {
      boxes_[i] = box_around(
          drawing, bounds_of(drawing.corners_of(i < solid ? drawing.triangles[i] : drawing.ghosts[i - solid])));
    }
  });
  tree_.build(boxes_);
}

}  // namespace limn
