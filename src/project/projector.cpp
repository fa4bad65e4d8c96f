#include "project/projector.hpp"

#include <numeric>

#include "base/gather.hpp"
#include "scene/check.hpp"

namespace limn {
namespace {

constexpr std::size_t kJobSize = 4096;

// Room for the usual few that batches add, so that the rest need not move.
constexpr std::size_t kSparePoints = 256;

// Each kind of element, in the order in which they are made.
struct Step {
  std::size_t (Instance::*count)() const;
  void (Emitter::*emit)(std::size_t, std::size_t);
};
constexpr std::array<Step, 6> kSteps{{{&Instance::point_count, &Emitter::points},
                                      {&Instance::triangle_count, &Emitter::triangles},
                                      {&Instance::edge_count, &Emitter::edges},
                                      {&Instance::segment_count, &Emitter::segments},
                                      {&Instance::arrow_count, &Emitter::arrows},
                                      {&Instance::dot_count, &Emitter::dots}}};
constexpr std::size_t kPoints = 0;
constexpr std::size_t kTriangles = 1;

// A large mesh's tables are made here, side by side, where they have every thread to themselves.
void prepare_tables(const Instance& instance) {
  const Geometry& geometry = *instance.geometry;
  parallel_jobs(2, [&](std::size_t job) {
    if (job == 0 && instance.shading == Shading::flat) std::ignore = geometry.normals();
    const bool is_smooth = instance.shading == Shading::toon || instance.shading == Shading::hatch;
    if (job == 0 && is_smooth) std::ignore = geometry.corner_normals();
    if (job == 0 && instance.edges != Edges::none) std::ignore = geometry.edges();
    if (job == 1 && instance.culls) std::ignore = geometry.shells();
  });
}

Haze haze_of(const Fog& fog, const Lens& lens) {
  constexpr int kBands = 64;
  Haze haze{channels_of(rgb_of(fog.color.value_or(Color()))), {}};
  for (int step = 0; step < kBands; ++step)
    haze.depths.push_back(lens.depth_at(std::lerp(fog.from, fog.to, (step + 0.5) / kBands)));
  return haze;
}

}  // namespace

Drawing& Projector::project(const Scene& scene, const Pass& pass, const Shot& shot, Medium medium) {
  const Size size = shot.size.value_or(own_size(scene.canvas));
  check(size);
  const Stage& stage = pass.stage;
  const Lens lens(stage.camera, scene.canvas, size);
  const Lighting lighting(stage.light, view_of(stage.camera).linear);

  drawing_.size = size;
  drawing_.background = stage.background;
  drawing_.focal_length = lens.focal_pixels();
  drawing_.haze = stage.fog ? haze_of(*stage.fog, lens) : Haze{};
  drawing_.facet_of.clear();
  instances_ = cast_.lower(pass, {.time = shot.time, .controls = &scene.controls}, lens, lighting, medium, drawing_);
  drawing_.margin = kBleed;
  for (const Pen& pen : drawing_.pens) {
    if (pen.body == kNoIndex) drawing_.margin = std::max(drawing_.margin, pen.width / 2.0 + pen.barb + 1);
  }

  const auto is_large = [](const Instance* instance) { return instance->geometry->triangles.size() >= kJobSize; };
  for (const Instance* instance : those_where(instances_, is_large)) prepare_tables(*instance);
  tally();
  const std::size_t points = starts_[kPoints].back();
  const std::size_t triangles = starts_[kTriangles].back();
  // Round shapes have more of them the larger they appear.
  check_element_count(static_cast<std::int64_t>(points + triangles));
  make_room(drawing_.points, points + kSparePoints);
  drawing_.points.resize(points);
  drawing_.mesh_points = points;
  make_room(facings_, triangles);

  drawing_.inked_meshes.clear();
  const auto is_inked = [&](Index i) {
    return instances_[i]->surfaces != kNoIndex && drawing_.surfaces[instances_[i]->surfaces].pen != kNoIndex;
  };
  for (const Index i : numbers_where(instances_.size(), is_inked)) {
    const Instance& instance = *instances_[i];
    drawing_.inked_meshes.push_back({instance.geometry, static_cast<Index>(starts_[kPoints][i]), instance.surfaces,
                                     instance.culls ? instance.mirror : 0});
  }

  batches_used_ = 0;
  for (std::size_t step = 0; step < kSteps.size(); ++step) emit(lens, lighting, step);
  gather();
  return drawing_;
}

// Numbers each kind of element through all the instances.
void Projector::tally() {
  starts_.resize(kSteps.size());
  for (Buffer<std::size_t>& starts : starts_) {
    make_room(starts, instances_.size() + 1);
    starts[0] = 0;
  }
  parallel_chunks(instances_.size(), 256, [&](std::size_t, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      for (std::size_t step = 0; step < kSteps.size(); ++step)
        starts_[step][i + 1] = (instances_[i]->*kSteps[step].count)();
    }
  });
  for (Buffer<std::size_t>& starts : starts_) std::partial_sum(starts.begin(), starts.end(), starts.begin());
}

