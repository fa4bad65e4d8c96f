// The command, described for man and for the shells.
#pragma once

#include <span>

#include "../command.hpp"

namespace limn::app {

inline bool is_positional(const Option& option) { return !option.name.starts_with('-'); }
inline bool is_flag(const Option& option) { return option.shape.empty(); }
inline bool takes_file(const Option& option) { return option.shape == "FILE"; }

/// Such as "-o" and "--output".
inline std::vector<std::string> names_of(const Option& option) {
  const std::size_t comma = option.name.find(',');
  if (comma == std::string::npos) return {option.name};
  return {option.name.substr(0, comma), option.name.substr(comma + 1)};
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

std::string man_page(std::span<const Command> commands);

std::string bash_completion(std::span<const Command> commands);
std::string zsh_completion(std::span<const Command> commands);
std::string fish_completion(std::span<const Command> commands);

}  // namespace limn::app
