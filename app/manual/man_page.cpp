#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "manual.hpp"

namespace limn::app {
namespace {

constexpr std::string_view kPage = R"(.TH LIMN 1 "" "limn {version}" "User Commands"
.nh
.ad l
.SH NAME
limn \- {summary}
.SH SYNOPSIS
{synopsis}.B limn \-\-version
.SH DESCRIPTION
.B limn
draws lines, shapes, solids, text, artwork and models in perspective, with no GPU.
A scene is a YAML or JSON file.
A model needs no scene: it is centred, fitted and seen from a three-quarter view.
Angles are degrees, and times are seconds.
{commands}.SH OPTIONS
{options}.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
Bad input, or a failed write.
.TP
.B 2
Bad usage.
.SH FILES
These are under the prefix that limn is installed in, such as
.IR /usr .
.TP
.I share/doc/limn
The manual, with the keys of a scene, and examples.
.TP
.I share/limn/scene.schema.json
A JSON Schema, with which an editor completes and checks scenes.
.SH SEE ALSO
.BR ffmpeg (1),
which limn runs to write MP4, WebM and WebP.
)";

std::string roff(const std::string& text) {
  return "\\&" + replaced(replaced(replaced(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string usage_of(const Option& option, const std::string& names) {
  if (is_positional(option)) return fmt::format("\\fI{}\\fR", option.name);
  return fmt::format("\\fB{}\\fR{}", roff(names),
                     is_flag(option) ? "" : fmt::format(" \\fI{}\\fR", roff(option.shape)));
}

std::string synopsis_of(const Command& command) {
  std::string text = fmt::format(".B limn {}\n", command.name);
  for (const bool positional : {true, false}) {
    for (const Option& option : command.options) {
      if (option.required && is_positional(option) == positional) text += usage_of(option, names_of(option)[0]) + "\n";
    }
  }
  return text + "[\\fIoptions\\fR]\n.br\n";
}

std::string section_of(const Command& command) {
  std::string examples;
  std::string remarks;
  std::istringstream lines(command.examples);
  lines.ignore(std::ssize(command.examples), '\n');
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty()) (line.starts_with(' ') ? examples : remarks) += roff(line) + "\n";
  }
  return fmt::format(".SS limn {}\n{}.\n{}.PP\n.EX\n{}.EE\n", command.name, roff(command.summary), remarks, examples);
}

// Each option comes once, under the names of the commands that have it.
std::string options_of(std::span<const Command> commands) {
  std::map<std::vector<std::string>, std::string> groups;
  for (const Command& command : commands) {
    for (const Option& option : command.options) {
      std::vector<std::string> owners;
      for (const Command& other : commands) {
        if (std::ranges::contains(other.options, option.name, &Option::name)) owners.push_back(other.name);
      }
      if (owners[0] != command.name) continue;
      groups[owners] +=
          fmt::format(".TP\n{}\n{}.\n", usage_of(option, replaced(option.name, ",", ", ")), roff(option.help));
    }
  }
  std::string text;
  for (const auto& [owners, options] : groups) text += fmt::format(".SS For {}\n{}", fmt::join(owners, ", "), options);
  return text;
}

}  // namespace

std::string man_page(std::span<const Command> commands) {
  std::string synopsis;
  std::string sections;
  for (const Command& command : commands) {
    synopsis += synopsis_of(command);
    sections += section_of(command);
  }
  return fmt::format(kPage, fmt::arg("version", LIMN_VERSION), fmt::arg("summary", kSummary),
                     fmt::arg("synopsis", synopsis), fmt::arg("commands", sections),
                     fmt::arg("options", options_of(commands)));
}

}  // namespace limn::app
