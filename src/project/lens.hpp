#pragma once

#include "geometry/affine.hpp"
#include "limn/scene.hpp"
#include "project/drawing.hpp"
#include "scene/paper_size.hpp"

namespace limn {

/// From scene space to view space.
inline Affine view_of(const Camera& camera) {
  const Matrix turn = rotation({camera.pitch, 0, 0}) * rotation({0, camera.yaw, 0});
  return {turn, turn * -camera.target};
}

inline Vec2 vanishing_point_of(const Camera& camera, const Canvas& canvas) {
  return camera.vanishing_point.value_or(Vec2(canvas.width, canvas.height) / 2.0);
}

/// How a canvas lies in the output.
struct Framing {
  Vec2 middle;         ///< Of the output.
  Vec2 center;         ///< The point of the canvas that is there.
  double enlargement;  ///< Output pixels to a canvas pixel.
  double ink;          ///< Output pixels to a pixel of ink.
};

inline Framing framing_of(const Canvas& canvas, Size output) {
  if (canvas.paper) {
    const PaperFrame frame(canvas, output);
    return {frame.middle, canvas.paper->center, frame.millimetre * canvas.paper->pixel, frame.millimetre / kMm};
  }
  const double enlargement = std::min(1.0 * output.width / canvas.width, 1.0 * output.height / canvas.height);
  return {Vec2(output.width, output.height) / 2.0, Vec2(canvas.width, canvas.height) / 2.0, enlargement, enlargement};
}

/// From view space to the Drawing's.
class Lens {
 public:
  Lens(const Camera& camera, const Canvas& canvas, Size output)
      : framing_(framing_of(canvas, output)),
        magnification_(framing_.enlargement * camera.zoom),
        focal_(camera.orthographic ? 0 : camera.focal_length.value_or(1.5 * std::max(canvas.width, canvas.height))),
        near_(camera.orthographic ? -std::numeric_limits<double>::infinity() : -0.99 * focal_),
        center_(framing_.middle + framing_.enlargement * (vanishing_point_of(camera, canvas) - framing_.center)) {}

  [[nodiscard]] bool perspective() const { return focal_ > 0; }
  [[nodiscard]] double near() const { return near_; }
  [[nodiscard]] double focal_pixels() const { return focal_ * magnification_; }

  /// Output pixels to a pixel of ink.
  [[nodiscard]] double ink() const { return framing_.ink; }

  /// The s of `s = F / (F + z)`.
  [[nodiscard]] double scale_at(double z) const { return perspective() ? focal_ / (focal_ + std::max(z, near_)) : 1; }

  /// Output pixels to a scene unit.
  [[nodiscard]] double pixels_at(double z) const { return magnification_ * scale_at(z); }

  /// The direction in which the eye sees a point.
  [[nodiscard]] Vec3 ray_to(const Vec3& point) const {
    return perspective() ? point + Vec3(0, 0, focal_) : Vec3(0, 0, 1);
  }

  Vec3 operator()(const Vec3& point) const {
    const double pixels = pixels_at(point.z);
    return {center_ + Vec2(point) * pixels, pixels * (perspective() ? -focal_ : point.z)};
  }

  /// The inverse of operator().
  [[nodiscard]] Vec3 point_at(const Vec3& drawn) const {
    const double pixels = perspective() ? -drawn.z / focal_ : magnification_;
    return {(Vec2(drawn) - center_) / pixels,
            perspective() ? focal_ * (magnification_ / pixels - 1) : drawn.z / pixels};
  }

  [[nodiscard]] double depth_at(double z) const { return (*this)({0, 0, z}).z; }

  /// Where a line passes the near plane. It is the very same point from either end, as faces that share it need.
  [[nodiscard]] Vec3 on_near_plane(Vec3 a, Vec3 b) const {
    if (a.z < b.z) std::swap(a, b);
    return {Vec2(a + (b - a) * ((near_ - a.z) / (b.z - a.z))), near_};
  }

  /// To the canvas from (u, v, 1), given a plane that takes that to view space.
  [[nodiscard]] Matrix homography(Matrix plane) const {
    for (int i = 0; i < 3; ++i) {
      const double w = (perspective() ? plane[i].z / focal_ : 0) + (i == 2 ? 1 : 0);
      plane[i] = {Vec2(plane[i]) * magnification_ + center_ * w, w};
    }
    return plane;
  }

  /// For a ball that is wholly beyond the eye. Perspective stretches it away from the vanishing point.
  [[nodiscard]] Ellipse outline_of_ball(const Vec3& center, double radius) const {
    if (!perspective()) return {(*this)(center), Vec2(radius * magnification_), 0};
    const Vec3 ray = ray_to(center);
    const double room = ray.z * ray.z - radius * radius;
    const Vec2 radii(std::sqrt(glm::dot(ray, ray) - radius * radius) / room, 1 / std::sqrt(room));
    return {center_ + Vec2(ray) * (focal_pixels() * ray.z / room), radii * (focal_pixels() * radius), degrees_of(ray)};
  }

 private:
  Framing framing_;
  double magnification_;
  double focal_;
  double near_;
  Vec2 center_;
};

}  // namespace limn
