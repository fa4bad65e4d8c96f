#include "vector/cells.hpp"

#include <ranges>

#include "base/buckets.hpp"
#include "base/gather.hpp"
#include "base/sample.hpp"
#include "vector/carver.hpp"
#include "vector/coverage.hpp"
#include "visibility/survey.hpp"

namespace limn {
namespace {

// Carves on every thread, taking together the items that lie together so that they can share searches.
class Workshop {
 public:
  /// The items are those that may cover the ones asked about.
  Workshop(const Drawing& drawing, std::span<const Index> items, std::span<const Index> asked)
      : drawing_(drawing),
        asked_(asked),
        job_size_(std::clamp<Index>(asked.size() / 256, 1, 256)),
        is_large_(asked.size()) {
    const double large = drawing.extent().x * drawing.extent().y / 32;
    order_ = order_of(drawing, asked.size(), [&](Index i) {
      const Bounds bounds = bounds_of(drawing, asked[i]);
      is_large_[i] = bounds.size().x * bounds.size().y > large ? 1 : 0;
      return bounds;
    });
    occluders_.build(drawing, items);
  }

  [[nodiscard]] std::size_t jobs() const { return chunk_count(asked_.size(), job_size_); }

  /// Calls visit(carver, job, i) for each of those asked about.
  template <class Visit>
  void run(bool sees_through, const Progress& progress, const Visit& visit) const {
    const auto probe_of = [&](MortonOrder::Range cluster) {
      Bounds bounds;
      bool is_clear = false;
      for (Index place = cluster.begin; place < cluster.end; ++place) {
        const Index item = asked_[order_[place]];
        bounds = joined(bounds, bounds_of(drawing_, item));
        is_clear = is_clear || (sees_through && !paint_of(drawing_, item).hides());
      }
      return for_covers(probe_around(drawing_, bounds), is_clear);
    };
    std::vector<Carver> carvers(worker_count(), Carver(drawing_, occluders_));
    const Buffer<Index> queue = longest_first();
    parallel_queue(jobs(), progress, [&](std::size_t worker, std::size_t turn) {
      const Index job = queue[turn];
      Carver& carver = carvers[worker];
      carver.neighbours().visit_all(occluders_, order_, range_of(job), probe_of,
                                    [&](Index i) { visit(carver, job, i); });
    });
  }

 private:
  [[nodiscard]] MortonOrder::Range range_of(Index job) const {
    return {job * job_size_, std::min(order_.size(), (job + 1) * job_size_)};
  }

  // A floor can be as much work as all that stands on it, so it must not be left until last.
  [[nodiscard]] Buffer<Index> longest_first() const {
    Buffer<Index> queue(jobs());
    std::ranges::iota(queue, 0);
    std::ranges::stable_partition(queue, [&](Index job) {
      const auto [begin, end] = range_of(job);
      return std::ranges::any_of(std::views::iota(begin, end),
                                 [&](Index place) { return is_large_[order_[place]] != 0; });
    });
    return queue;
  }

