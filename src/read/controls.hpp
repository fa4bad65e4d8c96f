#pragma once

#include "read/value.hpp"

namespace limn {

Control control_in(const Value& value);

}  // namespace limn
