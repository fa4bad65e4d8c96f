#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "base/buffer.hpp"

namespace limn {

/// Numbers distinct values in order of first appearance. It is a hash set that stores only those numbers, and is
/// several times faster than std::unordered_map on millions of points.
template <class Value, class Hash>
class Numbering {
 public:
  explicit Numbering(std::size_t expected) {
    values_.reserve(expected);
    rehash(std::bit_ceil(2 * expected + 2));
  }

  std::uint32_t operator()(const Value& value) {
    std::uint32_t& slot = slot_for(value);
    if (slot != kEmpty) return slot;
    slot = static_cast<std::uint32_t>(values_.size());
    values_.push_back(value);
    if (2 * values_.size() > slots_.size()) rehash(2 * slots_.size());
    return static_cast<std::uint32_t>(values_.size() - 1);
  }

  /// Starts to fetch the memory that numbering this value will need.
  void expect(const Value& value) const { __builtin_prefetch(&slots_[Hash()(value) & (slots_.size() - 1)]); }

  [[nodiscard]] const std::vector<Value>& values() const { return values_; }
  std::vector<Value> take() && { return std::move(values_); }

 private:
  static constexpr std::uint32_t kEmpty = ~std::uint32_t{0};

  std::uint32_t& slot_for(const Value& value) {
    for (std::size_t i = Hash()(value);; ++i) {
      std::uint32_t& slot = slots_[i & (slots_.size() - 1)];
      if (slot == kEmpty || values_[slot] == value) return slot;
    }
  }

  void rehash(std::size_t size) {
    slots_.assign(size, kEmpty);
    for (std::uint32_t i = 0; i < values_.size(); ++i) slot_for(values_[i]) = i;
  }

  std::vector<Value> values_;
  Buffer<std::uint32_t> slots_;
};

}  // namespace limn
