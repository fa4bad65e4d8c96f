#include "visibility/occluders.hpp"

#include "base/parallel.hpp"

namespace limn {

void Occluders::build(const Drawing& drawing) {
  drawing_ = &drawing;
  make_room(boxes_, drawing.triangles.size() + drawing.circles.size() + drawing.ghosts.size());
  parallel_for(boxes_.size(), [&](std::size_t i) {
    const Triangle* triangle = triangle_at(i);
    boxes_[i] = box_around(drawing, triangle != nullptr ? bounds_of(drawing.corners_of(*triangle))
                                                        : bounds_of(drawing.circles[i - drawing.triangles.size()]));
  });
  tree_.build(boxes_);
}

}  // namespace limn
