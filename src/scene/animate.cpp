#include "limn/animate.hpp"

#include <cmath>

#include "base/fail.hpp"
#include "base/words.hpp"

namespace limn {
namespace {

// A ball that keeps half its speed at each of three bounces, so that each lasts half as long as the one before.
double bounced(double fraction) {
  double time = 2.75 * fraction;  // In lengths of the fall.
  if (time < 1) return time * time;
  double half = 0.5;
  for (time -= 1; time > 2 * half && half > 0.125; half /= 2) time -= 2 * half;
  return 1 - time * (2 * half - time);
}

}  // namespace

double Moment::control(std::string_view name) const {
  if (controls != nullptr) {
    if (const auto found = controls->find(name); found != controls->end()) return found->second.value;
  }
  fail("the scene has no control {}; add it to Scene::controls", in_quotes(name));
}

double eased(Ease ease, double fraction) {
  const double left = 1 - fraction;
  switch (ease) {
    case Ease::linear:
      return fraction;
    case Ease::in:
      return fraction * fraction;
    case Ease::out:
      return 1 - left * left;
    case Ease::in_out:
      return fraction * fraction * (3 - 2 * fraction);
    case Ease::overshoot:
      return 1 - left * left * (2.7 * left - 1.7);
    case Ease::bounce:
      return bounced(fraction);
    case Ease::step:
      break;
  }
  return fraction < 1 ? 0 : 1;
}

Color mix(const Color& from, const Color& to, double fraction) {
  const double alpha = mix(from.alpha, to.alpha, fraction);
  const double weight = alpha > 0 ? fraction * to.alpha / alpha : fraction;
  const auto channel = [&](std::uint8_t Color::* which) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(mix(from.*which, to.*which, weight), 0.0, 255.0)));
  };
  return {channel(&Color::red), channel(&Color::green), channel(&Color::blue),
          static_cast<float>(std::clamp(alpha, 0.0, 1.0))};
}

}  // namespace limn
