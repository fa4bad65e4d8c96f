#include "vector/composer.hpp"

#include <ranges>

#include "base/hash.hpp"
#include "base/numbering.hpp"
#include "base/parallel.hpp"
#include "geometry/grid_point.hpp"
#include "visibility/sight.hpp"

namespace limn {
namespace {

using LayerName = std::pair<Index, std::string_view>;  // Within a parent.

struct LayerNameHash {
  std::size_t operator()(const LayerName& name) const {
    return std::hash<std::string_view>()(name.second) + scramble(name.first);
  }
};

std::optional<std::size_t> optional_layer(Index layer) {
  return layer != kNoIndex ? std::optional(layer) : std::nullopt;
}

}  // namespace

// Paper gets measured, so it has two decimals however large it is.
Composer::Composer(const Drawing& drawing, Page& page)
    : page_(page), steps_(std::max(grid_steps(drawing.size), page.paper ? 100.0 : 0.0)) {
  page_.size = drawing.size;
  page_.decimals = static_cast<int>(std::lround(std::log10(steps_)));
  // Copies of an object have one name, and share its layer.
  Numbering<LayerName, LayerNameHash> known(16);
  const std::size_t first = page_.layers.size();
  const auto layer_named = [&](std::string_view name, Index parent) {
    if (name.empty()) return parent;
    const auto layer = static_cast<Index>(first + known({parent, name}));
    if (layer == page_.layers.size()) page_.layers.push_back({std::string(name), optional_layer(parent)});
    return layer;
  };
  for (const Source& source : drawing.sources) {
    source_layers_.push_back(layer_named(source.name, source.group != kNoIndex ? layer_of(source.group) : kNoIndex));
  }
  const std::vector<Surface>& surfaces = drawing.surfaces;
  for (std::size_t i = 0; i < surfaces.size(); ++i) {
    const auto is_sibling = [&](std::size_t j) {
      return j < surfaces.size() && surfaces[j].source == surfaces[i].source;
    };
    surface_layers_.push_back(
        layer_named(is_sibling(i - 1) || is_sibling(i + 1) ? surfaces[i].part : "", layer_of(surfaces[i].source)));
  }
}

void Composer::round(Page::Polyline& line) const {
  std::vector<Vec2>& points = line.points;
  for (Vec2& point : points) point = Vec2(on_grid(point, steps_)) / steps_;
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (line.closed && points.size() > 1 && points.back() == points.front()) points.pop_back();
}

void Composer::expect(std::size_t marks) {
  if (page_.marks.size() + marks <= page_.marks.capacity()) return;
  page_.marks.reserve(page_.marks.size() + marks + marks / 8);
  // One thread will fill it, but all can fetch its pages.
  auto* const room = reinterpret_cast<std::byte*>(page_.marks.data() + page_.marks.size());
  ask_for_huge_pages(room, marks * sizeof(Page::Mark));
  parallel_chunks(marks * sizeof(Page::Mark), kHugePage,
                  [&](std::size_t, std::size_t begin, std::size_t) { room[begin] = std::byte{0}; });
}

void Composer::add(std::span<Page::Polyline> lines, const Paint& paint, Index layer, bool joins) {
  const std::size_t points = point_count(lines);
  if (points == 0) return;
  if (!joins || last_points_ + points > kMostPoints || page_.marks.back().paint != paint ||
      page_.marks.back().layer != optional_layer(layer)) {
    page_.marks.push_back(mark_of(Page::Path(), paint, layer));
    last_points_ = 0;
  }
  last_points_ += points;
  std::get<Page::Path>(page_.marks.back().shape).append_range(lines | std::views::as_rvalue);
}

void Composer::add(const Page::Ellipse& ellipse, const Paint& paint, Index layer) {
  page_.marks.push_back(mark_of(ellipse, paint, layer));
  last_points_ = kMostPoints;
}

void Composer::add_each(std::size_t count, const std::function<Page::Mark(std::size_t)>& mark_at) {
  if (count == 0) return;
  std::vector<Page::Mark>& marks = page_.marks;
  const auto is_empty = [](const Page::Mark& mark) {
    const auto* path = std::get_if<Page::Path>(&mark.shape);
    return path != nullptr && path->empty();
  };
  marks.resize(marks.size() + count);
  const std::span<Page::Mark> added = std::span(marks).last(count);
  std::atomic<bool> any_is_empty = false;
  parallel_chunks(count, 1 + count / 256, [&](std::size_t, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (is_empty(added[i] = mark_at(i))) any_is_empty = true;
    }
  });
  if (any_is_empty) marks.resize(marks.size() - std::ranges::remove_if(added, is_empty).size());
  last_points_ = kMostPoints;
}

Page::Mark Composer::mark_of(Page::Path lines, Paint paint, Index layer) {
  return {std::move(lines), std::move(paint), optional_layer(layer)};
}

Page::Mark Composer::mark_of(const Page::Ellipse& ellipse, Paint paint, Index layer) const {
  const bool is_round = std::abs(ellipse.radii.x - ellipse.radii.y) * steps_ < 1;
  return {Page::Ellipse{Vec2(on_grid(ellipse.center, steps_)) / steps_,
                        is_round ? Vec2(ellipse.radii.x) : ellipse.radii, is_round ? 0 : ellipse.degrees},
          std::move(paint), optional_layer(layer)};
}

}  // namespace limn
