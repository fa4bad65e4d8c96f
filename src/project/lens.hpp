#pragma once

#include "geometry/affine.hpp"
#include "limn/scene.hpp"

namespace limn {

/// From scene space to view space.
inline Affine view_of(const Camera& camera) {
  const Matrix turn = rotation({camera.pitch, 0, 0}) * rotation({0, camera.yaw, 0});
  return {turn, turn * -camera.target};
}

inline Vec2 vanishing_point_of(const Camera& camera, const Canvas& canvas) {
  return camera.vanishing_point.value_or(Vec2(canvas.width, canvas.height) / 2.0);
}

/// From view space to the Drawing's.
class Lens {
 public:
  Lens(const Camera& camera, const Canvas& canvas, Size output)
      : enlargement_(std::min(1.0 * output.width / canvas.width, 1.0 * output.height / canvas.height)),
        magnification_(enlargement_ * camera.zoom),
        focal_(camera.orthographic ? 0 : camera.focal_length.value_or(1.5 * std::max(canvas.width, canvas.height))),
        near_(camera.orthographic ? -std::numeric_limits<double>::infinity() : -0.99 * focal_),
        center_(Vec2(output.width, output.height) / 2.0 +
                enlargement_ * (vanishing_point_of(camera, canvas) - Vec2(canvas.width, canvas.height) / 2.0)) {}

  [[nodiscard]] bool perspective() const { return focal_ > 0; }
  [[nodiscard]] double near() const { return near_; }
  [[nodiscard]] double focal_pixels() const { return focal_ * magnification_; }

  /// Output pixels to a canvas pixel.
  [[nodiscard]] double enlargement() const { return enlargement_; }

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

 private:
  double enlargement_;
  double magnification_;
  double focal_;
  double near_;
  Vec2 center_;
};

}  // namespace limn
