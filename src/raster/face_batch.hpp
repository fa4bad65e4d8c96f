// Faces with a column for each of their numbers, so that the compiler can vectorise a loop over them.
#pragma once

#include "raster/tile.hpp"

namespace limn {

/// A triangle, or a flat and convex quadrilateral, as linear functions of a tile's coordinates (Pineda, 1988).
template <std::size_t Sides>
struct Face {
  std::array<glm::vec3, Sides> sides;
  glm::vec3 plane;
  float nearest;
  float slack;
  Patch patch;
};

inline constexpr std::size_t kBatch = 32;

template <class T>
using Column = std::array<T, kBatch>;

template <class T>
struct Triples {
  Column<T> x, y, z;

  void put(std::size_t i, const glm::vec<3, T>& v) {
    x[i] = v.x;
    y[i] = v.y;
    z[i] = v.z;
  }
  glm::vec<3, T> operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }
};

template <std::size_t Sides>
struct alignas(64) Faces {
  std::array<Triples<float>, Sides> sides;
  Triples<float> plane;
  Column<float> nearest, slack;
  Column<int> left, top, right, bottom;

  void put(std::size_t i, const Face<Sides>& face) {
    for (std::size_t k = 0; k < Sides; ++k) sides[k].put(i, face.sides[k]);
    plane.put(i, face.plane);
    nearest[i] = face.nearest;
    slack[i] = face.slack;
    left[i] = face.patch.left;
    top[i] = face.patch.top;
    right[i] = face.patch.right;
    bottom[i] = face.patch.bottom;
  }
  Face<Sides> operator[](std::size_t i) const {
    Face<Sides> face{{}, plane[i], nearest[i], slack[i], {left[i], top[i], right[i], bottom[i]}};
    for (std::size_t k = 0; k < Sides; ++k) face.sides[k] = sides[k][i];
    return face;
  }
};

}  // namespace limn
