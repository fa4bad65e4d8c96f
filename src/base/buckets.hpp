#pragma once

#include <cstdint>
#include <numeric>
#include <span>

#include "base/buffer.hpp"

namespace limn {

/// Values grouped by a small whole number, in two flat arrays. Each bucket is in the order of filing.
template <class T>
class Buckets {
 public:
  Buckets() = default;

  /// Calls `list(file)` twice; both times it must call `file(bucket, value)` for the same values.
  template <class List>
  Buckets(std::size_t count, const List& list) : starts_(count + 2, 0) {
    list([&](std::size_t bucket, const T&) { ++starts_[bucket + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    values_.resize(starts_.back());
    list([&](std::size_t bucket, const T& value) { values_[starts_[bucket + 1]++] = value; });
    starts_.pop_back();
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  std::span<T> operator[](std::size_t bucket) {
    return {values_.data() + starts_[bucket], values_.data() + starts_[bucket + 1]};
  }
  std::span<const T> operator[](std::size_t bucket) const {
    return {values_.data() + starts_[bucket], values_.data() + starts_[bucket + 1]};
  }

 private:
  Buffer<std::uint32_t> starts_{0};
  Buffer<T> values_;
};

}  // namespace limn
