#include "geometry/triangulate.hpp"

#include <GL/glu.h>

#include <deque>
#include <memory>
#include <ranges>

#include "base/fail.hpp"
#include "geometry/affine.hpp"

namespace limn {
namespace {

// Every corner turns the same way and a fan from the first point never turns back, which rules out stars.
bool is_convex(Ring ring, std::span<const Vec3> points, const Vec3& normal) {
  const auto turns_on = [&](std::size_t a, std::size_t b, std::size_t c) {
    const Vec3& corner = points[ring[a]];
    return glm::dot(glm::cross(points[ring[b]] - corner, points[ring[c]] - corner), normal) > 0;
  };
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (!turns_on(i, (i + 1) % ring.size(), (i + 2) % ring.size())) return false;
    if (i >= 2 && !turns_on(0, i - 1, i)) return false;
  }
  return true;
}

// GLU cannot be stopped once it has started, and a scribble of a few thousand corners would take it many minutes.
void require_few_crossings(std::span<const Ring> rings, std::span<const Vec3> points, const Vec3& normal) {
  constexpr std::size_t kMostCrossings = 500'000;
  const std::size_t corners = std::ranges::fold_left(rings | std::views::transform(&Ring::size), 0UZ, std::plus());
  if (corners * corners / 2 <= kMostCrossings) return;

  const Vec3 lean = glm::abs(normal);
  const int depth = lean.x > std::max(lean.y, lean.z) ? 0 : lean.y > lean.z ? 1 : 2;
  const auto flat = [&](Index i) { return Vec2(points[i][(depth + 1) % 3], points[i][(depth + 2) % 3]); };
  std::vector<std::array<Vec2, 2>> sides;
  Bounds bounds;
  Vec2 travel(0);
  for (const Ring ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const auto [from, to] = sides.emplace_back(std::array{flat(ring[i]), flat(ring[(i + 1) % ring.size()])});
      bounds.add({from, 0});
      travel += glm::abs(to - from);
    }
  }
  // The sweep goes the way in which it meets fewer sides at once.
  const int axis = travel.x * bounds.size().y < travel.y * bounds.size().x ? 0 : 1;
  for (auto& side : sides) std::ranges::sort(side, {}, [&](const Vec2& end) { return end[axis]; });
  std::ranges::sort(sides, {}, [&](const auto& side) { return side[0][axis]; });
  const auto parts = [](const auto& side, const auto& other) {
    return cross2(side[1] - side[0], other[0] - side[0]) * cross2(side[1] - side[0], other[1] - side[0]) < 0;
  };
  std::size_t crossings = 0;
  for (auto side = sides.begin(); side != sides.end(); ++side) {
    for (auto other = side + 1; other != sides.end() && (*other)[0][axis] <= (*side)[1][axis]; ++other)
      crossings += parts(*side, *other) && parts(*other, *side) ? 1 : 0;
    if (crossings > kMostCrossings)
      fail("a face with {} corners crosses itself more than {} times; simplify it", corners, kMostCrossings);
  }
}

// What GLU's callbacks fill in. They are called from C and must not throw.
struct Tessellation {
  struct Vertex {
    std::array<double, 3> flat;
    Vec3 point;
    Index index;
  };
  std::deque<Vertex> vertices;
  std::vector<Vertex*> corners;
  bool failed = false;

  static void on_corner(Vertex* vertex, Tessellation* self) noexcept { self->corners.push_back(vertex); }
  static void on_edge_flag(GLboolean /*boundary*/) noexcept {}
  static void on_error(GLenum /*code*/, Tessellation* self) noexcept { self->failed = true; }

  static void on_crossing(const double* /*flat*/, Vertex** around, const float* weights, Vertex** made,
                          Tessellation* self) noexcept {
    if (around[2] == nullptr) {  // Two points coincide.
      *made = around[0];
      return;
    }
    // The weights are floats: taking them from one of the points keeps the new one in the plane.
    Vec3 point = around[0]->point;
    for (int i = 1; i < 4; ++i) point += (around[i]->point - around[0]->point) * double{weights[i]};
    *made = &self->vertices.emplace_back(Vertex{{}, point, kNoIndex});
  }
};

