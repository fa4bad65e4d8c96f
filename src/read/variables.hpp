#pragma once

#include <unordered_map>
#include <utility>

#include "limn/animate.hpp"

namespace limn {

/// What has to stay the same for a value to stay the same.
enum class Dependence { none, timeless, time };

using Formula = std::function<double(double, double)>;

/// The moment for which a scene file's values are read, and the formulas over it. Use it from one thread at a time.
class Variables {
 public:
  Variables() = default;
  Variables(const Variables&) = delete;
  Variables& operator=(const Variables&) = delete;
  ~Variables() = default;

  /// Keeps the earlier control of that name, if there is one.
  void add_control(std::string_view name, const Control& control);
  [[nodiscard]] const Controls& controls() const { return controls_; }

  void set(const Moment& moment);

  /// A formula with up to two parameters, which hide variables of their names. The text must outlive this object.
  /// Throws Error if it is no formula.
  Formula formula(std::string_view text, const std::string& first = "", const std::string& second = "");

  /// The time, for keyframes that end then.
  double time_for_keyframes(double end);
  [[nodiscard]] double last_keyframe() const { return last_keyframe_; }

  void depend_on(Dependence dependence) { dependence_ = std::max(dependence_, dependence); }
  /// Of the values that have been read since it was last taken.
  [[nodiscard]] Dependence dependence() const { return dependence_; }
  Dependence take_dependence() { return std::exchange(dependence_, Dependence::none); }

 private:
  struct Machine;
  std::shared_ptr<Machine> compile(std::string_view text, const std::string& first, const std::string& second);

  double time_ = 0;
  double copy_ = 0;
  double copies_ = 1;
  double outer_copy_ = 0;
  Controls controls_;
  std::map<std::string, double> control_values_;
  std::unordered_map<std::string_view, std::shared_ptr<Machine>> machines_;
  std::unordered_map<std::string_view, double> constants_;  // A machine takes 16 kB, and these need none.
  Dependence dependence_ = Dependence::none;
  double last_keyframe_ = 0;
};

}  // namespace limn
