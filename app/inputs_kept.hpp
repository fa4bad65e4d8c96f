#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>

namespace limn::app {

/// The files that a job has read, under whatever name or link, so that it writes over none of them.
class InputsKept {
 public:
  void add(const std::filesystem::path& input);

  /// Throws UsageError if it is one of them, or a font.
  void check(const std::filesystem::path& output) const;

 private:
  std::map<std::pair<dev_t, ino_t>, std::filesystem::path> inputs_;
};

}  // namespace limn::app
