#include "window/steering.hpp"

#include <cmath>

namespace limn {

void steer(Control& control, double rest, const Hands& hands, double seconds) {
  const double input = control.pointer ? hands.pointer[static_cast<int>(*control.pointer)]
                                       : static_cast<int>(hands.held.contains(control.more)) -
                                             static_cast<int>(hands.held.contains(control.less));
  if (hands.points || !control.pointer) control.value += control.speed * input * seconds;
  if (control.follow != 0) {
    const double goal = rest + control.follow * input;
    const double gap = control.lag > 0 ? (goal - control.value) * std::exp(-seconds / control.lag) : 0;
    // It arrives in the end, so that the window can rest.
    control.value = std::abs(gap) > std::abs(control.follow) * (control.pointer ? 1e-2 : 1e-4) ? goal - gap : goal;
  }
  control.value = std::clamp(control.value, control.low, control.high);
}

bool is_restless(Control control, double rest, const Hands& hands) {
  const double before = control.value;
  steer(control, rest, hands, 1);
  return control.value != before;
}

void press(Control& control, std::string_view key) {
  if (key != control.more && key != control.less) return;
  const double next = control.value + (key == control.more ? control.step : -control.step);
  const bool starts_again =
      control.less.empty() && next > control.high + 1e-9 * control.step && std::isfinite(control.low);
  control.value = starts_again ? control.low : std::clamp(next, control.low, control.high);
}

}  // namespace limn
