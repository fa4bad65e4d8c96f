#include "vector/cells.hpp"

#include "base/parallel.hpp"
#include "vector/carver.hpp"

namespace limn {

Cells find_cells(const Drawing& drawing, const Occluders& occluders, ItemSet items, const Progress& progress) {
  // Few items may still be much work each, so the jobs are small then.
  const std::size_t job_size = std::clamp<std::size_t>(items.size() / 1024, 1, 256);
  std::vector<Cells> parts(chunk_count(items.size(), job_size));
  std::vector<Carver> carvers(worker_count(), Carver(drawing, occluders, items));
  parallel_queue(parts.size(), progress, [&](std::size_t worker, std::size_t job) {
    for (Index item = job * job_size; item < std::min(items.size(), (job + 1) * job_size); ++item) {
      if (items[item] != 0) carvers[worker].add_cells(item, parts[job]);
    }
  });

  Cells all;
  std::size_t points = 0;
  std::size_t cells = 0;
  for (const Cells& part : parts) {
    points += part.outlines.points.size();
    cells += part.cells.size();
  }
  all.outlines.points.reserve(points);
  all.outlines.ends.reserve(cells);
  all.cells.reserve(cells);
  for (Cells& part : parts) {
    for (std::size_t i = 0; i < part.cells.size(); ++i) all.outlines.add(part.outlines[i]);
    all.cells.insert(all.cells.end(), part.cells.begin(), part.cells.end());
    part = {};
  }
  return all;
}

std::vector<std::uint8_t> find_uncovered(const Drawing& drawing, const Occluders& occluders, ItemSet items,
                                         std::span<const Index> asked) {
  std::vector<std::uint8_t> uncovered(asked.size());
  parallel_chunks(asked.size(), 256, [&](std::size_t, std::size_t begin, std::size_t end) {
    Carver carver(drawing, occluders, items);
    for (std::size_t i = begin; i < end; ++i) uncovered[i] = carver.is_uncovered(asked[i]) ? 1 : 0;
  });
  return uncovered;
}

}  // namespace limn
