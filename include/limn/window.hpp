#pragma once

#include <filesystem>

#include "limn/load.hpp"
#include "limn/render.hpp"

namespace limn {

/// What the window knows just before it draws a frame.
struct Tick {
  double time = 0;     ///< The scene's, which stands still while it is paused.
  double elapsed = 0;  ///< Real seconds since the last tick. Multiply speeds by it.
  /// In canvas pixels, while it is over the window.
  std::optional<Vec2> pointer{};
  bool clicked = false;  ///< Pressed and released since the last tick, without a drag.
  /// Whether a key is down, by its name as in Control. The window leaves alone each key that it is asked about.
  std::function<bool(std::string_view)> held{};
  std::function<bool(std::string_view)> pressed{};  ///< Since the last tick.
  /// What the last frame shows under a place on the canvas.
  std::function<std::optional<Hit>(const Vec2&)> pick{};
};

struct WindowOptions {
  std::string title = "limn";    ///< Saved pictures are named after it too.
  std::optional<Size> size{};    ///< Default: the canvas's.
  std::optional<double> rate{};  ///< Frames a second, at most. Default: the screen's.
  /// May change the scene. With it, frames are drawn all the time; it returns false to close the window.
  std::function<bool(Scene&, const Tick&)> on_frame{};
  /// Gets what the user asked to have printed, and the mistakes that a reload finds.
  std::function<void(std::string_view)> on_text{};
};

/// Shows the scene in a window until the user closes it. Call it on the main thread.
void show(Scene scene, const WindowOptions& options = {});

/// The same, calling on_frame(scene, tick) before each frame.
void show(Scene scene, const std::function<void(Scene&, const Tick&)>& on_frame);

/// Shows what `load` returns, and loads it again whenever a file that it was told of changes.
void show_live(const std::function<Scene(const OnFile&)>& load, const WindowOptions& options = {});

}  // namespace limn
