#pragma once

#include "project/drawing.hpp"
#include "vector/convex.hpp"

namespace limn {

/// One coat of a colour or a texture.
struct Wash {
  Rgb color;
  float opacity;  ///< As in Surface.
  Index shader = kNoIndex;

  auto operator<=>(const Wash&) const = default;
};

/// How an item is painted. Items are numbered as in Occluders: triangles, then circles.
struct Paint : Wash {
  Index source;
  bool opaque;
  Index united = kNoIndex;  ///< Its surface, if that does not darken where it overlaps itself.

  [[nodiscard]] const Wash& wash() const { return *this; }
  [[nodiscard]] bool hides() const { return opaque; }

  /// Whether the two give the same in either order.
  [[nodiscard]] bool commutes_with(const Paint& other) const {
    return color == other.color && shader == kNoIndex && other.shader == kNoIndex;
  }
};

inline const Circle* circle_of(const Drawing& drawing, Index item) {
  return item >= drawing.triangles.size() ? &drawing.circles[item - drawing.triangles.size()] : nullptr;
}

inline Paint paint_of(const Drawing& drawing, Index item) {
  if (const Circle* circle = circle_of(drawing, item))
    return {{circle->color, circle->opacity}, circle->source, circle->hides()};
  const Triangle& triangle = drawing.triangles[item];
  const Surface& surface = drawing.surfaces[triangle.surface];
  return {{surface.shader == kNoIndex ? triangle.color : 0, surface.opacity, surface.shader},
          surface.source,
          surface.hides(),
          surface.unites ? triangle.surface : kNoIndex};
}

/// An item's.
struct Plane : DepthPlane {
  std::pair<Index, Index> order;  ///< Decides ties: the source, then the item.
};

/// Planes farther apart than this at that depth do not tie, however steep they are.
inline double widest_tie(const Drawing& drawing, double depth) {
  return tie_slack(drawing.depth_of_pixel(depth), std::numeric_limits<double>::max());
}

Plane plane_of(const Drawing& drawing, Index item);

/// The part of an item that is on the canvas or its bleed, with a circle as a fine polygon. It may be empty.
/// Returns the rectangle around it.
Rect outline_of(const Drawing& drawing, Index item, Convex& outline);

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

/// The same for shapes that are known to overlap.
Precedence precedence_in_overlap(const Drawing& drawing, const Plane& a, ConvexView of_a, const Plane& b,
                                 ConvexView of_b, Convex& scratch);

}  // namespace limn
