#pragma once

#include <set>

#include "limn/animate.hpp"

namespace limn {

using KeySet = std::set<std::string, std::less<>>;

/// What the user's hands are doing.
struct Hands {
  KeySet held{};
  Vec2 pointer{0};      ///< From the canvas's centre, where it was last seen.
  bool points = false;  ///< It is over the window.
};

/// Moves a control on, by the same amount however the time is cut into steps. `rest` is its first value.
void steer(Control& control, double rest, const Hands& hands, double seconds);

/// Whether steer() would change it.
bool is_restless(Control control, double rest, const Hands& hands);

/// For a control with a `step`.
void press(Control& control, std::string_view key);

}  // namespace limn
