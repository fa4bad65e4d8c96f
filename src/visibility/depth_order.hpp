#pragma once

#include "base/parallel_sort.hpp"

namespace limn {

/// Sorts layers into painting order. Those whose depths are within the slack of each other go by the scene's order.
template <class T, class Depth, class Slack, class Order>
void sort_far_to_near(std::span<T> layers, const Depth& depth, const Slack& slack, const Order& order) {
  parallel_sort(layers, std::greater(), depth);
  const auto end_of_ties = [&](std::span<T> part, std::size_t place) {
    while (++place < part.size() && depth(part[place - 1]) - depth(part[place]) <= slack(part[place])) continue;
    return place;
  };
  const auto order_ties = [&](this const auto& self, std::span<T> part) -> void {
    constexpr std::size_t kMany = 16'384;
    if (const std::size_t middle = part.size() > kMany ? end_of_ties(part, part.size() / 2) : part.size();
        middle < part.size())
      return parallel_jobs(2, [&](std::size_t i) { self(i == 0 ? part.first(middle) : part.subspan(middle)); });
    for (std::size_t first = 0, end = 0; first < part.size(); first = end) {
      end = end_of_ties(part, first);
      if (end - first > 1) std::ranges::sort(part.subspan(first, end - first), {}, order);
    }
  };
  order_ties(layers);
}

}  // namespace limn
