// What a subcommand is, as plain data. main.cpp parses by it, and manual/ describes it.
#pragma once

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <functional>
#include <limn/error.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace limn::app {

/// An option that is wrong, or options that are each fine but do not go together.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Option {
  std::string name;   ///< Such as "-o,--output"; without a dash it is positional.
  std::string shape;  ///< Such as "WxH"; empty for a flag.
  std::string help;
  std::function<void(const std::string&)> take;  ///< An Error from it is bad usage.
  bool required = false;
  bool repeats = false;
  std::vector<std::string> words{};  ///< For a shell to offer; or, for a FILE, its extensions.
};

struct Command {
  std::string name;
  std::string summary;
  std::string examples;  ///< "Examples:", indented commands, and perhaps a paragraph.
  std::function<void()> run;
  std::vector<Option> options{};

  /// An option that stores what `parse` makes of its text.
  template <class Target, class Parse>
  Option& add(std::string option, std::string shape, Target& target, Parse parse, std::string help) {
    return options.emplace_back(Option{std::move(option), std::move(shape), std::move(help),
                                       [&target, parse](const std::string& text) { target = parse(text); }});
  }

  void add_flag(std::string option, bool& target, bool value, std::string help) {
    options.push_back({std::move(option), "", std::move(help), [&target, value](const auto&) { target = value; }});
  }
};

Command render_command();
Command view_command();
Command info_command();

inline std::vector<Command> commands() { return {render_command(), view_command(), info_command()}; }

inline constexpr std::string_view kSummary = "draws 3D scenes and models as crisp 2D art";

template <class Number>
std::optional<Number> number_in(std::string_view text) {
  Number value{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc() && stop == text.data() + text.size();
  return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

template <class Number>
Number positive_in(std::string_view text) {
  const Number value = number_in<Number>(text).value_or(0);
  if (value > 0) return value;
  throw Error(fmt::format("expected a number above 0, not '{}'", text));
}

}  // namespace limn::app
