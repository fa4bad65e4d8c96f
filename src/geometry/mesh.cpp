#include "limn/mesh.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <numeric>

#include "base/first_equals.hpp"
#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/sample.hpp"
#include "geometry/triangulate.hpp"
#include "geometry/weld.hpp"

namespace limn {
namespace {

void check_indices(std::string_view what, std::span<const Index> indices, std::size_t points) {
  parallel_chunks(indices.size(), 1 << 16, [&](std::size_t, std::size_t begin, std::size_t end) {
    Index highest = 0;
    for (const Index index : indices.subspan(begin, end - begin)) highest = std::max(highest, index);
    if (highest < points) return;
    highest = std::ranges::max(indices);
    fail("a {} names point {}, but there are only {} points, numbered from 0", what, highest, points);
  });
}

void check_lists(std::string_view what, const IndexLists& lists, std::size_t shortest, std::size_t points) {
  check_indices(what, lists.indices, points);
  std::size_t start = 0;
  for (const std::size_t end : lists.ends) {
    if (end < start + shortest || end > lists.indices.size()) fail("a {} needs at least {} points", what, shortest);
    start = end;
  }
}

void check(const MeshData& data) {
  for (const Vec3& point : data.points) {
    if (!is_sane(point)) require_sane("a point's coordinate", point);
  }
  check_lists("face", data.faces, 3, data.points.size());
  check_lists("line", data.lines, 2, data.points.size());
  check_indices("mark", data.marks, data.points.size());
  if (data.unit) require_positive("a mesh's unit", *data.unit);
  if (!data.patches.empty() && data.patches.size() != data.faces.size())
    fail("a mesh with {} faces needs as many patch numbers, not {}", data.faces.size(), data.patches.size());
  const MeshPart last{
      .first_face = data.faces.size(), .first_line = data.lines.size(), .first_mark = data.marks.size()};
  for (std::size_t i = 0; i < data.parts.size(); ++i) {
    const MeshPart& next = i + 1 < data.parts.size() ? data.parts[i + 1] : last;
    const MeshPart& part = data.parts[i];
    if (part.first_face > next.first_face || part.first_line > next.first_line || part.first_mark > next.first_mark) {
      fail("part {} of the mesh starts after the next part, or after the last face, line or mark", i);
    }
  }
}

// Where CAD programs mean 0 they write their rounding error, which differs from face to face and would leave cracks.
void clear_noise(std::span<Vec3> points) {
  constexpr double kNoise = 1e-11;
  Vec3 reach(0);
  for_one_in(1 + points.size() / 1024, points.size(),
             [&](std::size_t i) { reach = glm::max(reach, glm::abs(points[i])); });
  parallel_for(points.size(), [&, least = reach * kNoise](std::size_t i) {
    for (int axis = 0; axis < 3; ++axis) {
      if (std::abs(points[i][axis]) < least[axis]) points[i][axis] = 0;
    }
  });
}

void weld(MeshData& data) {
  clear_noise(data.points);
  Buffer<Index> welded = first_equals<PointHash>(data.points.size(), [&](Index i) { return data.points[i]; });
  const Buffer<Index> kept = number_in_order(welded);
  if (kept.size() == data.points.size()) return;
  for (std::size_t i = 0; i < kept.size(); ++i) data.points[i] = data.points[kept[i]];
  data.points.resize(kept.size());
  for (std::vector<Index>* indices : {&data.faces.indices, &data.lines.indices, &data.marks}) {
    parallel_for(indices->size(), [&](std::size_t i) { (*indices)[i] = welded[(*indices)[i]]; });
  }
}

void add_face(Ring ring, Index face, Elements& mesh) {
  if (ring.size() > 3) {
    triangulate({&ring, 1}, normal_of(ring, mesh.points), FillRule::even_odd, mesh.points, mesh.triangles);
  } else if (const Corners corners{ring[0], ring[1], ring[2]}; are_distinct(corners)) {
    mesh.triangles.push_back(corners);
  }
  if (face != kNoIndex) mesh.face_of.resize(mesh.triangles.size(), face);
}

// Copies faces that are all triangles. False if one has collapsed, and so the rest would have to move.
bool copy_triangles(std::span<const Index> indices, Buffer<Corners>& triangles) {
  std::atomic<bool> whole = true;
  triangles.resize(indices.size() / 3);
  parallel_for(triangles.size(), [&](std::size_t t) {
    triangles[t] = {indices[3 * t], indices[3 * t + 1], indices[3 * t + 2]};
    if (!are_distinct(triangles[t])) whole = false;
  });
  if (!whole) triangles.clear();
  return whole;
}

}  // namespace

Elements elements_of(MeshData data) {
  check(data);
  if (!data.faces.empty()) weld(data);
  Elements mesh{.points = std::move(data.points), .marks = std::move(data.marks), .parts = std::move(data.parts)};
  mesh.given_points = mesh.points.size();
  mesh.unit = data.unit;
  mesh.up = data.up;
  if (data.up != Up::minus_y)
    parallel_for(mesh.points.size(), [&](std::size_t i) { mesh.points[i] = upright(mesh.points[i], data.up); });
  if (data.faces.empty() && data.lines.empty() && mesh.marks.empty()) {
    mesh.marks.resize(mesh.points.size());
    std::ranges::iota(mesh.marks, 0);
  }
  if (mesh.parts.empty() || mesh.parts[0].first_face + mesh.parts[0].first_line + mesh.parts[0].first_mark > 0)
    mesh.parts.emplace(mesh.parts.begin());

  const bool only_triangles = data.faces.indices.size() == 3 * data.faces.size();
  mesh.triangles.reserve(data.faces.indices.size() - 2 * data.faces.size());
  const bool is_copied = only_triangles && data.patches.empty() && copy_triangles(data.faces.indices, mesh.triangles);
  mesh.runs.clear();
  for (std::size_t part = 0; part < mesh.parts.size(); ++part) {
    const bool is_last = part + 1 == mesh.parts.size();
    const std::size_t end_face = is_last ? data.faces.size() : mesh.parts[part + 1].first_face;
    const std::size_t end_line = is_last ? data.lines.size() : mesh.parts[part + 1].first_line;
    mesh.runs.push_back({is_copied ? mesh.parts[part].first_face : mesh.triangles.size(), mesh.segments.size()});
    for (std::size_t face = mesh.parts[part].first_face; face < end_face && !is_copied; ++face) {
      add_face(data.faces[face], only_triangles ? kNoIndex : face, mesh);
      if (!data.patches.empty()) mesh.patch_of.resize(mesh.triangles.size(), data.patches[face]);
    }
    for (std::size_t line = mesh.parts[part].first_line; line < end_line; ++line) {
      const Ring stops = data.lines[line];
      mesh.line_ends.insert(mesh.line_ends.end(),
                            {Index(mesh.segments.size()), Index(mesh.segments.size() + stops.size() - 1)});
      for (std::size_t i = 1; i < stops.size(); ++i) mesh.segments.push_back({stops[i - 1], stops[i]});
    }
  }
  return mesh;
}

Mesh::Mesh(MeshData data) : geometry_(std::make_shared<Geometry>(elements_of(std::move(data)))) {}

std::span<const Vec3> Mesh::points() const { return std::span(geometry_->points).first(geometry_->given_points); }
std::size_t Mesh::triangle_count() const { return geometry_->triangles.size(); }
std::size_t Mesh::segment_count() const { return geometry_->segments.size(); }
std::span<const MeshPart> Mesh::parts() const { return geometry_->parts; }
const Bounds& Mesh::bounds() const { return geometry_->bounds(); }
Up Mesh::up() const { return geometry_->up; }
std::optional<double> Mesh::unit() const { return geometry_->unit; }
std::size_t Mesh::open_edge_count() const { return std::ranges::count_if(geometry_->edges(), &Edge::open); }

Bounds Mesh::own_bounds() const {
  if (bounds().empty()) return {};
  Bounds own;
  // Turning upright is a quarter or a half turn, so three more undo it.
  for (const Vec3& corner : {bounds().low, bounds().high}) own.add(upright(upright(upright(corner, up()), up()), up()));
  return own;
}

}  // namespace limn
