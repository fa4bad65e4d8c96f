#pragma once

#include <stdexcept>

namespace limn {

/// What limn throws for bad input or a failed write. The message names the file and line where there are any,
/// the cause, and the likely fix.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace limn
