#include "project/projector.hpp"

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "scene/check.hpp"

namespace limn {
namespace {

constexpr std::size_t kJobSize = 4096;

// Room for the usual few cuts, so that adding them does not move the points.
constexpr std::size_t kSpareCuts = 256;

// A large mesh's tables are made here, side by side, where they have every thread to themselves.
void prepare_tables(const Instance& instance) {
  const Geometry& geometry = *instance.geometry;
  if (geometry.triangles.size() < kJobSize) return;
  parallel_jobs(2, [&](std::size_t job) {
    if (job == 0 && instance.shaded) std::ignore = geometry.normals();
    if (job == 0 && instance.edges != Edges::none) std::ignore = geometry.edges();
    if (job == 1 && instance.inner_side != 0) std::ignore = geometry.outward();
  });
}

}  // namespace

Drawing& Projector::project(const Scene& scene, const Shot& shot) {
  const Size size = shot.size.value_or(Size{scene.canvas.width, scene.canvas.height});
  check(scene.canvas);
  check(scene.camera);
  check(size);
  require_sane("time", shot.time);
  census(scene);
  const Camera camera = scene.camera.fit ? fitted_camera(scene) : scene.camera;
  const Lens lens(camera, scene.canvas, size);

  drawing_.size = size;
  drawing_.background = scene.canvas.background;
  drawing_.focal_length = lens.focal_pixels();
  drawing_.circles.clear();
  drawing_.sources.clear();
  drawing_.surfaces.clear();
  drawing_.pens.clear();
  instances_.clear();
  Lowering lowering(lens, drawing_, instances_, rims_);
  walk(scene, shot.time, view_of(camera), [&](const Placed& placed) { lowering.add(placed); });
  drawing_.margin = kBleed;
  for (const Pen& pen : drawing_.pens) drawing_.margin = std::max(drawing_.margin, pen.width / 2.0 + 1);

  for (const Instance& instance : instances_) prepare_tables(instance);
  const std::size_t points = tally(&Instance::point_count, first_points_);
  make_room(drawing_.points, points + kSpareCuts);
  drawing_.points.resize(points);
  make_room(facings_, tally(&Instance::triangle_count, first_triangles_));

  batches_used_ = 0;
  emit(lens, first_points_, &Emitter::points);
  emit(lens, first_triangles_, &Emitter::triangles);
  for (const auto& [count, step] : {std::pair{&Instance::edge_count, &Emitter::edges},
                                    {&Instance::segment_count, &Emitter::segments},
                                    {&Instance::dot_count, &Emitter::dots}}) {
    tally(count, starts_);
    emit(lens, starts_, step);
  }
  gather();
  return drawing_;
}

// Numbers one kind of element through all the instances, and returns how many there are.
std::size_t Projector::tally(Count count, std::vector<std::size_t>& starts) const {
  starts.assign(1, 0);
  for (const Instance& instance : instances_) starts.push_back(starts.back() + (instance.*count)());
  return starts.back();
}

// Jobs of equal size, so that one huge mesh and many small ones spread equally well.
void Projector::emit(const Lens& lens, const std::vector<std::size_t>& starts, Emit step) {
  const std::size_t first_batch = batches_used_;
  batches_used_ += chunk_count(starts.back(), kJobSize);
  if (batches_.size() < batches_used_) batches_.resize(batches_used_);
  parallel_chunks(starts.back(), kJobSize, [&](std::size_t job, std::size_t begin, std::size_t end) {
    Batch& batch = batches_[first_batch + job];
    batch.cuts.clear();
    batch.triangles.clear();
    batch.ghosts.clear();
    batch.segments.clear();
    batch.circles.clear();
    for (std::size_t i = std::ranges::upper_bound(starts, begin) - starts.begin() - 1; starts[i] < end; ++i) {
      if (starts[i] == starts[i + 1]) continue;
      Emitter emitter(lens, drawing_, instances_[i], first_points_[i], facings_.data() + first_triangles_[i], batch);
      (emitter.*step)(std::max(begin, starts[i]) - starts[i], std::min(end, starts[i + 1]) - starts[i]);
    }
  });
}

void Projector::gather() {
  offsets_.clear();
  Offsets total{drawing_.points.size(), 0, 0, 0, drawing_.circles.size()};
  for (const Batch& batch : std::span(batches_).first(batches_used_)) {
    offsets_.push_back(total);
    total = {total.cuts + batch.cuts.size(), total.triangles + batch.triangles.size(),
             total.ghosts + batch.ghosts.size(), total.segments + batch.segments.size(),
             total.circles + batch.circles.size()};
  }
  drawing_.points.resize(total.cuts);
  drawing_.circles.resize(total.circles);
  make_room(drawing_.triangles, total.triangles);
  make_room(drawing_.ghosts, total.ghosts);
  make_room(drawing_.segments, total.segments);

  parallel_jobs(batches_used_, [&](std::size_t job) {
    Batch& batch = batches_[job];
    const Offsets& at = offsets_[job];
    const auto renumber = [&](std::span<Index> indices) {
      for (Index& index : indices) index = index >= Batch::kCut ? index - Batch::kCut + at.cuts : index;
    };
    if (!batch.cuts.empty()) {
      for (Triangle& triangle : batch.triangles) renumber(triangle.corners);
      for (Triangle& ghost : batch.ghosts) renumber(ghost.corners);
      for (Segment& segment : batch.segments) renumber(segment.ends);
    }
    std::ranges::copy(batch.cuts, drawing_.points.data() + at.cuts);
    std::ranges::copy(batch.triangles, drawing_.triangles.data() + at.triangles);
    std::ranges::copy(batch.ghosts, drawing_.ghosts.data() + at.ghosts);
    std::ranges::copy(batch.segments, drawing_.segments.data() + at.segments);
    std::ranges::copy(batch.circles, drawing_.circles.data() + at.circles);
  });
}

}  // namespace limn
