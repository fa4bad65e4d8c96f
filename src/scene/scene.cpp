#include "limn/scene.hpp"

#include <utility>

#include "base/require.hpp"
#include "base/words.hpp"
#include "geometry/form.hpp"
#include "scene/check.hpp"

namespace limn {

void check(const Size& size) {
  require_between("width", size.width, 1, limits::kCanvasSide);
  require_between("height", size.height, 1, limits::kCanvasSide);
}

void check(const Canvas& canvas) {
  check(Size{canvas.width, canvas.height});
  require_between("the background's alpha", canvas.background.alpha, 0, 1);
}

void check(const Camera& camera) {
  if (camera.focal_length) require_positive("focal_length", *camera.focal_length);
  if (camera.vanishing_point) require_sane("vanishing_point", Vec3(*camera.vanishing_point, 0));
  require_sane("target", camera.target);
  require_sane("yaw", camera.yaw);
  require_sane("pitch", camera.pitch);
  require_sane("spin", camera.spin);
  require_positive("zoom", camera.zoom);
}

void check(const Animation& animation) {
  require_positive("fps", animation.fps);
  if (require_not_negative("duration", animation.duration.value_or(0)) * animation.fps > limits::kFrames) {
    fail("the animation has more than {} frames; lower its duration or fps", limits::kFrames);
  }
}

void check(const Light& light) {
  if (glm::length(require_sane("direction", light.direction)) < 1e-15)
    fail("the light's direction cannot be [0, 0, 0]");
  require_between("ambient", light.ambient, 0, 1);
}

void check(const Fog& fog) {
  if (require_sane("from", fog.from) >= require_sane("to", fog.to))
    fail("the fog's 'to' must be greater than its 'from'");
}

void check(const Control& control) {
  require_sane("a control's speed, step and follow", {control.speed, control.step, control.follow});
  require_not_negative("lag", control.lag);
  if (!(control.low <= control.high)) fail("a control's range must run from low to high");
  require_between("a control's value", require_sane("a control's value", control.value), control.low, control.high);
  const bool has_keys = !control.less.empty() || !control.more.empty();
  const auto rules = std::ranges::count_if(std::array{control.speed, control.step, control.follow}, std::identity());
  if (control.pointer == Axis::z) fail("the pointer moves along x and y, not z");
  if (control.pointer && (has_keys || control.step != 0)) fail("a control with a 'pointer' has no 'keys' or 'step'");
  if ((control.pointer || has_keys) && rules != 1) fail("a control needs one of 'speed', 'step' and 'follow'");
  if (!control.pointer && !has_keys && rules > 0) fail("a control needs a 'pointer' or 'keys' to change it");
  constexpr auto kNamedKeys = std::to_array<std::string_view>(
      {"left", "right", "up", "down", "pageup", "pagedown", "home", "end", "space", "return", "tab", "backspace"});
  for (const std::string& key : {control.less, control.more}) {
    if (key.size() > 1 && !std::ranges::contains(kNamedKeys, key)) fail_unknown("key", key, kNamedKeys);
  }
}

void check_fill(const Object& object) {
  if (!object.style().gradient) return;
  const auto* form = std::get_if<std::shared_ptr<const Form>>(&object.shape());
  if (std::holds_alternative<Mesh>(object.shape()) || (form != nullptr && !(*form)->is_flat())) {
    fail("a gradient needs a flat shape or a sprite; give a solid one colour");
  }
}

void check_element_count(std::int64_t elements) {
  if (elements <= limits::kElements) return;
  fail("the scene has more than {} points, triangles and segments; lower 'repeat' or use simpler models",
       limits::kElements);
}

void check_object_count(std::int64_t objects) {
  if (objects <= limits::kObjects) return;
  fail("the scene has more than {} objects, counting each 'repeat' and alias; for many marks, use one mesh with 'dots'",
       limits::kObjects);
}

void check_nesting(int depth) {
  if (depth > limits::kNesting) fail("groups are nested more than {} deep; flatten them", limits::kNesting);
}

Stage stage_at(const Scene& scene, double time) {
  Stage stage{scene.canvas.background, scene.camera, scene.light, scene.fog};
  scene.animate(stage, {.time = require_sane("time", time), .controls = &scene.controls});
  check(Canvas{scene.canvas.width, scene.canvas.height, stage.background});
  check(stage.camera);
  check(stage.light);
  if (stage.fog) check(*stage.fog);
  stage.camera.yaw += std::fmod(std::exchange(stage.camera.spin, 0) * time, 360);
  return stage;
}

int frame_count(const Scene& scene) {
  constexpr double kDefaultDuration = 4;
  Animation animation = scene.animation;
  if (!animation.duration) animation.duration = census(scene).moves ? kDefaultDuration : 0;
  check(animation);
  // The frame at the very end is left out: in a loop it would repeat the first.
  return std::max(1, static_cast<int>(std::ceil(*animation.duration * animation.fps - 1e-6)));
}

}  // namespace limn
