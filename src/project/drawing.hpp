// The narrow waist: what every shape lowers to, and all that a back end sees.
#pragma once

#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <string_view>
#include <vector>

#include "geometry/geometry.hpp"
#include "geometry/texture.hpp"
#include "limn/page.hpp"
#include "project/depth_plane.hpp"

namespace limn {

/// Red in the lowest byte, then green and blue.
using Rgb = std::uint32_t;

constexpr Rgb pack_rgb(unsigned red, unsigned green, unsigned blue) { return red | green << 8 | blue << 16; }
constexpr Rgb rgb_of(const Color& color) { return pack_rgb(color.red, color.green, color.blue); }
inline glm::vec3 channels_of(Rgb rgb) { return {rgb & 255, rgb >> 8 & 255, rgb >> 16 & 255}; }
inline Rgb rounded_rgb(const glm::vec3& channels) {
  const glm::ivec3 bytes(channels + 0.5F);
  return pack_rgb(bytes.r, bytes.g, bytes.b);
}

/// The most levels by which a channel differs.
inline int levels_between(Rgb a, Rgb b) {
  const auto apart = [&](int shift) {
    return std::abs(static_cast<int>(a >> shift & 255) - static_cast<int>(b >> shift & 255));
  };
  return std::max(apart(0), std::max(apart(8), apart(16)));
}

/// Things closer than this many pixels count as touching. It is far below what shows, and above the rounding in
/// models that are stored as floats or as six digits.
inline constexpr double kTouching = 1e-3;

/// A triangle thinner than this many pixels is edge-on and left out. Its depth would be mostly rounding error.
inline constexpr double kEdgeOn = 1e-4;

/// How far apart in depth two faces may be and still lie in one plane, given the depth of a pixel and their slope.
inline double tie_slack(double pixel, double slope) {
  constexpr double kSteepest = 100;
  return kTouching * (pixel + std::min(slope, kSteepest * pixel));
}

/// Vector fills run on this many pixels past the canvas, so that their seams stay hidden right up to its edge.
inline constexpr double kBleed = 6;

/// One copy of a scene's object. Where depths tie, the one with the higher number shows.
struct Source {
  std::string_view name;
  Index group;
};

/// A texture as it lies on the canvas.
struct Shader {
  std::shared_ptr<const Texture> texture;
  glm::dmat3 from_canvas;  ///< Projective, from (x, y, 1).
  float gain = 1;          ///< Light and fog turn each colour into gain * colour + lift.
  glm::vec3 lift{0};

  [[nodiscard]] glm::vec3 toned(const glm::vec3& color) const { return color * gain + lift; }

  /// The straight colour of a premultiplied texel.
  [[nodiscard]] glm::vec3 color_of(const glm::vec4& texel) const {
    return toned(glm::min(glm::vec3(texel) * (255 / std::max(texel.a, 1.0F)), 255.0F));
  }

  [[nodiscard]] Vec2 place_of(const Vec2& point) const {
    const Vec3 place = from_canvas * Vec3(point, 1);
    return Vec2(place) / place.z;
  }

  /// How the place changes with a step along x, and along y.
  [[nodiscard]] glm::dmat2 slopes_at(const Vec2& point) const {
    const Vec3 place = from_canvas * Vec3(point, 1);
    const auto slope = [&](const Vec3& step) { return (Vec2(step) - Vec2(place) * (step.z / place.z)) / place.z; };
    return {slope(from_canvas[0]), slope(from_canvas[1])};
  }

  /// The texture's level whose pixels are about as large there as the canvas's.
  [[nodiscard]] std::size_t level_at(const Vec2& point) const {
    const glm::dmat2 slopes = slopes_at(point);
    const Vec2 size(texture->levels()[0].width, texture->levels()[0].height);
    const double span = std::max(glm::length(slopes[0] * size), glm::length(slopes[1] * size));
    return span > 2 ? std::min<std::size_t>(std::ilogb(std::min(span, 1e9)), texture->levels().size() - 1) : 0;
  }
};

using Ellipse = Page::Ellipse;

/// What a run of triangles has in common.
struct Surface {
  Index source;
  Rgb color;                 ///< Before shading.
  float opacity;             ///< 0 for a face with no fill that still hides what is behind it.
  Index pen = kNoIndex;      ///< For the lines where it cuts through other faces.
  Index shader = kNoIndex;   ///< In place of the colour.
  Index ellipse = kNoIndex;  ///< The true outline of a ball of one colour.
  bool patchy = false;       ///< Its texture lets something through.
  bool unites = false;       ///< It does not darken where it overlaps itself.
  bool is_figure = false;    ///< It is a region of a flat shape, so its faces do not overlap if they lie in one plane.
  bool is_label = false;     ///< It is flat text, of one colour.
  std::string_view part{};

  [[nodiscard]] bool unseen() const { return opacity == 0; }
  [[nodiscard]] bool hides() const { return opacity == 0 || (opacity == 1 && !patchy); }
};

/// Fog thickens in steps, so that every face and line still has one colour between two of them.
struct Haze {
  glm::vec3 color{0};
  std::vector<double> depths;  ///< Where each step is; none without fog.