// Jobs of equal size, so that one huge mesh and many small ones spread equally well.
void Projector::emit(const Lens& lens, const Lighting& lighting, std::size_t step) {
  const Buffer<std::size_t>& starts = starts_[step];
  const std::size_t first_batch = batches_used_;
  batches_used_ += chunk_count(starts.back(), kJobSize);
  if (batches_.size() < batches_used_) batches_.resize(batches_used_);
  parallel_chunks(starts.back(), kJobSize, [&](std::size_t job, std::size_t begin, std::size_t end) {
    Batch& batch = batches_[first_batch + job];
    batch.reset(drawing_);
    for (std::size_t i = std::ranges::upper_bound(starts, begin) - starts.begin() - 1; starts[i] < end; ++i) {
      if (starts[i] == starts[i + 1]) continue;
      Emitter emitter(lens, lighting, drawing_, *instances_[i], starts_[kPoints][i],
                      facings_.data() + starts_[kTriangles][i], batch);
      (emitter.*kSteps[step].emit)(std::max(begin, starts[i]) - starts[i], std::min(end, starts[i + 1]) - starts[i]);
    }
    if (!drawing_.haze.depths.empty()) batch.add_haze(drawing_);
  });
}

void Projector::gather() {
  offsets_.clear();
  Offsets total{drawing_.points.size(), 0, 0, 0, drawing_.circles.size()};
  for (const Batch& batch : std::span(batches_).first(batches_used_)) {
    offsets_.push_back(total);
    total = {total.points + batch.points.size(), total.triangles + batch.triangles.size(),
             total.ghosts + batch.ghosts.size(), total.segments + batch.segments.size(),
             total.circles + batch.circles.size()};
  }
  drawing_.points.resize(total.points);
  drawing_.circles.resize(total.circles);
  make_room(drawing_.triangles, total.triangles);
  make_room(drawing_.ghosts, total.ghosts);
  make_room(drawing_.segments, total.segments);

  parallel_jobs(batches_used_, [&](std::size_t job) {
    Batch& batch = batches_[job];
    const Offsets& at = offsets_[job];
    const auto renumber = [&](std::span<Index> indices) {
      for (Index& index : indices) index = index >= Batch::kOwn ? index - Batch::kOwn + at.points : index;
    };
    if (!batch.points.empty()) {
      for (Triangle& triangle : batch.triangles) renumber(triangle.corners);
      for (Triangle& ghost : batch.ghosts) renumber(ghost.corners);
      for (Segment& segment : batch.segments) renumber(segment.ends);
    }
    std::ranges::copy(batch.points, drawing_.points.data() + at.points);
    std::ranges::copy(batch.triangles, drawing_.triangles.data() + at.triangles);
    std::ranges::copy(batch.ghosts, drawing_.ghosts.data() + at.ghosts);
    std::ranges::copy(batch.segments, drawing_.segments.data() + at.segments);
    std::ranges::copy(batch.circles, drawing_.circles.data() + at.circles);
  });
}

}  // namespace limn
