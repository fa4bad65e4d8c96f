#include "visibility/morton_order.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace limn {

Index MortonOrder::middle_of(Range range) const {
  const std::uint32_t differing = keyed_[range.begin].key ^ keyed_[range.end - 1].key;
  if (differing == 0) return std::midpoint(range.begin, range.end);
  // A binary search without branches, which would be mispredicted.
  const std::uint32_t bit = std::bit_floor(differing);
  Index low = range.begin;
  for (Index size = range.size(); size > 1; size -= size / 2)
    low += (keyed_[low + size / 2].key & bit) == 0 ? size / 2 : 0;
  return low + 1;
}

// A radix sort, in which each job counts and then moves its own run of the items.
void MortonOrder::sort_by_key() {
  constexpr int kDigitBits = 9;
  constexpr std::uint32_t kDigit = (1 << kDigitBits) - 1;
  const std::size_t share = std::clamp<std::size_t>(chunk_count(keyed_.size(), worker_count()), 2048, 32'768);
  make_room(spare_, keyed_.size());
  Buffer<std::array<Index, kDigit + 1>> places(chunk_count(keyed_.size(), share));
  for (int shift = 0; shift < 3 * kDigitBits; shift += kDigitBits) {
    parallel_chunks(keyed_.size(), share, [&, shift](std::size_t job, std::size_t begin, std::size_t end) {
      places[job].fill(0);
      for (const Keyed keyed : std::span(keyed_).subspan(begin, end - begin))
        ++places[job][keyed.key >> shift & kDigit];
    });
    Index total = 0;
    for (std::uint32_t digit = 0; digit <= kDigit; ++digit) {
      for (auto& counts : places) total += std::exchange(counts[digit], total);
    }
    parallel_chunks(keyed_.size(), share, [&, shift](std::size_t job, std::size_t begin, std::size_t end) {
      for (const Keyed keyed : std::span(keyed_).subspan(begin, end - begin))
        spare_[places[job][keyed.key >> shift & kDigit]++] = keyed;
    });
    keyed_.swap(spare_);
  }
}

}  // namespace limn
