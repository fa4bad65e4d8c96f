#include "read/variables.hpp"

#include <muParser.h>

#include <bit>
#include <numbers>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "base/words.hpp"

namespace limn {

struct Variables::Machine {
  mu::Parser parser;
  std::string parameters;
  double first = 0;
  double second = 0;
  Dependence dependence = Dependence::none;
  bool is_constant = true;
};

namespace {

constexpr std::size_t kMostMachines = 100'000;

// The same arguments give the same number, so that a frame stays a function of the scene and the time.
double random_for(const double* arguments, int count) {
  std::uint64_t state = 1;
  for (const double argument : std::span(arguments, count))
    state = scramble(state + std::bit_cast<std::uint64_t>(argument + 0.0));
  return std::ldexp(static_cast<double>(state >> 11), -53);
}

void define_functions(mu::Parser& parser) {
  parser.DefineConst("pi", std::numbers::pi);
  parser.DefineConst("e", std::numbers::e);
  parser.DefineFun("random", random_for);
  parser.DefineFun("floor", +[](double x) { return std::floor(x); });
  parser.DefineFun("mod", +[](double x, double period) { return x - period * std::floor(x / period); });
  parser.DefineFun("clamp", +[](double x, double low, double high) { return std::min(std::max(x, low), high); });
}

}  // namespace

void Variables::add_control(std::string_view name, const Control& control) {
  const std::string text(name);
  mu::Parser parser;
  define_functions(parser);
  const bool is_taken = parser.GetFunDef().contains(text) || parser.GetConst().contains(text) ||
                        std::ranges::contains(std::array{"t", "time", "i", "j", "n"}, name);
  if (is_taken) fail("{} already has a meaning in formulas; give the control another name", in_quotes(name));
  if (name.empty() || name.find_first_not_of(parser.ValidNameChars()) != std::string::npos || name[0] <= '9') {
    fail("a control's name starts with a letter and has only letters, digits and _, unlike {}", in_quotes(name));
  }
  controls_.try_emplace(text, control);
  control_values_.try_emplace(text, control.value);
}

void Variables::set(const Moment& moment) {
  time_ = moment.time;
  copy_ = moment.copy;
  copies_ = moment.copies;
  outer_copy_ = moment.outer_copy;
  for (auto& [name, value] : control_values_) {
    const bool is_given = moment.controls != nullptr && moment.controls->contains(name);
    value = (is_given ? *moment.controls : controls_).at(name).value;
  }
}

Formula Variables::formula(std::string_view text, const std::string& first, const std::string& second) {
  if (const auto found = constants_.find(text); found != constants_.end())
    return [value = found->second](double, double) { return value; };
  std::shared_ptr<Machine>& known = machines_[text];
  if (!known || known->parameters != first + second) known = compile(text, first, second);
  if (known->is_constant) {
    constants_.emplace(text, known->parser.Eval());
    machines_.erase(text);
    return formula(text);
  }
  if (machines_.size() > kMostMachines)
    fail("the scene has more than the limit of {} different formulas; use 'repeat' and i", kMostMachines);
  depend_on(known->dependence);
  return [machine = known](double a, double b) {
    machine->first = a;
    machine->second = b;
    return machine->parser.Eval();
  };
}

double Variables::time_for_keyframes(double end) {
  depend_on(Dependence::time);
  last_keyframe_ = std::max(last_keyframe_, end);
  return time_;
}

std::shared_ptr<Variables::Machine> Variables::compile(std::string_view text, const std::string& first,
                                                       const std::string& second) {
  auto machine = std::make_shared<Machine>();
  machine->parameters = first + second;
  std::map<std::string, double*> names{
      {"t", &time_}, {"time", &time_}, {"i", &copy_}, {"j", &outer_copy_}, {"n", &copies_}};
  for (auto& [name, value] : control_values_) names[name] = &value;
  if (!first.empty()) names[first] = &machine->first;
  if (!second.empty()) names[second] = &machine->second;
  const auto refuse = [&](std::string_view cause) {
    std::string known;
    for (const auto& name : names) known += name.first + ", ";
    fail("{} is not a formula: {}; use {}pi, e, + - * / ^ and functions such as sin(), and quote one that has a comma",
         in_quotes(text), cause, known);
  };
  try {
    mu::Parser& parser = machine->parser;
    define_functions(parser);
    for (const auto& [name, value] : names) parser.DefineVar(name, value);
    parser.SetExpr(std::string(text));
    for (const auto& [name, value] : parser.GetUsedVar()) {
      machine->is_constant = false;
      if (value == &machine->first || value == &machine->second) continue;
      machine->dependence = std::max(machine->dependence, value == &time_ ? Dependence::time : Dependence::timeless);
    }
    // muParser would take a lone = for an assignment to the variable.
    for (std::size_t at = 0; (at = text.find('=', at)) != std::string_view::npos; at += 2) {
      if (text.substr(at, 2) != "==" && text.substr(0, at).find_last_of("<>!") + 1 != at)
        refuse("to compare, write ==");
    }
    parser.Eval();
    if (parser.GetNumResults() != 1) refuse("it has a comma outside brackets");
  } catch (const mu::ParserError& error) {
    refuse(error.GetMsg().substr(0, std::min(error.GetMsg().find(" found at"), error.GetMsg().find(" at "))));
  }
  return machine;
}

}  // namespace limn
