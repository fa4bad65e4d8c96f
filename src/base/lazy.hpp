#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "base/parallel.hpp"

namespace limn {

/// A value that an immutable, shared object works out when it is first needed, by whichever thread comes first.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(const Make& make) const {
    if (!ready_.load(std::memory_order_acquire)) {
      const std::lock_guard lock(mutex_);
      if (!value_) under_lock([&] { value_.emplace(make()); });
      ready_.store(true, std::memory_order_release);
    }
    return *value_;
  }

 private:
  mutable std::atomic<bool> ready_ = false;
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

}  // namespace limn
