#pragma once

#include <filesystem>
#include <string>

namespace limn {

/// The names of a sequence's files, from a pattern such as `frame-%04d.png`.
class NumberedName {
 public:
  /// A name with no `%d` gets `-%04d` before its extension.
  explicit NumberedName(const std::filesystem::path& pattern);

  [[nodiscard]] bool was_given() const { return given_; }
  std::filesystem::path operator()(int frame) const;

 private:
  std::filesystem::path folder_;
  std::string before_;
  std::string after_;
  int digits_ = 4;
  bool given_ = false;
};

}  // namespace limn
