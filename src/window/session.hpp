#pragma once

#include "limn/render.hpp"
#include "window/navigation.hpp"
#include "window/steering.hpp"

namespace limn {

/// A scene as someone is watching it: its clock, its controls and the view. Places are in the window's pixels.
class Session {
 public:
  explicit Session(Scene scene);

  /// Keeps the time, the view, and each control that is defined as before. Throws Error for a scene that will not draw.
  void replace(Scene scene);
  void resize(Size size) { size_ = size; }

  [[nodiscard]] Scene& scene() { return scene_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] Shot shot() const { return {time_, size_, camera()}; }
  [[nodiscard]] Camera camera() const { return navigation_.applied_to(stage_at(scene_, time_).camera); }
  [[nodiscard]] Vec2 on_canvas(const Vec2& place) const;
  [[nodiscard]] Vec2 in_window(const Vec2& on_canvas) const;

  /// Whether time would change the picture.
  [[nodiscard]] bool is_restless(const Hands& hands) const;
  void advance(double seconds, const Hands& hands);
  /// Whether a control has that key.
  [[nodiscard]] bool claims(std::string_view key) const;
  void press(std::string_view key);

  void toggle_pause() { paused_ = !paused_; }
  /// Pauses, that many frames on.
  void step(int frames);
  void reset();

  void orbit(const Vec2& degrees) { navigation_.orbit(camera(), degrees); }
  void pan(const Vec2& pixels);
  void zoom(double factor, const Vec2& place);

 private:
  [[nodiscard]] Vec3 heading(const Hands& hands) const;
  [[nodiscard]] double rest_of(const std::string& name, const Control& control) const;
  void set_time(double time);

  Scene scene_;
  Controls first_controls_;
  bool moves_ = false;
  Size size_;
  double time_ = 0;
  bool paused_ = false;
  Navigation navigation_;
  std::optional<std::pair<Vec2, Vec3>> zoomed_at_;  // The point under the pointer, which zooming does not change.
};

}  // namespace limn
