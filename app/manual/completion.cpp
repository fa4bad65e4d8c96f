#include <fmt/format.h>

#include "manual.hpp"

namespace limn::app {
namespace {

// It needs nothing from the bash-completion package.
constexpr std::string_view kBash = R"sh(# Completion of limn for bash.
_limn_words() {{
  mapfile -t COMPREPLY < <(compgen -W "$1" -- "$word")
}}

# Folders, and files that match a pattern in any case.
_limn_files() {{
  local file
  compopt -o filenames
  while IFS= read -r file; do
    if [[ -d ${{file/#\~/$HOME}} || ${{file,,}} == $1 ]]; then COMPREPLY+=("$file"); fi
  done < <(compgen -f -- "$word")
}}

_limn() {{
  local word=$2 before=$3
  # bash splits --style=wire at the sign.
  if [[ $before == = ]]; then before=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  COMPREPLY=()
  if ((COMP_CWORD == 1)); then
    _limn_words '{}--help --version'
    return
  fi
  case ${{COMP_WORDS[1]}} in
{}  esac
}}

complete -F _limn limn
)sh";

constexpr std::string_view kZsh = R"sh(#compdef limn
local curcontext=$curcontext state state_descr line
local -A opt_args
_arguments -C '(- *)'{{-h,--help}}'[Print the commands]' '(- *)--version[Print the version]' \
  '1:command:(({}))' '*:: :->options' && return
[[ $state == options ]] || return
case $words[1] in
{}esac
)sh";

constexpr std::string_view kFish = R"sh(# Completion of limn for fish.

# Folders, and files with one of these extensions in any case.
function __limn_files
    __fish_complete_path (commandline -ct) | string match -rie -- '(?:/|\.(?:'(string join '|' $argv)'))(?:\t|$)'
end

complete -c limn -f
complete -c limn -n __fish_use_subcommand -s h -l help -d 'Print the commands'
complete -c limn -n __fish_use_subcommand -l version -d 'Print the version'
)sh";

// All three shells read it alike.
std::string in_quotes(const std::string& text) { return "'" + replaced(text, "'", R"('\'')") + "'"; }

std::string bash_action(const Option& option) {
  if (option.words.empty()) return takes_file(option) ? "_limn_files '*'" : ":";
  return takes_file(option) ? fmt::format("_limn_files '*.@({})'", fmt::join(option.words, "|"))
                            : fmt::format("_limn_words '{}'", fmt::join(option.words, " "));
}

std::string bash_case(const Command& command) {
  std::string values;
  std::string positional = ":";
  std::vector<std::string> names;
  for (const Option& option : command.options) {
    if (is_positional(option)) {
      positional = bash_action(option);
      continue;
    }
    names.push_back(replaced(option.name, ",", " "));
    if (!is_flag(option))
      values += fmt::format("        {}) {} ;;\n", replaced(option.name, ",", " | "), bash_action(option));
  }
  return fmt::format(R"sh(    {})
      case $before in
{}        *) if [[ $word == -* ]]; then _limn_words '{}'; else {}; fi ;;
      esac
      ;;
)sh",
                     command.name, values, fmt::join(names, " "), positional);
}

std::string zsh_value(const Option& option) {
  if (is_flag(option)) return "";
  const std::string label = fmt::format(":{}:", replaced(option.shape, ":", "\\:"));
  if (option.words.empty()) return label + (takes_file(option) ? "_files" : " ");
  return label + (takes_file(option) ? fmt::format("_files -g \"(#i)*.({})(-.)\"", fmt::join(option.words, "|"))
                                     : fmt::format("({})", fmt::join(option.words, " ")));
}

std::string zsh_case(const Command& command) {
  std::vector<std::string> specs;
  for (const Option& option : command.options) {
    if (is_positional(option)) {
      specs.push_back(in_quotes(zsh_value(option)));
      continue;
    }
    const std::string times = option.repeats ? "*" : fmt::format("({})", replaced(option.name, ",", " "));
    for (const std::string& name : names_of(option)) {
      const char* joint = is_flag(option) ? "" : name.starts_with("--") ? "=" : "+";
      specs.push_back(in_quotes(
          fmt::format("{}{}{}[{}]{}", times, name, joint, replaced(option.help, "]", "\\]"), zsh_value(option))));
    }
  }
  return fmt::format("  {})\n    _arguments \\\n      {}\n    ;;\n", command.name, fmt::join(specs, " \\\n      "));
}

std::string fish_arguments(const Option& option) {
  if (is_positional(option)) return fmt::format("-a '(__limn_files {})'", fmt::join(option.words, " "));
  std::string text;
  for (const std::string& name : names_of(option))
    text += name.starts_with("--") ? fmt::format("-l {} ", name.substr(2)) : fmt::format("-s {} ", name.substr(1));
  if (!is_flag(option)) text += takes_file(option) ? "-rF " : "-x ";
  if (!option.words.empty()) text += fmt::format("-a '{}' ", fmt::join(option.words, " "));
  return text + "-d " + in_quotes(option.help);
}

}  // namespace

std::string bash_completion(std::span<const Command> commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += command.name + " ";
    cases += bash_case(command);
  }
  return fmt::format(kBash, names, cases);
}

std::string zsh_completion(std::span<const Command> commands) {
  std::vector<std::string> names;
  std::string cases;
  for (const Command& command : commands) {
    names.push_back(fmt::format("{}\\:\"{}\"", command.name, command.summary));
    cases += zsh_case(command);
  }
  return fmt::format(kZsh, fmt::join(names, " "), cases);
}

std::string fish_completion(std::span<const Command> commands) {
  std::string text(kFish);
  for (const Command& command : commands) {
    text += fmt::format("\ncomplete -c limn -n __fish_use_subcommand -a {} -d {}\n", command.name,
                        in_quotes(command.summary));
    for (const Option& option : command.options)
      text += fmt::format("complete -c limn -n '__fish_seen_subcommand_from {}' {}\n", command.name,
                          fish_arguments(option));
  }
  return text;
}

}  // namespace limn::app
