#include "vector/facet.hpp"

namespace limn {
namespace {

constexpr double kSag = 0.02;  // Pixels between a side and the true circle.

void add_rim(const Circle& circle, const Vec2& canvas, Convex& outline) {
  const Vec2 center = circle.center;
  const double step = std::min(std::sqrt(8 * kSag / circle.radius), std::numbers::pi / 4);
  // Of a huge circle, only the arc that faces the canvas can cross it.
  const Vec2 toward = canvas / 2.0 - center;
  const bool is_huge = circle.radius > 4 * glm::length(canvas) && glm::length(toward) > 2 * glm::length(canvas);
  const double half_arc = is_huge ? std::asin(glm::length(canvas) / glm::length(toward)) : std::numbers::pi;
  const double first = is_huge ? std::atan2(toward.y, toward.x) - half_arc : 0;
  const int sides = static_cast<int>(std::min(std::ceil(2 * half_arc / step), 4096.0));
  const Vec2 turn(std::cos(2 * half_arc / sides), std::sin(2 * half_arc / sides));
  Vec2 spoke = circle.radius * Vec2(std::cos(first), std::sin(first));
  for (int i = 0; i < sides; ++i) {
    outline.push_back(center + spoke);
    spoke = {spoke.x * turn.x - spoke.y * turn.y, spoke.x * turn.y + spoke.y * turn.x};
  }
  if (is_huge) outline.insert(outline.end(), {center + spoke, center});
}

}  // namespace

Plane plane_of(const Drawing& drawing, Index item) {
  if (const Circle* circle = circle_of(drawing, item)) return {{circle->center, Vec2(0)}, {circle->source, item}};
  const Triangle& triangle = drawing.triangles[item];
  return {DepthPlane::through(drawing.corners_of(triangle)), {drawing.surfaces[triangle.surface].source, item}};
}

Rect outline_of(const Drawing& drawing, Index item, Convex& outline) {
  const Vec2 canvas = drawing.extent();
  Rect rect;
  if (const Circle* circle = circle_of(drawing, item)) {
    outline.clear();
    add_rim(*circle, canvas, outline);
    rect = rect_around(outline);
  } else if (const Facet* facet = drawing.facet_at(item)) {
    outline.assign_range(facet->outline);
    rect = {facet->bounds.low, facet->bounds.high};
  } else {
    outline.resize(3);
    for (int i = 0; i < 3; ++i) outline[i] = drawing.points[drawing.triangles[item].corners[i]];
    rect = rect_around({outline.data(), 3});
  }
  const Vec2 low(-kBleed);
  const Vec2 high = canvas + kBleed;
  if (rect.low.x >= low.x && rect.low.y >= low.y && rect.high.x <= high.x && rect.high.y <= high.y) return rect;
  for (const HalfPlane& half : {HalfPlane{low, {1, 0}}, {low, {0, 1}}, {high, {-1, 0}}, {high, {0, -1}}})
    clip(outline, half);
  return outline.empty() ? rect : rect_around(outline);
}

// Deciding for the whole polygon, and not point by point, keeps the slack from leaving slivers along shared edges.
Precedence precedence(const Drawing& drawing, const Plane& a, const Plane& b, ConvexView within) {
  const double pixel = std::abs(drawing.depth_of_pixel(std::min(a.depth_at(within[0]), b.depth_at(within[0]))));
  const double slack = tie_slack(pixel, std::min(a.steepness(), b.steepness()));
  bool ahead = false;
  bool behind = false;
  for (const Vec2& corner : within) {
    const double lead = b.depth_at(corner) - a.depth_at(corner);
    ahead |= lead > slack;
    behind |= lead < -slack;
  }
  using enum Precedence::Extent;
  if (!ahead || !behind) return {(ahead == behind ? a.order > b.order : ahead) ? everywhere : nowhere};
  const Vec2 gradient = b.slope - a.slope;
  const double lead = b.depth_at(within[0]) - a.depth_at(within[0]);
  return {partly, HalfPlane::with_gradient(within[0] - gradient * (lead / glm::dot(gradient, gradient)), gradient)};
}

Precedence precedence(const Drawing& drawing, const Plane& a, ConvexView of_a, const Plane& b, ConvexView of_b,
                      Convex& scratch) {
  if (of_a.empty() || of_b.empty() || !overlap(of_a, of_b)) return {Precedence::Extent::apart};
  return precedence_in_overlap(drawing, a, of_a, b, of_b, scratch);
}

Precedence precedence_in_overlap(const Drawing& drawing, const Plane& a, ConvexView of_a, const Plane& b,
                                 ConvexView of_b, Convex& scratch) {
  // What holds over all of either shape holds over their overlap, unless it is a tie.
  const auto leads = [&](ConvexView outline) {
    std::pair range(std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity());
    for (const Vec2& corner : outline) {
      const double lead = b.depth_at(corner) - a.depth_at(corner);
      range = {std::min(range.first, lead), std::max(range.second, lead)};
    }
    return range;
  };
  const double sure = widest_tie(drawing, std::min(a.anchor.z, b.anchor.z));
  for (const ConvexView outline : {of_a, of_b}) {
    const auto [least, most] = leads(outline);
    if (least > sure) return Precedence{Precedence::Extent::everywhere};
    if (most < -sure) return Precedence{Precedence::Extent::nowhere};
  }
  scratch.assign_range(of_a);
  for (std::size_t i = 0; i < of_b.size(); ++i) {
    const Vec2& from = of_b[i == 0 ? of_b.size() - 1 : i - 1];
    if (glm::distance(from, of_b[i]) > kOnLine) clip(scratch, HalfPlane::inside_of(from, of_b[i]));
  }
  return scratch.empty() ? Precedence{Precedence::Extent::apart} : precedence(drawing, a, b, scratch);
}

}  // namespace limn
