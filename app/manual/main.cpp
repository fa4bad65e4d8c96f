// Writes the man page and the completions into the current folder. The build runs it.
#include <fstream>
#include <sstream>

#include "manual.hpp"

namespace limn::app {
namespace {

// An option that takes one of some words lists them when it refuses another. Asking it leaves the library's tables as
// the only ones.
std::vector<std::string> choices_of(const Option& option) {
  constexpr std::string_view kLead = "use one of: ";
  std::vector<std::string> words;
  try {
    option.take("");
  } catch (const Error& error) {
    const std::string message = error.what();
    const std::size_t lead = message.find(kLead);
    if (lead == std::string::npos) return {};
    std::istringstream list(message.substr(lead + kLead.size()));
    for (std::string word; std::getline(list >> std::ws, word, ',');) words.push_back(word);
  }
  return words;
}

std::vector<Command> described_commands() {
  std::vector<Command> all = commands();
  for (Command& command : all) {
    for (Option& option : command.options) {
      if (option.words.empty()) option.words = choices_of(option);
    }
    command.options.push_back({"-h,--help", "", "Print the options", nullptr});
  }
  return all;
}

void write(const char* name, const std::string& text) {
  if (!(std::ofstream(name) << text << std::flush)) throw Error(fmt::format("cannot write {}", name));
}

}  // namespace
}  // namespace limn::app

int main() try {
  using namespace limn::app;
  const std::vector<Command> all = described_commands();
  write("limn.1", man_page(all));
  write("limn.bash", bash_completion(all));
  write("_limn", zsh_completion(all));
  write("limn.fish", fish_completion(all));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
