#include "write/numbered_name.hpp"

#include <fmt/core.h>

namespace limn {

NumberedName::NumberedName(const std::filesystem::path& pattern)
    : folder_(pattern.parent_path()), before_(pattern.stem().string() + "-"), after_(pattern.extension().string()) {
  const std::string name = pattern.filename().string();
  // Only these forms, so that a downloaded "my%20disc.png" is a plain name.
  for (int digits = 0; digits <= 9; ++digits) {
    const std::string mark = digits == 0 ? "%d" : fmt::format("%0{}d", digits);
    if (const std::size_t at = name.find(mark); at != std::string::npos) {
      before_ = name.substr(0, at);
      after_ = name.substr(at + mark.size());
      digits_ = std::max(digits, 1);
      given_ = true;
    }
  }
}

std::filesystem::path NumberedName::operator()(int frame) const {
  return folder_ / fmt::format("{}{:0{}}{}", before_, frame, digits_, after_);
}

}  // namespace limn
