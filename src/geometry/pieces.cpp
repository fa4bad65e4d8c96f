#include "geometry/pieces.hpp"

#include <glm/geometric.hpp>
#include <map>
#include <utility>

#include "base/disjoint_sets.hpp"

namespace limn {
namespace {

// A shell that is wound against the rest and lies within another is a hollow in it.
void join_hollows(const MeshPieces& pieces, DisjointSets& connected) {
  struct Shell {
    Bounds bounds;
    double volume = 0;
  };
  std::map<Index, Shell> shells;
  double total = 0;
  for (const Piece& piece : pieces.all) {
    for (const PieceTriangle& triangle : piece.triangles) {
      const Index root = connected.find(triangle.corners[0]);
      const auto from_root = [&](int corner) { return pieces.points[triangle.corners[corner]] - pieces.points[root]; };
      const double volume = glm::dot(from_root(0), glm::cross(from_root(1), from_root(2)));
      Shell& shell = shells[root];
      for (const Index corner : triangle.corners) shell.bounds.add(pieces.points[corner]);
      shell.volume += volume;
      total += volume;
    }
  }
  for (const auto& [root, hollow] : shells) {
    if (hollow.volume * total >= 0) continue;
    for (const auto& [other, solid] : shells) {
      const Bounds& outer = solid.bounds;
      if (solid.volume * total <= 0 || glm::min(outer.low, hollow.bounds.low) != outer.low ||
          glm::max(outer.high, hollow.bounds.high) != outer.high) {
        continue;
      }
      connected.join(root, other);
      break;
    }
  }
}

void append(const Piece& piece, bool has_patches, Elements& mesh) {
  mesh.parts.push_back(piece.part);
  mesh.parts.back().first_face = mesh.triangles.size();
  mesh.parts.back().first_line = mesh.segments.size();
  mesh.parts.back().first_mark = mesh.marks.size();
  mesh.runs.push_back({mesh.triangles.size(), mesh.segments.size()});
  for (const PieceTriangle& triangle : piece.triangles) {
    mesh.triangles.push_back(triangle.corners);
    mesh.face_of.push_back(triangle.face);
    if (has_patches) mesh.patch_of.push_back(triangle.patch);
  }
  for (std::size_t i = 0; i < piece.segments.size(); ++i) {
    const auto at = static_cast<Index>(mesh.segments.size());
    mesh.segments.push_back(piece.segments[i]);
    if (piece.part.fine) continue;
    if (i == 0 || piece.segments[i - 1][1] != piece.segments[i][0]) mesh.line_ends.insert(mesh.line_ends.end(), 2, at);
    mesh.line_ends.back() = at + 1;
  }
  mesh.marks.append_range(piece.marks);
}

}  // namespace

MeshPieces::MeshPieces(const Geometry& mesh) : points(mesh.points), unit(mesh.unit), up(mesh.up) {
  std::map<std::string_view, Index> bodies;
  for (std::size_t i = 0; i < mesh.parts.size(); ++i) {
    const bool is_last = i + 1 == mesh.parts.size();
    const Elements::Run end = is_last ? Elements::Run{mesh.triangles.size(), mesh.segments.size()} : mesh.runs[i + 1];
    Piece& piece = all.emplace_back(Piece{mesh.parts[i]});
    piece.body = bodies.emplace(mesh.parts[i].name, bodies.size()).first->second;
    piece.triangles.reserve(end.first_triangle - mesh.runs[i].first_triangle);
    for (Index t = mesh.runs[i].first_triangle; t < end.first_triangle; ++t) {
      const Index face = mesh.face_of.empty() ? t : mesh.face_of[t];
      const Index patch = mesh.patch_of.empty() ? kNoIndex : mesh.patch_of[t];
      piece.triangles.push_back({mesh.triangles[t], face, patch});
      next_face = std::max(next_face, face + 1);
      if (patch != kNoIndex) next_patch = std::max(next_patch, patch + 1);
    }
    piece.segments.assign(mesh.segments.data() + mesh.runs[i].first_segment, mesh.segments.data() + end.first_segment);
    piece.marks.assign(mesh.marks.data() + piece.part.first_mark,
                       mesh.marks.data() + (is_last ? mesh.marks.size() : mesh.parts[i + 1].first_mark));
  }
  body_count = bodies.size();
}

void MeshPieces::split_into_shells() {
  DisjointSets connected(points.size());
  for (const Piece& piece : all) {
    for (const PieceTriangle& triangle : piece.triangles) {
      connected.join(triangle.corners[0], triangle.corners[1]);
      connected.join(triangle.corners[0], triangle.corners[2]);
    }
    for (const Ends& ends : piece.segments) connected.join(ends[0], ends[1]);
    for (const Index mark : piece.marks) connected.join(mark, piece.marks[0]);
  }
  join_hollows(*this, connected);
  std::map<Index, Index> bodies;
  for (const Piece& piece : std::exchange(all, {})) {
    std::map<Index, Piece> split;
    const auto piece_at = [&](Index point) -> Piece& {
      const Index body = bodies.emplace(connected.find(point), bodies.size()).first->second;
      return (split.contains(body) ? split.find(body) : split.emplace(body, Piece{piece.part, body}).first)->second;
    };
    for (const PieceTriangle& triangle : piece.triangles) piece_at(triangle.corners[0]).triangles.push_back(triangle);
    for (const Ends& ends : piece.segments) piece_at(ends[0]).segments.push_back(ends);
    for (const Index mark : piece.marks) piece_at(mark).marks.push_back(mark);
    for (auto& [body, shell] : split) all.push_back(std::move(shell));
  }
  body_count = bodies.size();
}

void MeshPieces::move_bodies(std::span<const Vec3> offsets) {
  std::vector<std::vector<Piece*>> bodies(body_count);
  for (Piece& piece : all) bodies[piece.body].push_back(&piece);
  std::vector<Vec3> moved;
  std::vector<Index> copy_of(points.size(), kNoIndex);
  for (std::size_t body = 0; body < body_count; ++body) {
    const std::size_t first = moved.size();
    for (Piece* piece : bodies[body]) {
      piece->for_each_point([&](Index& point) {
        if (copy_of[point] == kNoIndex || copy_of[point] < first) {
          copy_of[point] = moved.size();
          moved.push_back(points[point] + offsets[body]);
        }
        point = copy_of[point];
      });
    }
  }
  points = std::move(moved);
}

Mesh MeshPieces::joined() && {
  std::erase_if(all, [](const Piece& p) { return p.triangles.empty() && p.segments.empty() && p.marks.empty(); });
  Elements mesh{.unit = unit, .up = up};
  if (!all.empty()) {
    mesh.parts.clear();
    mesh.runs.clear();
  }
  std::vector<Index> renumbered(points.size(), kNoIndex);
  for (Piece& piece : all) {
    piece.for_each_point([&](Index& point) {
      if (renumbered[point] == kNoIndex) {
        renumbered[point] = mesh.points.size();
        mesh.points.push_back(points[point]);
      }
      point = renumbered[point];
    });
    append(piece, next_patch > 0, mesh);
  }
  mesh.given_points = mesh.points.size();
  return Mesh(std::make_shared<const Geometry>(std::move(mesh)));
}

}  // namespace limn
