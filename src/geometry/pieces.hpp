#pragma once

#include "geometry/geometry.hpp"

namespace limn {

struct PieceTriangle {
  Corners corners;
  Index face;   ///< Neighbours in the list that share it are one polygon.
  Index patch;  ///< As in Elements.
};

/// One MeshPart, with its own lists.
struct Piece {
  MeshPart part;
  Index body = 0;  ///< Pieces with one number move together, and bound one solid.
  std::vector<PieceTriangle> triangles{};
  std::vector<Ends> segments{};
  std::vector<Index> marks{};

  /// Calls visit(index) with a reference to every use of a point.
  template <class Visit>
  void for_each_point(const Visit& visit) {
    for (PieceTriangle& triangle : triangles) {
      for (Index& corner : triangle.corners) visit(corner);
    }
    for (Ends& ends : segments) {
      for (Index& end : ends) visit(end);
    }
    for (Index& mark : marks) visit(mark);
  }
};

/// A mesh in a form that is easy to change.
struct MeshPieces {
  /// Each name is one body.
  explicit MeshPieces(const Geometry& mesh);

  /// Makes a body of each shell, together with the hollows in it.
  void split_into_shells();

  /// Gives each body points of its own, and moves them by its offset.
  void move_bodies(std::span<const Vec3> offsets);

  /// A mesh without the points that are no longer used.
  Mesh joined() &&;

  std::vector<Vec3> points;
  std::vector<Piece> all;
  std::size_t body_count = 0;
  Index next_face = 0;
  Index next_patch = 0;
  std::optional<double> unit;
  Up up;
};

}  // namespace limn
