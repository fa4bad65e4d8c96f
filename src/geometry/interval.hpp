#pragma once

#include <algorithm>
#include <vector>

namespace limn {

/// A stretch of a line, which runs from 0 to 1.
struct Interval {
  double from = 0;
  double to = 1;

  [[nodiscard]] bool empty() const { return !(from < to); }
  [[nodiscard]] bool holds(double t) const { return from <= t && t <= to; }

  /// Keeps where a value is positive that changes linearly from `start` at 0 to `end` at 1.
  void keep_positive(double start, double end) {
    if (start > 0 && end > 0) return;
    if (start > 0) {
      to = std::min(to, start / (start - end));
    } else {
      from = end > 0 ? std::max(from, start / (start - end)) : 1;
    }
  }
};

/// A union of intervals, in order.
class IntervalSet {
 public:
  /// Gaps narrower than `crack` close.
  void add(Interval added, double crack) {
    const auto first = std::ranges::lower_bound(intervals_, added.from - crack, {}, &Interval::to);
    auto last = first;
    for (; last != intervals_.end() && last->from <= added.to + crack; ++last) {
      added = {std::min(added.from, last->from), std::max(added.to, last->to)};
    }
    if (first == last) {
      intervals_.insert(first, added);
    } else {
      *first = added;
      intervals_.erase(first + 1, last);
    }
  }

  [[nodiscard]] bool holds(double t) const {
    const auto found = std::ranges::lower_bound(intervals_, t, {}, &Interval::to);
    return found != intervals_.end() && found->from <= t;
  }

  [[nodiscard]] bool is_whole() const {
    return !intervals_.empty() && intervals_[0].from <= 0 && intervals_[0].to >= 1;
  }
  [[nodiscard]] const std::vector<Interval>& intervals() const { return intervals_; }
  void clear() { intervals_.clear(); }

 private:
  std::vector<Interval> intervals_;
};

}  // namespace limn
