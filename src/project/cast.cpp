#include "project/cast.hpp"

#include <ranges>

#include "base/parallel.hpp"

namespace limn {
namespace {

void clear_tables(Drawing& drawing) {
  drawing.circles.clear();
  drawing.sources.clear();
  drawing.surfaces.clear();
  drawing.pens.clear();
  drawing.shaders.clear();
  drawing.ellipses.clear();
}

void shift(std::size_t by, std::same_as<Index> auto&... indices) {
  ((indices += indices != kNoIndex ? static_cast<Index>(by) : 0), ...);
}

// Moves a share's tables to the end of the Drawing's. Sources have their final numbers already.
void append(Drawing& tables, std::span<Instance> instances, Drawing& drawing) {
  const std::size_t surfaces = drawing.surfaces.size();
  const std::size_t pens = drawing.pens.size();
  parallel_for(instances.size(), [&](std::size_t i) {
    Instance& instance = instances[i];
    shift(surfaces, instance.surfaces, instance.back);
    shift(pens, instance.pens, instance.edge_pen, instance.crease_pen, instance.fine_pen, instance.dot_pen,
          instance.hatching.pen);
  });
  for (Surface surface : tables.surfaces) {
    shift(pens, surface.pen);
    shift(drawing.shaders.size(), surface.shader);
    shift(drawing.ellipses.size(), surface.ellipse);
    drawing.surfaces.push_back(surface);
  }
  for (Pen pen : tables.pens) {
    shift(pens, pen.hidden, pen.head);
    shift(surfaces, pen.body);
    drawing.pens.push_back(pen);
  }
  drawing.circles.append_range(tables.circles);
  drawing.sources.append_range(tables.sources);
  drawing.shaders.append_range(tables.shaders | std::views::as_rvalue);
  drawing.ellipses.append_range(tables.ellipses);
}

}  // namespace

std::span<const Instance* const> Cast::lower(const Pass& pass, const Moment& moment, const Lens& lens,
                                             const Lighting& lighting, Medium medium, Drawing& drawing) {
  constexpr std::size_t kLeastShare = 256;
  // A Change may alter how many objects there are, and need not be safe for threads.
  const auto objects = static_cast<std::size_t>(pass.stock.changes ? 0 : pass.stock.objects);
  const std::size_t count = std::clamp<std::size_t>(objects / kLeastShare, 1, worker_count());
  shares_.resize(std::max(shares_.size(), count));
  parallel_jobs(count, [&](std::size_t i) {
    Share& share = shares_[i];
    Drawing& tables = i == 0 ? drawing : share.tables;
    if (i > 0) tables.haze = drawing.haze;
    clear_tables(tables);
    share.instances.clear();
    Lowering lowering(lens, lighting, *std::get<std::shared_ptr<const Form>>(unit_disc_.shape()), medium, tables,
                      share.instances);
    const Ends numbers{static_cast<Index>(objects * i / count),
                       i + 1 < count ? static_cast<Index>(objects * (i + 1) / count) : kNoIndex};
    walk(
        *pass.objects, moment, view_of(pass.stage.camera), share.poses,
        [&](const Placed& placed) { lowering.add(placed); }, numbers);
  });
  instances_.clear();
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) append(shares_[i].tables, shares_[i].instances, drawing);
    for (const Instance& instance : shares_[i].instances) instances_.push_back(&instance);
  }
  return instances_;
}

}  // namespace limn
