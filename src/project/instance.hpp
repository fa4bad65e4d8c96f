#pragma once

#include <optional>

#include "geometry/affine.hpp"
#include "geometry/geometry.hpp"
#include "limn/style.hpp"

namespace limn {

/// The length of an arrowhead, in widths of its line. It is as wide as it is long.
inline constexpr double kBarb = 2.5;

/// How an instance is hatched, on the canvas.
struct Hatching {
  Index pen = kNoIndex;
  Vec3 origin{0};
  double spacing = 0;
  double degrees = 0;
};

/// A geometry in view space, with its style decided. Every shape but a disc becomes one or two of these.
struct Instance {
  const Geometry* geometry = nullptr;
  Affine to_view{};
  Index source = 0;

  Index surfaces = kNoIndex;  ///< The first of one for each part, or kNoIndex if the faces are not drawn.
  Index back = kNoIndex;      ///< The surface for their other side, if it differs.
  Shading shading = Shading::none;
  int bands = 0;
  Hatching hatching{};
  bool occludes = false;
  int mirror = 1;      ///< -1 if the transform mirrors.
  bool culls = false;  ///< The inner sides of closed shells are left out.

  Index pens = kNoIndex;  ///< For its segments; kNoIndex if it has no ink at all.
  Index edge_pen = kNoIndex;
  Index crease_pen = kNoIndex;
  Index fine_pen = kNoIndex;  ///< For the segments of fine parts.
  bool pen_per_part = false;
  bool hidden_lines = false;
  Arrow arrow = Arrow::none;
  Edges edges = Edges::none;
  float crease_flatness = 0;

  std::optional<Dots> dots{};  ///< Their diameter is in view space, and their alpha includes the opacity.
  Index dot_pen = kNoIndex;    ///< For their rims.
  bool only_marks = false;
  std::optional<float> own_dot_opacity{};  ///< If marks have the colours of their parts.
  std::optional<double> fade{};

  [[nodiscard]] std::size_t triangle_count() const {
    return surfaces != kNoIndex || has(edges, Edges::silhouette | Edges::all) ? geometry->triangles.size() : 0;
  }
  [[nodiscard]] std::size_t edge_count() const { return edges != Edges::none ? geometry->edges().size() : 0; }
  [[nodiscard]] std::size_t segment_count() const { return pens != kNoIndex ? geometry->segments.size() : 0; }
  [[nodiscard]] std::size_t arrow_count() const {
    return pens != kNoIndex && arrow != Arrow::none ? geometry->line_ends.size() / 2 : 0;
  }
  [[nodiscard]] std::size_t dot_count() const {
    if (!dots) return 0;
    return only_marks ? geometry->marks.size() : geometry->given_points;
  }
  [[nodiscard]] std::size_t point_count() const {
    return surfaces != kNoIndex || pens != kNoIndex ? geometry->points.size() : 0;
  }
};

inline double faded(std::optional<double> fade, double scale) { return fade ? std::min(1.0, *fade * scale) : 1; }

}  // namespace limn
