// Where planes across an axis meet a mesh.
#pragma once

#include "geometry/pieces.hpp"

namespace limn {

/// The points whose coordinate along one of limn's axes is `level`.
struct AxisPlane {
  int axis;
  double level;
  double side = 1;  ///< -1 if heights rise against the axis.

  [[nodiscard]] double height(const Vec3& point) const { return side * (point[axis] - level); }

  /// Where the line from a point below the plane to one on or above it arrives. Faces that share the line agree.
  [[nodiscard]] Vec3 crossing(const Vec3& below, const Vec3& above) const {
    if (height(above) == 0) return above;
    Vec3 point = below + (above - below) * (height(below) / (height(below) - height(above)));
    point[axis] = level;
    return point;
  }
};

/// A piece for fine lines on another, in an ink that shows on it.
inline Piece markings_on(const Piece& piece) {
  const Color face = piece.part.color.value_or(Color(255, 255, 255));
  const bool is_dark = 3 * face.red + 6 * face.green + face.blue < 700;
  const Color ink = is_dark ? Color(228, 232, 238) : Color(20, 24, 31);
  return {{.name = piece.part.name, .color = ink, .fine = true}, piece.body};
}

/// Takes away what is on or above the plane, and caps each body. `hatch` is the spacing of the caps' lines, or 0.
/// Points within `slack` of the plane are moved onto it.
void cut(MeshPieces& pieces, const AxisPlane& plane, double hatch, double slack);

}  // namespace limn
