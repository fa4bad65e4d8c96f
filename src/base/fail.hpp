#pragma once

#include <fmt/core.h>

#include <utility>

#include "limn/error.hpp"

namespace limn {

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace limn
