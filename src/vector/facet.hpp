#pragma once

#include "project/drawing.hpp"
#include "vector/convex.hpp"

namespace limn {

/// How an item is painted. Items are numbered as in Occluders: triangles, then circles.
struct Paint {
  Rgb color;
  float opacity;  ///< As in Surface.
  Index source;

  [[nodiscard]] bool hides() const { return opacity == 0 || opacity == 1; }
};

inline const Circle* circle_of(const Drawing& drawing, Index item) {
  return item >= drawing.triangles.size() ? &drawing.circles[item - drawing.triangles.size()] : nullptr;
}

inline Paint paint_of(const Drawing& drawing, Index item) {
  if (const Circle* circle = circle_of(drawing, item)) return {circle->color, circle->opacity, circle->source};
  const Triangle& triangle = drawing.triangles[item];
  const Surface& surface = drawing.surfaces[triangle.surface];
  return {triangle.color, surface.opacity, surface.source};
}

/// An item's depth at each place on the canvas.
struct Plane {
  Vec3 anchor;
  Vec2 slope;
  std::pair<Index, Index> order;  ///< Decides ties: the source, then the item.

  [[nodiscard]] double depth_at(const Vec2& point) const { return anchor.z + glm::dot(slope, point - Vec2(anchor)); }
};

Plane plane_of(const Drawing& drawing, Index item);

/// The part of an item that is on the canvas or its bleed, with a circle as a fine polygon. It may be empty.
void outline_of(const Drawing& drawing, Index item, Convex& outline);

/// Where one plane is in front of another, within some polygon.
struct Precedence {
  enum class Extent { apart, nowhere, partly, everywhere };

  Extent extent;
  HalfPlane where{};  ///< If partly.

  [[nodiscard]] bool somewhere_ahead() const { return extent == Extent::partly || extent == Extent::everywhere; }
  [[nodiscard]] bool somewhere_behind() const { return extent == Extent::partly || extent == Extent::nowhere; }
};

Precedence precedence(const Drawing& drawing, const Plane& a, const Plane& b, ConvexView within);

/// The same for two shapes, within their overlap. It is `apart` if they have none.
Precedence precedence(const Drawing& drawing, const Plane& a, ConvexView of_a, const Plane& b, ConvexView of_b,
                      Convex& scratch);

}  // namespace limn
