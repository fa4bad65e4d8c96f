#include "vector/convex.hpp"

namespace limn {
namespace {

// Polygons that overlap by less than this many pixels only touch.
constexpr double kGrazing = 2e-5;

// A corner that is within one side is mostly within the next too, so the search for one goes on from there.
inline bool has_parting_side(ConvexView polygon, ConvexView other) {
  Vec2 from = polygon.back();
  std::size_t within = 0;
  for (const Vec2& to : polygon) {
    const Vec2 side = to - from;
    const double least = kGrazing * (std::abs(side.x) + std::abs(side.y));
    if (other.size() <= 4) {
      // So few are quicker without branches.
      double deepest = 0;
      for (const Vec2& corner : other) deepest = std::max(deepest, cross2(side, corner - from));
      if (deepest < least) return true;
    } else {
      for (const std::size_t first = within; cross2(side, other[within] - from) < least;) {
        within = within + 1 < other.size() ? within + 1 : 0;
        if (within == first) return true;
      }
    }
    from = to;
  }
  return false;
}

}  // namespace

double area_of(ConvexView outline) {
  double twice = 0;
  for (std::size_t i = 2; i < outline.size(); ++i)
    twice += cross2(outline[i - 1] - outline[0], outline[i] - outline[0]);
  return twice / 2;
}

void clip(Convex& polygon, const HalfPlane& half) {
  if (polygon.empty()) return;
  const auto [least, most] = range_over(polygon, half);
  if (most <= kOnLine) return polygon.clear();
  if (least >= -kOnLine) return;
  // The result is built after the corners, which are then erased.
  const std::size_t count = polygon.size();
  polygon.resize(5 * count);
  const std::size_t kept = halves_of({polygon.data(), count}, half, &polygon[count], &polygon[3 * count]).within.size();
  std::copy_n(&polygon[count], kept, polygon.begin());
  polygon.resize(kept);
}

// Cut in the order of a curved outline, what is outside it would fall into long slivers, which all later outlines would
// cut again. From coarse to fine, it falls into a few stout pieces and many tiny ones.
void add_sides(ConvexView polygon, const Rect& within, Buffer<HalfPlane>& sides) {
  const auto add = [&](std::size_t i) {
    const Vec2& from = polygon[(i == 0 ? polygon.size() : i) - 1];
    const Vec2& to = polygon[i];
    // A shorter side has no direction to speak of.
    if (std::abs(to.x - from.x) + std::abs(to.y - from.y) <= kOnLine) return;
    const Vec2 outermost(from.y > to.y ? within.low.x : within.high.x, to.x > from.x ? within.low.y : within.high.y);
    if (cross2(to - from, outermost - from) < 0) sides.push_back(HalfPlane::inside_of(from, to));
  };
  const std::size_t coarsest = std::bit_ceil(polygon.size() / 5 + 1);
  for (std::size_t i = 0; i < polygon.size(); i += coarsest) add(i);
  for (std::size_t step = coarsest; step > 1; step /= 2) {
    for (std::size_t i = step / 2; i < polygon.size(); i += step) add(i);
  }
}

bool overlap(ConvexView a, ConvexView b) { return !has_parting_side(a, b) && !has_parting_side(b, a); }

}  // namespace limn
