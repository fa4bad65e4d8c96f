#pragma once

#include "visibility/sieve.hpp"

namespace limn {

/// Searches an index on behalf of many things. Those that lie together share one search, and each then only sifts
/// what it found. One thread uses it.
///
/// `Items` can `find()` as a BoxTree does, and has the `outline_of(item)` for the sieve. Its items are also in a
/// `tree()`, or else in `bundles()`.
class Neighbours {
 public:
  /// Calls visit(thing) for a range of the order. probe_of(cluster) must ask for all that the cluster's things will.
  template <class Items, class ProbeOf, class Visit>
  void visit_all(const Items& items, const MortonOrder& order, MortonOrder::Range range, const ProbeOf& probe_of,
                 const Visit& visit) {
    constexpr Index kCluster = 32;
    // Sifting this many items takes as long as one search, or as taking in one item.
    constexpr std::size_t kSiftedPerSearch = 16 * Sieve::kWidth;
    constexpr std::size_t kSiftedPerItem = 6;
    order.for_each_cluster(range, kCluster, [&](MortonOrder::Range cluster) {
      const Probe probe = probe_of(cluster);
      const std::size_t most = kSiftedPerSearch * cluster.size() / kCluster + Sieve::kWidth;
      is_shared_ = cluster.size() > 2 && share(items, probe, 2 * most);
      for (Index place = cluster.begin; place < cluster.end; ++place) {
        taken_ = 0;
        visit(order[place]);
        // Among long things each finds a crowd even alone, and sharing pays after all.
        if (place == cluster.begin && taken_ * kSiftedPerItem > 4 * most && cluster.size() > kSiftedPerItem)
          is_shared_ = share(items, probe, taken_ * kSiftedPerItem);
      }
    });
  }

  /// For the thing being visited: calls found(sift(sieve, room)) for its neighbours, some at a time, until that is
  /// false.
  template <class Items, class MakeProbe, class Sift, class Found>
  void find(const Items& items, const MakeProbe& make_probe, const Sift& sift, const Found& found) {
    if (is_shared_) {
      found(sift(sieve_, room_.data()));
      return;
    }
    if constexpr (requires { items.bundles(); }) {
      if (!items.bundles().find(sift, found)) return;
    }
    const Probe probe = make_probe();
    const auto take = [&](std::span<const Index> some) {
      taken_ += some.size();
      fill_sieve(items, probe, some);
      return found(sift(sieve_, room_.data()));
    };
    items.tree().find(probe, std::cref(take));
  }

  /// The same, calling visit(item) for all that pass the sieve.
  template <class Items, class MakeProbe, class Sift, class Visit>
  void for_each(const Items& items, const MakeProbe& make_probe, const Sift& sift, const Visit& visit) {
    find(items, make_probe, sift, [&](std::span<const Index> some) {
      for (const Index item : some) visit(item);
      return true;
    });
  }

 private:
  template <class Items>
  bool share(const Items& items, const Probe& probe, std::size_t most) {
    found_.clear();
    const auto take = [&](std::span<const Index> some) {
      found_.append_range(some);
      return found_.size() <= most;
    };
    items.find(probe, take);
    if (found_.size() > most) return false;
    fill_sieve(items, probe, found_);
    return true;
  }

  template <class Items>
  void fill_sieve(const Items& items, const Probe& probe, std::span<const Index> some) {
    sieve_.clear(probe.center);
    if constexpr (requires { items.expect(some); }) items.expect(some);
    for (const Index item : some) sieve_.add(item, items.outline_of(item));
    room_.resize(sieve_.room_needed());
  }

  Sieve sieve_;
  Buffer<Index> found_;
  Buffer<Index> room_;
  bool is_shared_ = false;
  std::size_t taken_ = 0;
};

}  // namespace limn
