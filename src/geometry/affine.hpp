#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <numbers>

#include "limn/space.hpp"

namespace limn {

using Matrix = glm::dmat3;

/// (cos, sin) of an angle. Exact at right angles, so that a view along an axis is exactly along it.
inline Vec2 direction(double degrees) {
  int quarters = 0;
  const double radians = std::remquo(degrees, 90.0, &quarters) * (std::numbers::pi / 180);
  const Vec2 turn =
      (quarters & 1) != 0 ? Vec2(-std::sin(radians), std::cos(radians)) : Vec2(std::cos(radians), std::sin(radians));
  return (quarters & 2) != 0 ? -turn : turn;
}

/// The angle of a vector: the inverse of direction().
inline double degrees_of(const Vec2& v) { return std::atan2(v.y, v.x) * 180 / std::numbers::pi; }

/// Rz Ry Rx, each by the right-hand rule.
inline Matrix rotation(const Vec3& degrees) {
  if (degrees == Vec3(0)) return Matrix(1);
  const Vec2 x = direction(degrees.x);
  const Vec2 y = direction(degrees.y);
  const Vec2 z = direction(degrees.z);
  return Matrix(z.x, z.y, 0, -z.y, z.x, 0, 0, 0, 1) * Matrix(y.x, 0, -y.y, 0, 1, 0, y.y, 0, y.x) *
         Matrix(1, 0, 0, 0, x.x, x.y, 0, -x.y, x.x);
}

/// The most that a matrix lengthens an axis.
inline double stretch(const Matrix& m) {
  return std::sqrt(std::max({glm::dot(m[0], m[0]), glm::dot(m[1], m[1]), glm::dot(m[2], m[2])}));
}

struct Affine {
  Matrix linear{1};
  Vec3 offset{0};

  Vec3 operator()(const Vec3& point) const { return linear * point + offset; }
  Affine operator*(const Affine& inner) const { return {linear * inner.linear, (*this)(inner.offset)}; }
};

/// As glm::abs, which branches on each sign.
template <class Vector>
Vector magnitudes(const Vector& v) {
  return glm::max(v, -v);
}

/// Twice the signed area that two vectors span in x and y. Positive turns clockwise on the canvas.
template <class A, class B>
double cross2(const A& a, const B& b) {
  return a.x * b.y - a.y * b.x;
}

}  // namespace limn
