#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

#include "base/buffer.hpp"
#include "base/parallel.hpp"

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

  /// The same on several threads, calling `list(i, file)` twice for every i below `inputs`.
  template <class List>
  Buckets(std::size_t count, std::size_t inputs, const List& list) : starts_(count + 1) {
    // Each part needs counts of its own.
    constexpr std::size_t kMostParts = 4;
    constexpr std::size_t kLeastPart = 2048;
    const std::size_t parts = std::clamp<std::size_t>(inputs / kLeastPart, 1, std::min(worker_count(), kMostParts));
    std::vector<Buffer<std::uint32_t>> places(parts);
    const auto for_each = [&](std::size_t part, const auto& file) {
      for (std::size_t i = inputs * part / parts, end = inputs * (part + 1) / parts; i < end; ++i) list(i, file);
    };
    parallel_jobs(parts, [&](std::size_t part) {
      places[part].assign(count, 0);
      for_each(part, [counts = places[part].data()](std::size_t bucket, const T&) { ++counts[bucket]; });
    });
    std::uint32_t total = 0;
    for (std::size_t bucket = 0; bucket < count; ++bucket) {
      starts_[bucket] = total;
      for (Buffer<std::uint32_t>& counts : places) total += std::exchange(counts[bucket], total);
    }
    starts_[count] = total;
    values_.resize(total);
    parallel_jobs(parts, [&](std::size_t part) {
      for_each(part, [next = places[part].data(), values = values_.data()](std::size_t bucket, const T& value) {
        values[next[bucket]++] = value;
      });
    });
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const T> values() const { return values_; }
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
