#include "inputs_kept.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "command.hpp"

namespace limn::app {
namespace {

// Only an ordinary file can be replaced.
std::optional<std::pair<dev_t, ino_t>> identity_of(const std::filesystem::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  return std::pair(status.st_dev, status.st_ino);
}

// A scene names no font's file, and any font may stand in for a missing letter.
bool is_font(const std::filesystem::path& file) {
  using namespace std::string_view_literals;
  constexpr std::array kStarts{"\0\1\0\0\0"sv, "true\0"sv, "OTTO\0"sv, "ttcf\0"sv};
  std::string start(kStarts[0].size(), ' ');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return std::ranges::contains(kStarts, start) && file.extension() != ".rgba";
}

}  // namespace

void InputsKept::add(const std::filesystem::path& input) {
  if (const auto identity = identity_of(input)) inputs_.emplace(*identity, input);
}

void InputsKept::check(const std::filesystem::path& output) const {
  const auto identity = identity_of(output);
  if (!identity) return;
  if (const auto input = inputs_.find(*identity); input != inputs_.end())
    throw UsageError(fmt::format("the output would replace the input {}; choose another name", input->second.string()));
  if (is_font(output))
    throw UsageError(fmt::format("the output would replace the font {}; choose another name", output.string()));
}

}  // namespace limn::app