  const Drawing& drawing_;
  std::span<const Index> asked_;
  Index job_size_;  // Few items may still be much work each, so the jobs are small then.
  Buffer<std::uint8_t> is_large_;
  MortonOrder order_;
  Occluders occluders_;
};

// Adds the cells of the items asked about, in parts, and returns the new parts.
std::span<const Cells> carve(const Drawing& drawing, std::span<const Index> items, std::span<const Index> asked,
                             const Progress& progress, std::vector<Cells>& parts) {
  const Workshop workshop(drawing, items, asked);
  parts.resize(parts.size() + workshop.jobs());
  const std::span<Cells> added = std::span(parts).last(workshop.jobs());
  workshop.run(true, progress, [&](Carver& carver, Index job, Index i) { carver.add_cells(asked[i], added[job]); });
  return added;
}

// How a deep scene is cut into slabs, so that each is about a third of a layer thick.
struct Slabs {
  Rect rect{};                // Around nearly all items.
  std::vector<float> depths;  // Where each ends. None if that would not pay.
};

Slabs slabs_for(const Drawing& drawing, std::span<const Index> items) {
  constexpr std::size_t kSample = 2048;
  // Slabs cost about 1% more bytes, which a small scene does not repay in time.
  const double fewest_layers = items.size() > 8 * kSample ? 1.5 : 2.5;
  constexpr double kMostSlabs = 48;
  if (items.size() < kSample) return {};
  const std::size_t stride = items.size() / kSample;
  std::vector<float> depths;
  Bounds spread;
  double area = 0;
  Convex outline;
  for_one_in(stride, items.size(), [&](std::size_t i) {
    outline_of(drawing, items[i], outline);
    area += area_of(outline) * static_cast<double>(stride);
    for (const Vec2& corner : outline) spread.add({corner, 0});
    depths.push_back(box_around(drawing, bounds_of(drawing, items[i])).far);
  });
  const double layers = area / (spread.size().x * spread.size().y);
  const auto hides = [&](Index item) { return paint_of(drawing, item).hides(); };
  if (!(layers > fewest_layers) || !std::ranges::all_of(items, hides)) return {};
  Slabs slabs{{Vec2(spread.low) - kBleed, Vec2(spread.high) + kBleed}, {}};
  std::ranges::sort(depths);
  const auto count = static_cast<std::size_t>(std::min(3 * layers, kMostSlabs));
  for (std::size_t i = 1; i < count; ++i) slabs.depths.push_back(depths[i * depths.size() / count]);
  slabs.depths.push_back(kAnyDepth);
  slabs.depths.erase(std::ranges::unique(slabs.depths).begin(), slabs.depths.end());
  return slabs;
}

// Works from near to far. An item is carved with the slab in which it ends, against only that slab and what has
// turned out to show, and not at all if it lies behind a part of the picture that is already full.
void carve_in_slabs(const Drawing& drawing, std::span<const Index> items, const Slabs& slabs, const Progress& progress,
                    std::vector<Cells>& parts) {
  const auto box_of = [&](Index item) { return box_around(drawing, bounds_of(drawing, item)); };
  Buffer<std::uint8_t> first_slabs(items.size());
  parallel_for(items.size(), [&](std::size_t i) {
    first_slabs[i] = std::ranges::lower_bound(slabs.depths, box_of(items[i]).near) - slabs.depths.begin();
  });
  const Buckets<Index> starting(slabs.depths.size(), items.size(),
                                [&](std::size_t i, const auto& file) { file(first_slabs[i], items[i]); });
  Coverage coverage(slabs.rect, 4 * items.size());
  Buffer<Index> shown;
  Buffer<Index> waiting;
  for (std::size_t slab = 0; slab < starting.size(); ++slab) {
    Buffer<Index> near = those_where(starting[slab], [&](Index item) { return !coverage.hides(box_of(item)); });
    near.append_range(waiting);
    waiting.clear();
    Buffer<Index> asked;
    for (const Index item : near) (box_of(item).far <= slabs.depths[slab] ? asked : waiting).push_back(item);
    if (asked.empty()) continue;
    near.append_range(shown);
    const auto report = [&](double done) {
      progress((static_cast<double>(slab) + done) / static_cast<double>(starting.size()));
    };
    const std::span<const Cells> carved = carve(drawing, near, asked, report, parts);
    const std::size_t bands = worker_count();
    parallel_jobs(bands, [&](std::size_t band) {
      for (const Cells& part : carved) {
        for (std::size_t i = 0; i < part.cells.size(); ++i) {
          coverage.add(part.outlines[i], band, bands);
          if (band == 0 && (shown.empty() || shown.back() != part.cells[i].top)) shown.push_back(part.cells[i].top);
        }
      }
    });
    coverage.settle(slabs.depths[slab]);
  }
}

Cells as_one(std::span<Cells> parts) {
  std::vector<std::pair<std::size_t, std::size_t>> starts(1);
  for (const Cells& part : parts)
    starts.emplace_back(starts.back().first + part.outlines.points.size(), starts.back().second + part.cells.size());
  Cells all;
  all.outlines.points.resize(starts.back().first);
  all.outlines.ends.resize(starts.back().second);
  all.cells.resize(starts.back().second);
  parallel_jobs(parts.size(), [&](std::size_t i) {
    Cells part = std::move(parts[i]);
    const std::size_t point = starts[i].first;
    const std::size_t cell = starts[i].second;
    std::ranges::copy(part.outlines.points, all.outlines.points.data() + point);
    std::ranges::transform(part.outlines.ends, all.outlines.ends.data() + cell, [&](Index end) { return end + point; });
    std::ranges::move(part.cells, all.cells.data() + cell);
  });
  return all;
}

Cells by_place(Cells cells) {
  MortonOrder order;
  order.sort(cells.cells.size(), [&](Index i) { return glm::vec3(cells.outlines[i][0], 0); });
  Cells sorted;
  sorted.cells.resize(order.size());
  Buffer<Index>& ends = sorted.outlines.ends;
  ends.resize(order.size());
  parallel_for(order.size(), [&](Index place) {
    sorted.cells[place] = std::move(cells.cells[order[place]]);
    ends[place] = cells.outlines[order[place]].size();
  });
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  sorted.outlines.points.resize(cells.outlines.points.size());
  parallel_for(order.size(), [&](Index place) {
    std::ranges::copy_backward(cells.outlines[order[place]], sorted.outlines.points.data() + ends[place]);
  });
  return sorted;
}

}  // namespace

Cells find_cells(const Drawing& drawing, std::span<const Index> items, const Progress& progress) {
  std::vector<Cells> parts;
  if (const Slabs slabs = slabs_for(drawing, items); slabs.depths.size() > 1) {
    carve_in_slabs(drawing, items, slabs, progress, parts);
  } else {
    carve(drawing, items, items, progress, parts);
  }
  Cells cells = as_one(parts);
  // Where items fall into many cells, neighbours lie far apart in memory, and all later steps would wait for them.
  if (cells.cells.size() > 2 * items.size() + 20'000) return by_place(std::move(cells));
  return cells;
}

std::vector<std::uint8_t> find_uncovered(const Drawing& drawing, std::span<const Index> items,
                                         std::span<const Index> asked) {
  std::vector<std::uint8_t> uncovered(asked.size());
  const Buffer<Index> opaque = those_where(items, [&](Index item) { return paint_of(drawing, item).hides(); });
  if (opaque.empty()) return std::vector<std::uint8_t>(asked.size(), 1);
  Workshop(drawing, opaque, asked)
      .run(
          false, [](double) {},
          [&](Carver& carver, Index, Index i) { uncovered[i] = carver.is_uncovered(asked[i]) ? 1 : 0; });
  return uncovered;
}

}  // namespace limn
