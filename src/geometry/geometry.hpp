#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/buffer.hpp"
#include "base/lazy.hpp"
#include "limn/mesh.hpp"

namespace limn {

using Index = std::uint32_t;
using Corners = std::array<Index, 3>;
using Ends = std::array<Index, 2>;
inline constexpr Index kNoIndex = ~Index{0};

constexpr bool are_distinct(const Corners& c) { return c[0] != c[1] && c[1] != c[2] && c[2] != c[0]; }

/// The triangles of a scan are in no order, so a loop over them mostly waits for memory unless it asks this far ahead.
inline constexpr Index kLookAhead = 16;

inline void expect_points(const Vec3* points, const Corners& corners) {
  for (const Index corner : corners) __builtin_prefetch(points + corner);
}

/// A mesh reduced to triangles and segments.
struct Elements {
  /// Where a MeshPart starts.
  struct Run {
    std::size_t first_triangle = 0;
    std::size_t first_segment = 0;
  };

  std::vector<Vec3> points{};
  std::size_t given_points = 0;  ///< The rest were added where a face crosses itself, and get no dots.
  Buffer<Corners> triangles{};
  std::vector<Index> face_of{};   ///< The polygon that each triangle is from; empty if each is its own.
  std::vector<Index> patch_of{};  ///< Empty, or each triangle's smooth surface; kNoIndex if it has none.
  std::vector<Ends> segments{};
  std::vector<Index> line_ends{};  ///< Where the segments of each open line start and end, in pairs.
  std::vector<Index> marks{};
  std::vector<MeshPart> parts{{}};  ///< At least one.
  std::vector<Run> runs{{}};        ///< One for each part.
  std::optional<double> unit{};
  Up up = Up::minus_y;  ///< The points have been turned already.

  /// The corners of a triangle that a loop will soon come to.
  [[nodiscard]] const Corners& after(std::size_t triangle) const {
    return triangles[std::min(triangle + kLookAhead, triangles.size() - 1)];
  }
};

/// From a model's own axes to limn's.
inline Vec3 upright(const Vec3& p, Up up) {
  if (up == Up::minus_y) return p;
  return up == Up::y ? Vec3(p.x, -p.y, -p.z) : Vec3(p.x, -p.z, p.y);
}

/// Checks, welds and triangulates.
Elements elements_of(MeshData data);

/// A side of one or more triangles.
struct Edge {
  Ends ends;
  std::array<Index, 2> triangles;  ///< The second is kNoIndex unless there are exactly two.
  float flatness;                  ///< The cosine of the angle between the faces.
  bool opposed;                    ///< The two wind opposite ways.
  bool diagonal;                   ///< It only divides a polygon or a patch into triangles.
  bool open;                       ///< There is one triangle.
  bool sharp;                      ///< It borders a patch, and so is a crease at any angle.
};

/// The parts of a mesh that are closed, or nearly. Seen from outside, their inner sides show only through the holes.
struct Shells {
  /// For each of their triangles, 1 if its normal points out and -1 if in. For any other triangle, 0.
  Buffer<std::int8_t> outward;
  std::vector<Bounds> holes{};
};

/// A mesh, with what does not depend on the view. Each derived table is made on first use.
class Geometry : public Elements {
 public:
  explicit Geometry(Elements elements);

  [[nodiscard]] const Bounds& bounds() const { return bounds_; }

  /// For each triangle, the unit normal of its polygon by the right-hand rule; zero if that has no area.
  [[nodiscard]] const Buffer<glm::vec3>& normals() const;

  /// The normals at each triangle's corners if the surface were smooth but for its sharp edges, of any length.
  [[nodiscard]] const Buffer<std::array<glm::vec3, 3>>& corner_normals() const;

  [[nodiscard]] const Buffer<Edge>& edges() const;

  [[nodiscard]] const Shells& shells() const;

  /// The pairs of triangles that cut through each other. The search needs an index, which `find` brings.
  template <class Find>
  [[nodiscard]] const Buffer<Ends>& crossings(const Find& find) const {
    return crossings_.get([&] { return find(*this); });
  }

 private:
  Bounds bounds_;
  Lazy<Buffer<glm::vec3>> normals_;
  Lazy<Buffer<std::array<glm::vec3, 3>>> corner_normals_;
  Lazy<Buffer<Edge>> edges_;
  Lazy<Shells> shells_;
  Lazy<Buffer<Ends>> crossings_;
};

}  // namespace limn
