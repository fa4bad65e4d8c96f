// What the peers that draw pixels share: a sort by depth, and the timing.
#pragma once

#include <algorithm>
#include <chrono>
#include <numeric>

#include "course.hpp"

namespace peer {

using Pixels = std::vector<std::uint32_t>;

/// A counting sort in steps of 1/64, far to near.
class DepthSort {
 public:
  template <class DepthOf>
  const std::vector<std::uint32_t>& operator()(std::size_t count, const DepthOf& depth_of) {
    keys_.resize(count);
    order_.resize(count);
    starts_.assign(1 << 16, 0);
    for (std::size_t i = 0; i < count; ++i)
      ++starts_[keys_[i] = std::clamp(static_cast<int>((512 - depth_of(i)) * 64), 0, 65535)];
    std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0U);
    for (std::size_t i = 0; i < count; ++i) order_[starts_[keys_[i]]++] = i;
    return order_;
  }

 private:
  std::vector<std::uint16_t> keys_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> order_;
};

/// Times draw(view, pixels) after two frames of warming up. Writes the median seconds to `peer.time`, and frame 0 to
/// `peer.rgba`.
template <class Draw>
void time_frames(int frames, Draw& draw) {
  Pixels pixels(std::size_t{kWidth} * kHeight);
  std::vector<double> seconds;
  for (int frame = -2; frame < frames; ++frame) {
    const auto start = std::chrono::steady_clock::now();
    draw(view_at(frame), pixels);
    if (frame >= 0) seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(seconds);
  std::ofstream("peer.time") << seconds[frames / 2];
  draw(view_at(0), pixels);
  std::ofstream("peer.rgba", std::ios::binary).write(reinterpret_cast<char*>(pixels.data()), 4 * std::ssize(pixels));
}

}  // namespace peer
