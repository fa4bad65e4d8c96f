#include "visibility/occluders.hpp"

#include "base/parallel.hpp"

namespace limn {

void Occluders::build(const Drawing& drawing) {
  const std::size_t triangles = drawing.triangles.size();
  make_room(boxes_, triangles + drawing.circles.size());
  parallel_for(boxes_.size(), [&](std::size_t i) {
    boxes_[i] = box_around(drawing, i < triangles ? bounds_of(drawing.corners_of(drawing.triangles[i]))
                                                  : bounds_of(drawing.circles[i - triangles]));
  });
  tree_.build(boxes_);
}

}  // namespace limn
