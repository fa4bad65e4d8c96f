#pragma once

#include <functional>

#include "read/value.hpp"

namespace limn {

/// A formula in one or two variables, such as `sin(x) * cos(y)`. Use the result from one thread at a time.
std::function<double(double, double)> formula_in(const Value& value, const std::string& first = "",
                                                 const std::string& second = "");

}  // namespace limn
