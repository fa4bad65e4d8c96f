#include <glm/matrix.hpp>
#include <map>

#include "base/overloaded.hpp"
#include "base/parallel.hpp"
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
constexpr double kPointBudget = 3e6;    // Above this many in all frames, a mesh counts as a few boxes.
constexpr double kObjectBudget = 2e6;   // Above this many in all frames, frames are skipped.
constexpr int kFewestFrames = 24;
constexpr int kMostFrames = 1000;

// The corners of the boxes that a grid cuts the points into: far fewer points, with a hull that is little larger.
std::vector<Vec3> summary_of(const Geometry& geometry, int cells) {
  const Bounds& all = geometry.bounds();
  const Vec3 density = (cells - 1e-6) / glm::max(all.size(), 1 / limits::kMagnitude);
  std::vector<Bounds> boxes(static_cast<std::size_t>(cells) * cells * cells);
  for (const Vec3& point : geometry.points) {
    const glm::ivec3 cell((point - all.low) * density);
    boxes[(cell.z * cells + cell.y) * cells + cell.x].add(point);
  }
  std::vector<Vec3> corners;
  for (const Bounds& box : boxes) {
    for (int corner = 0; corner < 8 && !box.empty(); ++corner) corners.push_back(box.corner(corner));
  }
  return corners;
}

// Everything that a scene shows in the course of its animation, as balls.
class Extent {
 public:
  explicit Extent(const Scene& scene) : scene_(scene) {
    const Census held = census(scene);
    const int frames = held.moves ? frame_count(scene) : 1;
    const double affordable = kObjectBudget / static_cast<double>(held.objects + 1);
    const int samples = std::min({frames, kMostFrames, std::max(kFewestFrames, static_cast<int>(affordable))});
    for (int sample = 0; sample < samples; ++sample) {
      // Steps of the golden ratio cannot fall in with the period of a motion.
      const double frame = samples == frames ? sample : std::fmod(sample * std::numbers::phi, 1) * frames;
      times_.push_back(frame / scene.animation.fps);
    }
    if (samples > 1) share_ = std::min(1.0, kPointBudget / (static_cast<double>(held.points + 1) * samples));
  }

  [[nodiscard]] const std::vector<double>& times() const { return times_; }

  /// The bounds of the balls, each scaled by scale_at(its depth).
  template <class ScaleAt>
  void add_to(Bounds& bounds, double time, const Affine& view, const ScaleAt& scale_at) {
    const auto ball = [&](const Vec3& center, double radius, Bounds& into) {
      const double scale = scale_at(center.z);
      into.add((center - radius) * scale);
      into.add((center + radius) * scale);
    };
    walk(scene_.objects, {.time = time, .controls = &scene_.controls}, view, poses_,
         [&](const Placed& placed) { add(placed, ball, bounds); });
  }

  [[nodiscard]] double widest_stroke() {
    double widest = 0;
    walk(scene_.objects, {.controls = &scene_.controls}, {}, poses_, [&](const Placed& placed) {
      for (const auto& stroke : {placed.style.stroke, placed.style.crease_stroke, placed.style.hidden_stroke}) {
        if (stroke && !stroke->solid) widest = std::max(widest, stroke->width);
      }
    });
    return widest;
  }

 private:
  template <class Ball>
  void add(const Placed& placed, const Ball& ball, Bounds& bounds) {
    const Affine transform = placed.transform;
    const double scale = stretch(transform.linear);
    double solid_width = 0;
    for (const auto& stroke : {placed.style.stroke, placed.style.crease_stroke}) {
      if (stroke && stroke->solid)
        solid_width = std::max(solid_width, stroke->width * (placed.style.arrow ? 1 + kBarb : 1));
    }
    const auto add_points = [&](const auto& points) {
      const double radius = std::max(placed.style.dots ? placed.style.dots->diameter : 0, solid_width) / 2 * scale;
      constexpr std::size_t kJob = 2048;
      parts_.resize(chunk_count(points.size(), kJob));
      parallel_chunks(points.size(), kJob, [&](std::size_t job, std::size_t begin, std::size_t end) {
        Bounds part;
        for (std::size_t i = begin; i < end; ++i) ball(transform(points[i]), radius, part);
        parts_[job] = part;
      });
      for (const Bounds& part : parts_) {
        bounds.add(part.low);
        bounds.add(part.high);
      }
    };
    const auto add_geometry = [&](const Geometry& geometry) {
      if (share_ == 1 || geometry.points.size() <= 8) return add_points(geometry.points);
      add_points(summary(geometry, placed.object.shape()));
    };
    std::visit(Overloaded{
                   [&](const Group&) {},
                   [&](const Disc& disc) { ball(transform.offset, (disc.diameter + solid_width) / 2 * scale, bounds); },
                   [&](const Mesh& mesh) { add_geometry(mesh.geometry()); },
                   [&](const std::shared_ptr<const Form>& form) { add_geometry(form->sketch()); },
               },
               placed.object.shape());
  }

