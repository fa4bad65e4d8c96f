#include "camera.hpp"

#include <limn/limits.hpp>
#include <sstream>

namespace limn::app {
namespace {

constexpr double kTurnSeconds = 6;

double any_number_in(std::string_view text) {
  const auto number = number_in<double>(text);
  if (number && std::abs(*number) <= limits::kMagnitude) return *number;
  throw Error(fmt::format("expected a number, not '{}'", text));
}

template <class Point>
Point point_in(const std::string& text) {
  std::istringstream parts(text);
  Point point{};
  if (std::ranges::count(text, ',') != Point::length() - 1 || text.ends_with(','))
    throw Error(fmt::format("expected {} numbers with commas between, not '{}'", Point::length(), text));
  std::string part;
  for (int axis = 0; std::getline(parts >> std::ws, part, ','); ++axis) point[axis] = any_number_in(part);
  return point;
}

std::pair<std::string, double> setting_in(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) throw Error(fmt::format("expected NAME=NUMBER, not '{}'", text));
  return {std::string(text.substr(0, equals)), any_number_in(text.substr(equals + 1))};
}

void set_control(Controls& controls, const std::string& name, double value) {
  const auto found = controls.find(name);
  if (found == controls.end()) {
    std::string known;
    for (const auto& entry : controls) known += (known.empty() ? "" : ", ") + entry.first;
    throw UsageError(
        fmt::format("--set: there is no control '{}'; the scene has {}", name, known.empty() ? "none" : known));
  }
  Control& control = found->second;
  if (value < control.low || value > control.high)
    throw UsageError(fmt::format("--set: {} runs from {} to {}, not to {}", name, control.low, control.high, value));
  control.value = value;
}

// Makes a change to the camera that the scene's own animation cannot undo.
void insist(Scene& scene, const std::function<void(Stage&)>& change) {
  Stage stage{scene.canvas.background, scene.camera, scene.light, scene.fog};
  change(stage);
  scene.camera = stage.camera;
  scene.canvas.background = stage.background;
  if (!scene.animate) return;
  const auto both = [own = scene.animate, change](Stage& posed, const Moment& moment) {
    own(posed, moment);
    change(posed);
  };
  scene.animate = scene.animate.moves() ? Change<Stage>(both) : Change<Stage>::timeless(both);
}

}  // namespace

void add_options(Command& command, CameraOptions& options) {
  command.add("--view", "NAME", options.view, view_named, "Orthographic: front, back, left, right, top, bottom or iso");
  command.add("--yaw", "DEGREES", options.yaw, any_number_in, "Look from the right");
  command.add("--pitch", "DEGREES", options.pitch, any_number_in, "Look from above");
  command.add("--zoom", "N", options.zoom, positive_in<double>, "Magnify; a fitted picture starts at 1");
  command.add("--target", "X,Y,Z", options.target, point_in<Vec3>, "The point to look at");
  command.add("--focal-length", "F", options.focal_length, positive_in<double>, "From the eye to the target");
  command.add("--vanishing-point", "X,Y", options.vanishing_point, point_in<Vec2>, "Where the target is on the canvas");
  const auto add_switch = [&](std::string name, std::optional<bool>& target, bool value, std::string help) {
    command.options.push_back(
        {std::move(name), "", std::move(help), [&target, value](const auto&) { target = value; }});
  };
  add_switch("--orthographic", options.orthographic, true, "No perspective");
  add_switch("--perspective", options.orthographic, false, "Perspective, also in a named view");
  add_switch("--fit", options.fit, true, "Keep everything in view. Default for a model");
  add_switch("--no-fit", options.fit, false, "Take the target and the zoom as they are");
  command.add_flag("--turntable", options.turntable, true, "Go once round the model or the scene");
  command.add("--duration", "SECONDS", options.duration, positive_in<double>,
              "In place of the scene's. Default for a turntable: 6");
  command.add(
      "--background", "COLOUR", options.background, [](const std::string& css) { return Color(css); },
      "A CSS colour, or none");
  command.options.push_back({.name = "--set",
                             .shape = "NAME=N",
                             .help = "The value of one of the scene's controls; may be repeated",
                             .take = [&](const std::string& text) { options.controls.push_back(setting_in(text)); },
                             .repeats = true});
}

void aim(Scene& scene, const CameraOptions& options) {
  for (const auto& [name, value] : options.controls) set_control(scene.controls, name, value);
  if (options.duration) scene.animation.duration = options.duration;
  if (options.turntable) {
    if (scene.animation.duration.value_or(0) == 0) scene.animation.duration = kTurnSeconds;
    // A whole number of frames, so that the loop closes.
    scene.camera.spin = -360 * scene.animation.fps / frame_count(scene);
  }
  scene.camera.fit = options.fit.value_or(scene.camera.fit || options.turntable);
  insist(scene, [options](Stage& stage) {
    Camera& camera = stage.camera;
    if (options.view) camera = seen_from(*options.view, camera);
    camera.yaw = options.yaw.value_or(camera.yaw);
    camera.pitch = options.pitch.value_or(camera.pitch);
    camera.orthographic = options.orthographic.value_or(camera.orthographic);
    if (options.focal_length) camera.focal_length = options.focal_length;
    stage.background = options.background.value_or(stage.background);
  });

  const bool overrules = options.zoom || options.target || options.vanishing_point;
  const bool fits = scene.camera.fit && overrules;
  if (fits) scene.camera = fitted_camera(scene);
  if (!overrules) return;
  insist(scene, [options, unit = fits ? scene.camera.zoom : 1](Stage& stage) {
    if (options.zoom) stage.camera.zoom = unit * *options.zoom;
    if (options.target) stage.camera.target = *options.target;
    if (options.vanishing_point) stage.camera.vanishing_point = options.vanishing_point;
  });
}

}  // namespace limn::app
