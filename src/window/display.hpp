#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "limn/image.hpp"
#include "limn/space.hpp"

namespace limn {

/// Something that the user did. Places are in the window's pixels.
struct Event {
  enum class Kind { close, redraw, move, leave, press, release, wheel, key_down, key_repeat, key_up };

  Kind kind;
  Vec2 place{0};
  double notches = 0;  ///< Of the wheel, away from the user.
  bool pans = false;   ///< A press with another button than the first, or with Shift.
  std::string key{};   ///< As in Control.
};

/// A window that shows images. It is all that limn needs of SDL.
class Display {
 public:
  /// The size is in points, each of which is several pixels on a dense screen.
  Display(const std::string& title, Size size);
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

  /// In pixels.
  [[nodiscard]] Size size() const;
  /// Pixels to a point.
  [[nodiscard]] double density() const;
  [[nodiscard]] double refresh_rate() const;

  void present(const Image& image);
  /// To the clipboard.
  void copy(const std::string& text);

  /// Those that have come, after waiting for the first at most that many seconds, or for ever.
  std::vector<Event> events(std::optional<double> patience);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace limn
