#include "vector/schedule.hpp"

#include <algorithm>
#include <queue>
#include <utility>

#include "base/buckets.hpp"

namespace limn {
namespace {

// The state of a topological sort (Kahn, 1962).
struct Waiting {
  Waiting(std::size_t count, std::span<const Before> constraints, Index Before::* first, Index Before::* second)
      : successors(count,
                   [&](const auto& file) {
                     for (const Before& constraint : constraints) file(constraint.*first, constraint.*second);
                   }),
        waits(count) {
    for (const Before& constraint : constraints) ++waits[constraint.*second];
  }

  template <class Ready>
  void finish(Index node, const Ready& ready) {
    for (const Index next : successors[node]) {
      if (--waits[next] == 0) ready(next);
    }
  }

  Buckets<Index> successors;
  std::vector<int> waits;
};

}  // namespace

std::vector<Index> tangled(std::size_t count, std::span<const Before> constraints) {
  std::vector<bool> is_free(count);
  for (const auto& [first, second] :
       {std::pair(&Before::earlier, &Before::later), {&Before::later, &Before::earlier}}) {
    Waiting waiting(count, constraints, first, second);
    std::vector<Index> ready;
    for (Index node = 0; node < count; ++node) {
      if (waiting.waits[node] == 0) ready.push_back(node);
    }
    for (std::size_t i = 0; i < ready.size(); ++i) waiting.finish(ready[i], [&](Index next) { ready.push_back(next); });
    for (const Index node : ready) is_free[node] = true;
  }
  std::vector<Index> rest;
  for (Index node = 0; node < count; ++node) {
    if (!is_free[node]) rest.push_back(node);
  }
  return rest;
}

std::vector<Index> schedule(std::span<const Index> keys, std::span<const Before> constraints) {
  if (keys.empty()) return {};
  if (constraints.empty()) {
    const Buckets<Index> by_key(std::ranges::max(keys) + 1, keys.size(),
                                [&](Index node, const auto& file) { file(keys[node], node); });
    return {std::from_range, by_key.values()};
  }
  struct Batch {
    Index first_ready = kNoIndex;
    Index blocked = 0;
  };
  Waiting waiting(keys.size(), constraints, &Before::earlier, &Before::later);
  std::vector<Batch> batches(std::ranges::max(keys) + 1);
  std::vector<Index> next_ready(keys.size());
  for (const Index key : keys) ++batches[key].blocked;

  // Keys with nothing blocked come first, since they can go in one piece.
  std::priority_queue<std::pair<bool, Index>, std::vector<std::pair<bool, Index>>, std::greater<>> offers;
  const auto ready = [&](Index node) {
    Batch& batch = batches[keys[node]];
    if (--batch.blocked == 0 || batch.first_ready == kNoIndex) offers.emplace(batch.blocked > 0, keys[node]);
    next_ready[node] = std::exchange(batch.first_ready, node);
  };
  for (Index node = keys.size(); node-- > 0;) {
    if (waiting.waits[node] == 0) ready(node);
  }

  std::vector<Index> order;
  order.reserve(keys.size());
  for (Index lowest = 0; order.size() < keys.size();) {
    if (offers.empty()) {
      while (waiting.waits[lowest] <= 0) ++lowest;
      waiting.waits[lowest] = 0;
      ready(lowest);
    }
    Batch& batch = batches[offers.top().second];
    offers.pop();
    while (batch.first_ready != kNoIndex) {
      order.push_back(std::exchange(batch.first_ready, next_ready[batch.first_ready]));
      waiting.finish(order.back(), ready);
    }
  }
  return order;
}

}  // namespace limn
