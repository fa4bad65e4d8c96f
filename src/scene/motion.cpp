#include "scene/motion.hpp"

namespace limn {
namespace {

Vec3 offset_on(const Orbit& orbit, double degrees) {
  const Vec2 turn = orbit.radius * direction(degrees);
  if (orbit.axis == Axis::x) return {0, turn.x, turn.y};
  if (orbit.axis == Axis::y) return {turn.x, 0, -turn.y};
  return {turn.x, turn.y, 0};
}

double bounced(const Bounce& bounce, double start, double time) {
  // In lengths of the way, 0 at `from` and 1 at `to`. What starts outside first travels straight in.
  const double way = bounce.to - bounce.from;
  const double first = (start - bounce.from) / way;
  const double travelled = (first > 1 ? 2 - first : first) + bounce.speed * time / std::abs(way);
  if (first > 1 && travelled < 1) return bounce.from + way * (2 - travelled);
  if (first < 0 && travelled < 0) return bounce.from + way * travelled;
  return bounce.from + way * std::abs(std::remainder(travelled, 2));
}

}  // namespace

bool moves(const Placement& placement) {
  return placement.spin != Vec3(0) || (placement.orbit && placement.orbit->speed != 0) ||
         (placement.bounce && placement.bounce->speed != 0);
}

Affine transform_at(const Placement& placement, double along, double time) {
  Affine transform{rotation(placement.rotate + placement.spin * time), placement.position};
  for (int axis = 0; axis < 3; ++axis) transform.linear[axis] *= placement.scale[axis];
  if (const auto& bounce = placement.bounce) {
    double& coordinate = transform.offset[static_cast<int>(bounce->axis)];
    coordinate = bounced(*bounce, coordinate, time);
  }
  if (const auto& orbit = placement.orbit) {
    transform.offset += offset_on(*orbit, orbit->phase + orbit->speed * time + 360 * along);
  }
  return transform;
}

}  // namespace limn
