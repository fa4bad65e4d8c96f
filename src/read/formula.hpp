#pragma once

#include "read/value.hpp"

namespace limn {

/// A formula with one or two parameters, such as `sin(x) * cos(y)`.
inline Formula formula_in(const Value& value, const std::string& first = "", const std::string& second = "") {
  return value.blamed([&] { return value.variables().formula(value.text(), first, second); });
}

}  // namespace limn