void tessellate(std::span<const Ring> rings, const Vec3& normal, FillRule rule, std::vector<Vec3>& points,
                Buffer<Corners>& triangles) {
  const std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> tess(gluNewTess(), gluDeleteTess);
  if (!tess) throw std::bad_alloc();
  const auto on = [&](GLenum event, auto* callback) {
    gluTessCallback(tess.get(), event, reinterpret_cast<_GLUfuncptr>(callback));
  };
  on(GLU_TESS_VERTEX_DATA, Tessellation::on_corner);
  on(GLU_TESS_EDGE_FLAG, Tessellation::on_edge_flag);  // Its presence makes GLU give triangles, not fans or strips.
  on(GLU_TESS_COMBINE_DATA, Tessellation::on_crossing);
  on(GLU_TESS_ERROR_DATA, Tessellation::on_error);
  gluTessProperty(tess.get(), GLU_TESS_WINDING_RULE,
                  rule == FillRule::even_odd ? GLU_TESS_WINDING_ODD : GLU_TESS_WINDING_NONZERO);
  gluTessNormal(tess.get(), normal.x, normal.y, normal.z);

  Tessellation result;
  const Vec3 origin = points[rings[0][0]];
  gluTessBeginPolygon(tess.get(), &result);
  for (const Ring ring : rings) {
    gluTessBeginContour(tess.get());
    for (const Index index : ring) {
      const Vec3 local = points[index] - origin;
      auto& vertex =
          result.vertices.emplace_back(Tessellation::Vertex{{local.x, local.y, local.z}, points[index], index});
      gluTessVertex(tess.get(), vertex.flat.data(), &vertex);
    }
    gluTessEndContour(tess.get());
  }
  gluTessEndPolygon(tess.get());
  if (result.failed) fail("a face with {} corners cannot be divided into triangles", rings[0].size());

  for (Tessellation::Vertex* vertex : result.corners) {
    if (vertex->index != kNoIndex) continue;
    vertex->index = static_cast<Index>(points.size());
    points.push_back(vertex->point);
  }
  for (std::size_t i = 0; i + 2 < result.corners.size(); i += 3) {
    const Corners corners{result.corners[i]->index, result.corners[i + 1]->index, result.corners[i + 2]->index};
    if (are_distinct(corners)) triangles.push_back(corners);
  }
}

}  // namespace

// A ring that crosses itself may enclose no net area, so this sums the areas without their signs.
Vec3 normal_of(Ring ring, std::span<const Vec3> points) {
  Vec3 net(0);
  Vec3 gross(0);
  for (std::size_t i = 2; i < ring.size(); ++i) {
    const Vec3 area = glm::cross(points[ring[i - 1]] - points[ring[0]], points[ring[i]] - points[ring[0]]);
    net += area;
    gross += glm::dot(area, gross) < 0 ? -area : area;
  }
  if (glm::length(net) > 1e-3 * glm::length(gross)) return net;
  return gross;
}

void triangulate(std::span<const Ring> rings, const Vec3& normal, FillRule rule, std::vector<Vec3>& points,
                 Buffer<Corners>& triangles) {
  if (normal == Vec3(0)) return;
  const Ring outer = rings[0];
  for (const bool forward : {true, false}) {
    if (rings.size() > 1 || !is_convex(outer, points, forward ? normal : -normal)) continue;
    for (std::size_t i = 2; i < outer.size(); ++i)
      triangles.push_back({outer[0], outer[forward ? i - 1 : i], outer[forward ? i : i - 1]});
    return;
  }
  require_few_crossings(rings, points, normal);
  tessellate(rings, normal, rule, points, triangles);
}

}  // namespace limn
