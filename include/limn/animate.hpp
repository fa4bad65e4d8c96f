// Values that change with time, from copy to copy, or under the user's hand.
#pragma once

#include <algorithm>
#include <concepts>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "limn/color.hpp"
#include "limn/error.hpp"
#include "limn/space.hpp"

namespace limn {

/// A named number that the pointer or keys change in the window. Everywhere else it keeps its value.
struct Control {
  double value = 0;
  /// Its input is the pointer's distance from the canvas's centre along x or y, in canvas pixels.
  std::optional<Axis> pointer{};
  /// Or its input is -1 and +1 while these keys are down: a letter, a digit, or a name such as `left`.
  std::string less{};
  std::string more{};

  double speed = 0;   ///< The value grows by speed * input each second.
  double step = 0;    ///< It grows by step * input at each press. With no `less` key it starts again after `high`.
  double follow = 0;  ///< It trails its first value + follow * input...
  double lag = 0.25;  ///< ...and closes 63% of the gap in this many seconds.
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();

  bool operator==(const Control&) const = default;
};

using Controls = std::map<std::string, Control, std::less<>>;

/// All that a change may depend on.
struct Moment {
  double time = 0;
  int copy = 0;        ///< From 0, of the object or else the nearest group around it that has a `repeat`.
  int copies = 1;      ///< That `repeat`.
  int outer_copy = 0;  ///< Of the next such group.
  const Controls* controls = nullptr;

  /// The value of one of the scene's controls.
  [[nodiscard]] double control(std::string_view name) const;
};

/// A function that changes a fresh copy of a T for each frame. It must give the same for the same moment.
template <class T>
class Change {
 public:
  using Function = std::function<void(T&, const Moment&)>;

  Change() = default;
  template <std::invocable<T&, const Moment&> F>
  Change(F function) : function_(std::make_shared<Function>(std::move(function))), moves_(true) {}

  /// One that does not use the time, so that the scene can still count as a still.
  static Change timeless(Function function) {
    Change change(std::move(function));
    change.moves_ = false;
    return change;
  }

  explicit operator bool() const { return function_ != nullptr; }
  [[nodiscard]] bool moves() const { return moves_; }
  void operator()(T& target, const Moment& moment) const {
    if (function_) (*function_)(target, moment);
  }

 private:
  std::shared_ptr<const Function> function_;
  bool moves_ = false;
};

enum class Ease {
  linear,
  in,         ///< Starts slowly.
  out,        ///< Ends slowly.
  in_out,     ///< Both.
  overshoot,  ///< Passes the end by a tenth, and comes back.
  bounce,     ///< Falls onto the end, and bounces.
  step,       ///< Jumps at the end.
};

/// How much of the way is done after that much of the time, both from 0 to 1.
double eased(Ease ease, double fraction);

inline double mix(double from, double to, double fraction) { return from + (to - from) * fraction; }
inline Vec2 mix(const Vec2& from, const Vec2& to, double fraction) { return from + (to - from) * fraction; }
inline Vec3 mix(const Vec3& from, const Vec3& to, double fraction) { return from + (to - from) * fraction; }
/// Weighted by alpha as in CSS, so that fading to `none` does not darken.
Color mix(const Color& from, const Color& to, double fraction);

template <class T>
struct Keyframe {
  double time;
  T value;
  Ease ease = Ease::linear;  ///< On the way here from the keyframe before.
};

/// A number, a point or a colour over time. Before its first keyframe and after its last it rests.
template <class T>
class Keyframes {
 public:
  Keyframes(std::initializer_list<Keyframe<T>> keys) : Keyframes(std::vector(keys)) {}
  explicit Keyframes(std::vector<Keyframe<T>> keys) : keys_(std::move(keys)) {
    if (keys_.empty()) throw Error("an animated value needs at least one keyframe");
    std::ranges::stable_sort(keys_, {}, &Keyframe<T>::time);
  }

  T operator()(double time) const {
    const auto next = std::ranges::upper_bound(keys_, time, {}, &Keyframe<T>::time);
    if (next == keys_.begin()) return next->value;
    const Keyframe<T>& last = next[-1];
    if (next == keys_.end()) return last.value;
    return limn::mix(last.value, next->value, eased(next->ease, (time - last.time) / (next->time - last.time)));
  }

 private:
  std::vector<Keyframe<T>> keys_;
};

}  // namespace limn
