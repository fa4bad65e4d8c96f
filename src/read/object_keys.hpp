#pragma once

#include "limn/object.hpp"
#include "read/value.hpp"

namespace limn {

/// The keys that any object may have: its name, place, motion and style.
std::span<const Key<Object>> object_keys();

}  // namespace limn
