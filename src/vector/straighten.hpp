#pragma once

#include <vector>

#include "geometry/affine.hpp"

namespace limn {

/// Follows a polyline from a corner, and says for how long one straight line can stand in for it. The directions
/// that would do narrow with each point (Zhao and Saalfeld, 1997), so the error cannot build up.
class Straightener {
 public:
  Straightener(const Vec2& start, double tolerance) : start_(start), tolerance_(tolerance) {}

  /// Whether a line to this point passes within the tolerance of all the points before it.
  bool reaches(const Vec2& point) {
    const Vec2 ray = point - start_;
    const double length = glm::length(ray);
    if (length < farthest_ - tolerance_ || cross2(left_, ray) < 0 || cross2(ray, right_) < 0) return false;
    farthest_ = std::max(farthest_, length);
    if (length <= tolerance_) return true;
    const Vec2 aside = Vec2(-ray.y, ray.x) * (tolerance_ / length);
    if (cross2(left_, ray - aside) >= 0) left_ = ray - aside;
    if (cross2(ray + aside, right_) >= 0) right_ = ray + aside;
    return true;
  }

 private:
  Vec2 start_;
  double tolerance_;
  double farthest_ = 0;
  Vec2 left_{0};
  Vec2 right_{0};
};

/// Removes the items that lie on a straight line between others. The first and last stay, and so does any for which
/// must_stay(previous, item).
template <class Item, class PointOf, class MustStay>
void straighten(std::vector<Item>& items, double tolerance, const PointOf& point_of, const MustStay& must_stay) {
  if (items.size() < 3) return;
  std::size_t kept = 1;
  Straightener line(point_of(items[0]), tolerance);
  line.reaches(point_of(items[1]));
  for (std::size_t i = 1; i + 1 < items.size(); ++i) {
    if (!must_stay(items[kept - 1], items[i]) && line.reaches(point_of(items[i + 1]))) continue;
    items[kept++] = items[i];
    line = Straightener(point_of(items[i]), tolerance);
    line.reaches(point_of(items[i + 1]));
  }
  items[kept++] = items.back();
  items.resize(kept);
}

}  // namespace limn