  const std::vector<Vec3>& summary(const Geometry& geometry, const Shape& owner) {
    // Shapes that change are new in every frame.
    constexpr std::size_t kMostSummaries = 256;
    if (const auto known = summaries_.find(&geometry); known != summaries_.end()) return known->second.second;
    if (summaries_.size() == kMostSummaries) summaries_.clear();
    // A surface passes through about three times the square of the cells along a side.
    const double cells = std::sqrt(share_ * static_cast<double>(geometry.points.size()) / (3 * 8));
    return summaries_.try_emplace(&geometry, owner, summary_of(geometry, std::clamp(static_cast<int>(cells), 1, 32)))
        .first->second.second;
  }

  const Scene& scene_;
  std::vector<double> times_;
  double share_ = 1;  // Of the points, that there is time to look at.
  Poses poses_;
  std::vector<Bounds> parts_;
  std::map<const Geometry*, std::pair<Shape, std::vector<Vec3>>> summaries_;
};

// What a camera becomes at some time, under the scene's animation.
Camera posed(const Scene& scene, const Camera& camera, double time) {
  return stage_at({.canvas = scene.canvas, .camera = camera, .controls = scene.controls, .animate = scene.animate},
                  time)
      .camera;
}

bool turns(const Scene& scene, const Extent& extent) {
  const Camera first = stage_at(scene, 0).camera;
  return scene.camera.spin != 0 || std::ranges::any_of(extent.times(), [&](double time) {
           const Camera later = stage_at(scene, time).camera;
           return later.yaw != first.yaw || later.pitch != first.pitch;
         });
}

// The picture's bounds about the vanishing point, at zoom 1.
Bounds seen_by(const Scene& scene, const Camera& base, Extent& extent) {
  Bounds seen;
  for (const double time : extent.times()) {
    const Camera camera = posed(scene, base, time);
    const Lens lens(camera, {1, 1}, {1, 1});
    extent.add_to(seen, time, view_of(camera), [&](double depth) { return lens.scale_at(depth); });
  }
  return seen;
}

}  // namespace

Camera fitted_camera(const Scene& scene) {
  check(scene.animation);
  Camera camera = scene.camera;
  camera.fit = false;
  camera.zoom = 1;
  camera.target = Vec3(0);
  Extent extent(scene);
  // The target of a camera that turns is the pivot. It stays in the middle, and the picture slides instead.
  const bool is_pivot = turns(scene, extent);
  const Affine view = is_pivot ? Affine() : Affine{view_of(posed(scene, camera, 0)).linear};
  const Matrix to_scene = glm::transpose(view.linear);

  Bounds held;
  for (const double time : extent.times()) extent.add_to(held, time, view, [](double) { return 1.0; });
  if (held.empty()) return camera;
  const double radius = glm::length(held.size()) / 2;
  camera.target = to_scene * held.center();
  if (radius < 1 / limits::kMagnitude) return camera;

  double step_back = 0;
  if (!camera.orthographic) {
    double focal_length = camera.focal_length.value_or(std::min(kDistance * radius, limits::kMagnitude));
    if (is_pivot) focal_length = std::max(focal_length, kLeastDistance * radius);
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
    const Bounds seen = seen_by(scene, camera, extent);
    const double needed = std::max(seen.size().x / room.x, seen.size().y / room.y);
    // A line seen from its end has no size at any zoom.
    if (needed > 1e-12 * radius / size.x)
      camera.zoom = std::clamp(1 / needed, 1 / limits::kMagnitude, limits::kMagnitude);
    if (is_pivot) {
      camera.vanishing_point = size / 2.0 - Vec2(seen.center()) * camera.zoom;
      break;
    }
    const Vec2 off = Vec2(seen.center()) * camera.zoom + vanishing_point_of(camera, scene.canvas) - size / 2.0;
    if (glm::length(off) < margin / 4) break;
    camera.target += to_scene * Vec3(off * (distance / camera.zoom), 0);
  }
  return camera;
}

}  // namespace limn
