#pragma once

#include "limn/scene.hpp"

namespace limn {

struct Stock : Census {
  bool changes = false;  ///< Some object has a Change.

  /// Throws Error past one of the limits.
  Stock& operator+=(const Stock& more);
};

/// The census of one layer of a scene.
Stock stock_of(const std::deque<Object>& objects);

}  // namespace limn
