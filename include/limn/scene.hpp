#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "limn/object.hpp"
#include "limn/paper.hpp"

namespace limn {

struct Canvas {
  int width = 800;
  int height = 600;
  Color background{255, 255, 255};  ///< `"none"` is transparent.
  std::optional<Paper> paper{};     ///< See on_paper(). Pictures then show the whole paper.
};

/// A point is drawn at `vanishing_point + zoom * s * (x, y)`, where `s = F / (F + z)` and (x, y, z) is
/// `Rx(pitch) Ry(yaw) (point - target)`.
struct Camera {
  std::optional<double> focal_length{};   ///< F. Default: 1.5 times the canvas's longer side.
  bool orthographic = false;              ///< s = 1.
  std::optional<Vec2> vanishing_point{};  ///< Default: the canvas's centre.
  Vec3 target{0};
  double yaw = 0;    ///< Positive looks from the right.
  double pitch = 0;  ///< Positive looks from above.
  double zoom = 1;
  double spin = 0;   ///< Degrees a second, added to the yaw.
  bool fit = false;  ///< Chooses target, zoom and (unless given) focal length; see fitted_camera().
};

struct Animation {
  double fps = 30;
  std::optional<double> duration{};  ///< Default: one frame if nothing moves, else four seconds.
};

/// A shaded face has its fill times `ambient + (1 - ambient) * |normal . direction|`.
struct Light {
  Vec3 direction{-0.4, -0.6, -0.7};  ///< Toward the light.
  double ambient = 0.25;
  bool follows_camera = true;  ///< The direction is in view space. Otherwise it is in the scene's.
};

/// Colours fade toward the fog's between two values of z in view space, where the target is at 0.
struct Fog {
  double from = 0;
  double to = 1000;
  std::optional<Color> color{};  ///< Default: the background's.
};

/// What can change about a scene apart from its objects.
struct Stage {
  Color background;
  Camera camera;
  Light light;
  std::optional<Fog> fog;
};

/// Everything that a picture or a film depends on.
struct Scene {
  Canvas canvas{};
  Camera camera{};
  Animation animation{};
  Light light{};
  std::optional<Fog> fog{};
  std::deque<Object> objects{};

  /// Flat layers under and over the objects. They are in canvas pixels from the top left, whatever the camera.
  std::deque<Object> behind{};
  std::deque<Object> in_front{};

  Controls controls{};
  Change<Stage> animate{};  ///< Any function of (Stage&, const Moment&).

  /// The reference stays valid while more objects are added.
  Object& add(Object object) { return objects.emplace_back(std::move(object)); }
};

/// What a scene holds, counting every copy that `repeat` makes.
struct Census {
  std::int64_t objects = 0;
  std::int64_t points = 0;
  std::int64_t triangles = 0;
  std::int64_t segments = 0;
  bool moves = false;
};

/// Throws Error if the scene is past one of the limits.
Census census(const Scene& scene);

/// The stage as it is at that time, with the camera's `spin` in its yaw. The camera is not yet fitted.
Stage stage_at(const Scene& scene, double time);

/// Frame k is at time k / fps.
int frame_count(const Scene& scene);

/// The scene's camera, aimed and zoomed so that everything stays in view over the whole animation.
/// If the camera turns, it does so about the middle of the scene.
/// Before calling render() for many frames of a scene with `fit`, store this as its camera.
Camera fitted_camera(const Scene& scene);

}  // namespace limn
