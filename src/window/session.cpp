#include "window/session.hpp"

#include <glm/matrix.hpp>

#include "project/lens.hpp"
#include "scene/check.hpp"

namespace limn {

Session::Session(Scene scene) : size_(own_size(scene.canvas)) { replace(std::move(scene)); }

void Session::replace(Scene scene) {
  if (scene.camera.fit) scene.camera = fitted_camera(scene);
  check(scene.animation);
  stage_at(scene, time_);
  const bool moves = census(scene).moves;
  Controls first = scene.controls;
  for (auto& [name, control] : scene.controls) {
    check(control);
    const auto before = first_controls_.find(name);
    if (before != first_controls_.end() && before->second == control) control = scene_.controls.at(name);
  }
  scene_ = std::move(scene);
  first_controls_ = std::move(first);
  moves_ = moves;
  zoomed_at_.reset();
}

Vec2 Session::on_canvas(const Vec2& place) const {
  const Framing framing = framing_of(scene_.canvas, size_);
  return (place - framing.middle) / framing.enlargement + framing.center;
}

Vec2 Session::in_window(const Vec2& on_canvas) const {
  const Framing framing = framing_of(scene_.canvas, size_);
  return (on_canvas - framing.center) * framing.enlargement + framing.middle;
}

Vec3 Session::heading(const Hands& hands) const {
  const auto held = [&](std::string_view key) { return hands.held.contains(key) && !claims(key) ? 1.0 : 0.0; };
  return {held("right") - held("left"), held("pagedown") - held("pageup"), held("up") - held("down")};
}

// A program may add controls as it goes.
double Session::rest_of(const std::string& name, const Control& control) const {
  const auto first = first_controls_.find(name);
  return first != first_controls_.end() ? first->second.value : std::clamp(0.0, control.low, control.high);
}

bool Session::is_restless(const Hands& hands) const {
  return (moves_ && !paused_) || heading(hands) != Vec3(0) ||
         std::ranges::any_of(scene_.controls, [&](const auto& entry) {
           return limn::is_restless(entry.second, rest_of(entry.first, entry.second), hands);
         });
}

void Session::advance(double seconds, const Hands& hands) {
  if (is_restless(hands)) zoomed_at_.reset();
  if (!paused_) set_time(time_ + seconds);
  for (auto& [name, control] : scene_.controls) steer(control, rest_of(name, control), hands, seconds);
  const Vec3 way = heading(hands);
  if (way == Vec3(0)) return;
  const Camera seen = camera();
  const double speed = std::min(scene_.canvas.width, scene_.canvas.height) / (2 * seen.zoom);
  navigation_.move(seen, way * speed * seconds);
  // Without perspective, nothing grows by coming nearer.
  if (seen.orthographic) navigation_.zoom(camera(), std::exp(way.z * seconds), camera().target);
}

bool Session::claims(std::string_view key) const {
  return std::ranges::any_of(scene_.controls,
                             [&](const auto& entry) { return entry.second.less == key || entry.second.more == key; });
}

void Session::press(std::string_view key) {
  for (auto& entry : scene_.controls) limn::press(entry.second, key);
  zoomed_at_.reset();
}

// A scene with a duration is a loop. One without goes on for ever, and so never jumps.
void Session::set_time(double time) {
  const double duration = scene_.animation.duration.value_or(0);
  time_ = duration > 0 ? std::max(0.0, time - duration * std::floor(time / duration + 1e-9)) : std::max(0.0, time);
}

void Session::step(int frames) {
  paused_ = true;
  set_time((std::round(time_ * scene_.animation.fps) + frames) / scene_.animation.fps);
  zoomed_at_.reset();
}

void Session::reset() {
  time_ = 0;
  navigation_ = {};
  for (auto& [name, control] : scene_.controls) control.value = rest_of(name, control);
  zoomed_at_.reset();
}

void Session::pan(const Vec2& pixels) {
  const Camera seen = camera();
  navigation_.move(seen, {-pixels / (framing_of(scene_.canvas, size_).enlargement * seen.zoom), 0});
}

void Session::zoom(double factor, const Vec2& place) {
  const Camera seen = camera();
  if (!zoomed_at_ || zoomed_at_->first != place) {
    const Vec3 level((on_canvas(place) - vanishing_point_of(seen, scene_.canvas)) / seen.zoom, 0);
    const std::optional<Hit> hit = seen.orthographic ? std::nullopt : pick(scene_, place, shot());
    zoomed_at_ = {place, hit ? hit->point : seen.target + glm::transpose(view_of(seen).linear) * level};
  }
  navigation_.zoom(seen, factor, zoomed_at_->second);
}

}  // namespace limn
