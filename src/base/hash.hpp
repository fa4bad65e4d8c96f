#pragma once

#include <cstdint>

namespace limn {

/// Spreads every bit of a key over the whole word.
constexpr std::uint64_t scramble(std::uint64_t key) {
  constexpr std::uint64_t kGolden = 0x9e3779b97f4a7c15;
  key = (key ^ key >> 32) * kGolden;
  key = (key ^ key >> 29) * kGolden;
  return key ^ key >> 32;
}

}  // namespace limn
