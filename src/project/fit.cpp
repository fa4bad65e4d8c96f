#include <glm/matrix.hpp>

#include "base/overloaded.hpp"
#include "limn/limits.hpp"
#include "project/instance.hpp"
#include "project/lens.hpp"
#include "scene/check.hpp"
#include "scene/walk.hpp"

namespace limn {
namespace {

constexpr double kMargin = 0.05;        // Of the canvas's shorter side.
constexpr double kDistance = 4.5;       // From the eye to the centre, in radii of the scene: a mild perspective.
constexpr double kLeastDistance = 1.5;  // The same, when the focal length is given.
constexpr double kPointBudget = 2e7;    // Above this many in all frames, a mesh counts as its box.
constexpr double kObjectBudget = 2e6;   // Above this many in all frames, frames are skipped.
constexpr int kFewestFrames = 24;

// Everything that a scene shows in the course of its animation, as balls in view space.
class Extent {
 public:
  explicit Extent(const Scene& scene) : scene_(scene) {
    const Census held = census(scene);
    frames_ = held.moves ? frame_count(scene) : 1;
    const double affordable = kObjectBudget / static_cast<double>(held.objects + 1);
    samples_ = std::min(frames_, std::max(kFewestFrames, static_cast<int>(affordable)));
    boxes_ = samples_ > 1 && static_cast<double>(held.points) * samples_ > kPointBudget;
  }

  template <class Ball>
  void each(const Affine& view, const Ball& ball) const {
    for (int sample = 0; sample < samples_; ++sample) {
      // Steps of the golden ratio cannot fall in with the period of a motion.
      const double frame = samples_ == frames_ ? sample : std::fmod(sample * std::numbers::phi, 1) * frames_;
      walk(scene_.objects, frame / scene_.animation.fps, view, [&](const Placed& placed) { add(placed, ball); });
    }
  }

  [[nodiscard]] double widest_stroke() const {
    double widest = 0;
    walk(scene_.objects, 0, {}, [&](const Placed& placed) {
      for (const auto& stroke : {placed.style.stroke, placed.style.crease_stroke, placed.style.hidden_stroke}) {
        if (stroke && !stroke->solid) widest = std::max(widest, stroke->width);
      }
    });
    return widest;
  }

 private:
  template <class Ball>
  void add(const Placed& placed, const Ball& ball) const {
    const Affine transform = placed.transform;
    const double scale = stretch(transform.linear);
    double solid_width = 0;
    for (const auto& stroke : {placed.style.stroke, placed.style.crease_stroke}) {
      if (stroke && stroke->solid)
        solid_width = std::max(solid_width, stroke->width * (placed.style.arrow ? 1 + kBarb : 1));
    }
    const auto add_points = [&](const Geometry& geometry) {
      const double radius = std::max(placed.style.dots ? placed.style.dots->diameter : 0, solid_width) / 2 * scale;
      if (boxes_ && geometry.points.size() > 8) {
        for (int corner = 0; corner < 8; ++corner) ball(transform(geometry.bounds().corner(corner)), radius);
      } else {
        for (const Vec3& point : geometry.points) ball(transform(point), radius);
      }
    };
    std::visit(Overloaded{
                   [&](const Group&) {},
                   [&](const Disc& disc) { ball(transform.offset, (disc.diameter + solid_width) / 2 * scale); },
                   [&](const Mesh& mesh) { add_points(mesh.geometry()); },
                   [&](const std::shared_ptr<const Form>& form) { add_points(form->sketch()); },
               },
               placed.object.shape());
  }

  const Scene& scene_;
  int frames_ = 1;
  int samples_ = 1;
  bool boxes_ = false;
};

// The picture's bounds about the vanishing point, at zoom 1.
Bounds seen_by(Camera camera, const Extent& extent) {
  camera.vanishing_point = Vec2(0);
  camera.zoom = 1;
  const Lens lens(camera, {1, 1}, {1, 1});
  Bounds seen;
  extent.each(view_of(camera), [&](const Vec3& center, double radius) {
    const double scale = lens.scale_at(center.z);
    seen.add((center - radius) * scale);
    seen.add((center + radius) * scale);
  });
  return seen;
}

}  // namespace

Camera fitted_camera(const Scene& scene) {
  check(scene.canvas);
  check(scene.camera);
  check(scene.animation);
  Camera camera = scene.camera;
  camera.fit = false;
  camera.zoom = 1;
  camera.target = Vec3(0);
  const Matrix to_scene = glm::transpose(view_of(camera).linear);
  const Extent extent(scene);

  Bounds held;
  extent.each(view_of(camera), [&](const Vec3& center, double radius) {
    held.add(center - radius);
    held.add(center + radius);
  });
  if (held.empty()) return camera;
  const double radius = glm::length(held.size()) / 2;
  camera.target = to_scene * held.center();
  if (radius < 1 / limits::kMagnitude) return camera;

  double step_back = 0;
  if (!camera.orthographic) {
    const double focal_length = camera.focal_length.value_or(std::min(kDistance * radius, limits::kMagnitude));
    step_back = std::max(0.0, kLeastDistance * radius - focal_length);
    camera.focal_length = focal_length;
    camera.target -= to_scene[2] * step_back;
  }

  // Perspective moves the middle of the picture away from the middle of the box, so centring takes a few tries.
  constexpr int kMostTries = 8;
  const Vec2 size(scene.canvas.width, scene.canvas.height);
  const double margin = kMargin * std::min(size.x, size.y);
  const Vec2 room = glm::max(size - 2 * margin - extent.widest_stroke(), kMargin * size);
  const double distance = 1 + step_back / camera.focal_length.value_or(1);
  for (int tries = 0; tries < kMostTries; ++tries) {
    const Bounds seen = seen_by(camera, extent);
    const double needed = std::max(seen.size().x / room.x, seen.size().y / room.y);
    // A line seen from its end has no size at any zoom.
    if (needed > 1e-12 * radius / size.x)
      camera.zoom = std::clamp(1 / needed, 1 / limits::kMagnitude, limits::kMagnitude);
    const Vec2 off = Vec2(seen.center()) * camera.zoom + vanishing_point_of(camera, scene.canvas) - size / 2.0;
    if (glm::length(off) < margin / 4) break;
    camera.target += to_scene * Vec3(off * (distance / camera.zoom), 0);
  }
  return camera;
}

}  // namespace limn
