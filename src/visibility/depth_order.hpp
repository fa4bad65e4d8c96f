#pragma once

#include "base/parallel_sort.hpp"

namespace limn {

/// Sorts layers into painting order. Those whose depths are within the slack of each other go by the scene's order.
template <class T, class Depth, class Slack, class Order>
void sort_far_to_near(std::span<T> layers, const Depth& depth, const Slack& slack, const Order& order) {
  parallel_sort(layers, std::greater(), depth);
  for (auto first = layers.begin(); first != layers.end();) {
    auto last = first + 1;
    while (last != layers.end() && depth(last[-1]) - depth(*last) <= slack(*last)) ++last;
    if (last - first > 1) std::ranges::sort(first, last, {}, order);
    first = last;
  }
}

}  // namespace limn
