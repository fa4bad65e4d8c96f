#pragma once

#include <numeric>

#include "visibility/neighbours.hpp"

namespace limn {

template <class BoundsOf>
MortonOrder order_of(const Drawing& drawing, std::size_t count, const BoundsOf& bounds_of) {
  MortonOrder order;
  order.sort(count, [&](Index i) { return place_of(drawing, bounds_of(i).center()); });
  return order;
}

/// Visits things by where they lie, on every thread, so that they can share searches, and gathers what each makes in
/// the things' own order. It keeps its memory.
template <class T>
class Survey {
 public:
  /// Calls visit(worker, neighbours, thing, outputs). bounds_of(thing) holds all that the thing will search for.
  template <class Items, class BoundsOf, class Visit>
  void run(
      const Drawing& drawing, const Items& items, const MortonOrder& order, const BoundsOf& bounds_of, Buffer<T>& all,
      const Visit& visit, const std::function<void(double)>& report = [](double) {}) {
    const auto probe_of = [&](MortonOrder::Range cluster) {
      Bounds bounds;
      for (Index place = cluster.begin; place < cluster.end; ++place) bounds = joined(bounds, bounds_of(order[place]));
      return probe_around(drawing, bounds);
    };
    const std::size_t jobs = chunk_count(order.size(), kJob);
    const auto range_of = [&](Index job) {
      return MortonOrder::Range{job * kJob, std::min(order.size(), (job + 1) * kJob)};
    };
    workers_.resize(std::max(workers_.size(), worker_count()));
    outputs_.resize(std::max(outputs_.size(), jobs));
    make_room(starts_, order.size() + 1);
    starts_[0] = 0;
    parallel_queue(jobs, report, [&](std::size_t worker, std::size_t job) {
      Neighbours& neighbours = workers_[worker].neighbours;
      Buffer<T>& made = workers_[worker].made;
      made.clear();
      neighbours.visit_all(items, order, range_of(job), probe_of, [&](Index thing) {
        const std::size_t before = made.size();
        visit(worker, neighbours, thing, made);
        starts_[thing + 1] = made.size() - before;
      });
      outputs_[job] = made;
    });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    make_room(all, starts_.back());
    parallel_jobs(jobs, [&](std::size_t job) {
      const T* next = outputs_[job].data();
      for (auto [place, end] = range_of(job); place < end; ++place) {
        for (Index i = starts_[order[place]]; i < starts_[order[place] + 1]; ++i) all[i] = *next++;
      }
    });
  }

 private:
  static constexpr Index kJob = 256;

  struct alignas(64) Worker {
    Neighbours neighbours;
    Buffer<T> made;
  };
  std::vector<Worker> workers_;
  std::vector<Buffer<T>> outputs_;  // Of each job.
  Buffer<Index> starts_;            // Of each thing's outputs.
};

}  // namespace limn