  [[nodiscard]] float thickness(std::size_t steps) const {
    return steps > 0 ? static_cast<float>(steps) / static_cast<float>(depths.size()) : 0;
  }
  [[nodiscard]] Rgb over(Rgb rgb, std::size_t steps) const {
    return rounded_rgb(glm::mix(channels_of(rgb), color, thickness(steps)));
  }
};

struct Triangle {
  Corners corners;  ///< Clockwise on the canvas.
  Rgb color;
  Index surface;
};

/// Triangles in a row, of one paint and in one plane, that make a convex polygon. The first stands for them all.
struct Facet {
  Index first;
  std::vector<Vec2> outline;
  Bounds bounds;
};

/// A disc or a dot: round on the canvas, and at one depth.
struct Circle {
  Vec3 center;
  double radius;
  Rgb color;
  float opacity;  ///< As in Surface.
  Index source;
  Index rim;  ///< For a dot in a plot, the pen that draws it; else kNoIndex.

  [[nodiscard]] bool unseen() const { return opacity == 0; }
  [[nodiscard]] bool hides() const { return opacity == 0 || opacity == 1; }
};

/// One object's ink of one paint. It does not darken where it meets itself.
struct Pen {
  Index source;
  Rgb color;
  float opacity;
  float width;
  glm::vec2 dash{0};          ///< As in Dash.
  Index hidden = kNoIndex;    ///< The pen for the hidden parts of its lines, if they are drawn.
  bool draws_hidden = false;  ///< It is such a pen.
  Index body = kNoIndex;  ///< The surface of a solid stroke, which has no segments; its sizes are then in view space.
  Index head = kNoIndex;  ///< The pen for its arrowheads.
  float barb = 0;         ///< For such a pen, their length. It draws only those, at the ends of its segments.
  bool flush_lines = true;
  bool round = false;  ///< Its segments are the rim of a disc.

  [[nodiscard]] bool dashed() const { return dash[1] > 0; }
};

struct Segment {
  Ends ends;
  Index pen;
};

/// A mesh that gets ink where it cuts through itself, which does not depend on the view.
struct InkedMesh {
  const Geometry* geometry;
  Index first_point;  ///< Its points follow in their own order.
  Index surface;      ///< Any of its surfaces.
  int culled;         ///< Faces are left out whose facing times Shells::outward is this; 0 for none.
};

/// One frame in canvas space, cut at the near plane. A point's x and y are pixels of the output. Its z is a depth
/// that grows away from the eye and is linear across a flat face: -focal_length * s in perspective, else pixels.
struct Drawing {
  Size size;
  Color background;
  double focal_length = 0;  ///< In pixels; 0 without perspective.
  double margin = 0;        ///< How far off the canvas ink can be and still reach it; at least kBleed.

  Buffer<Vec3> points;
  Index mesh_points = 0;       ///< Triangles that start at one of the later points are a fan of a flat, convex polygon.
  Buffer<Triangle> triangles;  ///< In the scene's order, but for solid strokes.
  Buffer<Triangle> ghosts;     ///< Faces that neither show nor hide, but get ink where they cut through others.
  Buffer<Circle> circles;
  Buffer<Segment> segments;
  Buffer<Facet> facets;    ///< Only for vector fills.
  Buffer<Index> facet_of;  ///< For each triangle, or kNoIndex; empty if there are no facets.

  std::vector<Source> sources;
  std::vector<Surface> surfaces;
  std::vector<Pen> pens;
  std::vector<Shader> shaders;
  std::vector<Ellipse> ellipses;
  std::vector<InkedMesh> inked_meshes;
  Haze haze;  ///< Already in the fills. Ink gets it as it is traced.

  /// The change of depth that is as long as a pixel is wide, at that depth.
  [[nodiscard]] double depth_of_pixel(double depth) const { return focal_length > 0 ? -depth / focal_length : 1; }

  /// Whether there is nothing to fill, as in line art.
  [[nodiscard]] bool only_hides() const { return circles.empty() && std::ranges::all_of(surfaces, &Surface::unseen); }

  [[nodiscard]] Vec2 extent() const { return {size.width, size.height}; }

  [[nodiscard]] std::array<Vec3, 3> corners_of(const Triangle& triangle) const {
    return {points[triangle.corners[0]], points[triangle.corners[1]], points[triangle.corners[2]]};
  }

  /// Null for a triangle that stands alone, and for any item that is not a triangle.
  [[nodiscard]] const Facet* facet_at(Index item) const {
    return item < facet_of.size() && facet_of[item] != kNoIndex ? &facets[facet_of[item]] : nullptr;
  }

  /// The corners of the quadrilateral that two triangles make, if they are neighbours in one fan.
  [[nodiscard]] std::optional<std::array<Index, 4>> joined(const Triangle& first, const Triangle& second) const {
    const Corners& a = first.corners;
    const Corners& b = second.corners;
    if (a[0] < mesh_points || a[0] != b[0] || first.color != second.color) return {};
    if (a[2] == b[1]) return {{a[0], a[1], a[2], b[2]}};
    if (a[1] == b[2]) return {{b[0], b[1], b[2], a[2]}};
    return {};
  }
};

}  // namespace limn
