#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "limn/space.hpp"

namespace limn {

/// How many of the rising levels a value has reached.
inline std::size_t band_of(double value, std::span<const double> levels) {
  return std::ranges::upper_bound(levels, value) - levels.begin();
}

/// Cuts a triangle wherever a value, which is linear across it, passes one of the rising levels, and calls
/// visit(band, corners) for each convex piece. Neighbours get the very same points on the side that they share.
template <class Visit>
void for_each_slice(const std::array<Vec3, 3>& corners, const Vec3& values, std::span<const double> levels,
                    const Visit& visit) {
  const std::size_t lowest = band_of(std::min({values.x, values.y, values.z}), levels);
  const std::size_t highest = band_of(std::max({values.x, values.y, values.z}), levels);
  if (lowest == highest) return visit(lowest, std::span<const Vec3>(corners));
  for (std::size_t band = lowest; band <= highest; ++band) {
    const double floor = band > 0 ? levels[band - 1] : -std::numeric_limits<double>::infinity();
    const double ceiling = band < levels.size() ? levels[band] : std::numeric_limits<double>::infinity();
    std::array<Vec3, 6> piece{};
    std::size_t count = 0;
    for (int from = 0; from < 3; ++from) {
      const int to = (from + 1) % 3;
      const bool rises = values[from] < values[to];
      const int low = rises ? from : to;
      const int high = rises ? to : from;
      if (values[from] >= floor && values[from] <= ceiling) piece[count++] = corners[from];
      for (const double level : {rises ? floor : ceiling, rises ? ceiling : floor}) {
        if (level <= values[low] || level >= values[high]) continue;
        piece[count++] =
            corners[low] + (corners[high] - corners[low]) * ((level - values[low]) / (values[high] - values[low]));
      }
    }
    if (count >= 3) visit(band, std::span<const Vec3>(piece).first(count));
  }
}

}  // namespace limn
