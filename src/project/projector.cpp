#include "project/projector.hpp"

#include "base/parallel.hpp"
#include "scene/check.hpp"

namespace limn {
namespace {

constexpr std::size_t kJobSize = 4096;

// Room for the usual few that batches add, so that the rest need not move.
constexpr std::size_t kSparePoints = 256;

// A large mesh's tables are made here, side by side, where they have every thread to themselves.
void prepare_tables(const Instance& instance) {
  const Geometry& geometry = *instance.geometry;
  if (geometry.triangles.size() < kJobSize) return;
  parallel_jobs(2, [&](std::size_t job) {
    if (job == 0 && instance.shading == Shading::flat) std::ignore = geometry.normals();
    const bool is_smooth = instance.shading == Shading::toon || instance.shading == Shading::hatch;
    if (job == 0 && is_smooth) std::ignore = geometry.corner_normals();
    if (job == 0 && instance.edges != Edges::none) std::ignore = geometry.edges();
    if (job == 1 && instance.culls) std::ignore = geometry.outward();
  });
}

Haze haze_of(const Fog& fog, const Lens& lens) {
  constexpr int kSteps = 64;
  Haze haze{channels_of(rgb_of(fog.color.value_or(Color()))), {}};
  for (int step = 0; step < kSteps; ++step)
    haze.depths.push_back(lens.depth_at(std::lerp(fog.from, fog.to, (step + 0.5) / kSteps)));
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
  drawing_.circles.clear();
  drawing_.facet_of.clear();
  drawing_.sources.clear();
  drawing_.surfaces.clear();
  drawing_.pens.clear();
  drawing_.shaders.clear();
  drawing_.ellipses.clear();
  instances_.clear();
  Lowering lowering(lens, lighting, *std::get<std::shared_ptr<const Form>>(unit_disc_.shape()), medium, drawing_,
                    instances_);
  walk(*pass.objects, {.time = shot.time, .controls = &scene.controls}, view_of(stage.camera), poses_,
       [&](const Placed& placed) { lowering.add(placed); });
  drawing_.margin = kBleed;
  for (const Pen& pen : drawing_.pens) {
    if (pen.body == kNoIndex) drawing_.margin = std::max(drawing_.margin, pen.width / 2.0 + pen.barb + 1);
  }

  for (const Instance& instance : instances_) prepare_tables(instance);
  const std::size_t points = tally(&Instance::point_count, first_points_);
  const std::size_t triangles = tally(&Instance::triangle_count, first_triangles_);
  // Round shapes have more of them the larger they appear.
  check_element_count(static_cast<std::int64_t>(points + triangles));
  make_room(drawing_.points, points + kSparePoints);
  drawing_.points.resize(points);
  drawing_.mesh_points = points;
  make_room(facings_, triangles);

  drawing_.inked_meshes.clear();
  for (std::size_t i = 0; const Instance& instance : instances_) {
    const auto first = static_cast<Index>(first_points_[i++]);
    if (instance.surfaces == kNoIndex || drawing_.surfaces[instance.surfaces].pen == kNoIndex) continue;
    drawing_.inked_meshes.push_back(
        {instance.geometry, first, instance.surfaces, instance.culls ? instance.mirror : 0});
  }

  batches_used_ = 0;
  emit(lens, lighting, first_points_, &Emitter::points);
  emit(lens, lighting, first_triangles_, &Emitter::triangles);
  for (const auto& [count, step] : {std::pair{&Instance::edge_count, &Emitter::edges},
                                    {&Instance::segment_count, &Emitter::segments},
                                    {&Instance::arrow_count, &Emitter::arrows},
                                    {&Instance::dot_count, &Emitter::dots}}) {
    tally(count, starts_);
    emit(lens, lighting, starts_, step);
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
void Projector::emit(const Lens& lens, const Lighting& lighting, const std::vector<std::size_t>& starts, Emit step) {
  const std::size_t first_batch = batches_used_;
  batches_used_ += chunk_count(starts.back(), kJobSize);
  if (batches_.size() < batches_used_) batches_.resize(batches_used_);
  parallel_chunks(starts.back(), kJobSize, [&](std::size_t job, std::size_t begin, std::size_t end) {
    Batch& batch = batches_[first_batch + job];
    batch.reset(drawing_);
    for (std::size_t i = std::ranges::upper_bound(starts, begin) - starts.begin() - 1; starts[i] < end; ++i) {
      if (starts[i] == starts[i + 1]) continue;
      Emitter emitter(lens, lighting, drawing_, instances_[i], first_points_[i], facings_.data() + first_triangles_[i],
                      batch);
      (emitter.*step)(std::max(begin, starts[i]) - starts[i], std::min(end, starts[i + 1]) - starts[i]);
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
