#include "vector/fills.hpp"

#include <map>
#include <ranges>

#include "base/first_equals.hpp"
#include "base/gather.hpp"
#include "base/parallel_sort.hpp"
#include "vector/coats.hpp"
#include "vector/underlap.hpp"
#include "vector/washes.hpp"

namespace limn {
namespace {

// Regions of one coat that follow each other in the painting order.
struct Tile {
  Coat coat;
  Page::Path path;
};

Page::Path path_of(const std::vector<Loop>& loops, const Composer& composer) {
  Page::Path path;
  for (const Loop& loop : loops) {
    Page::Polyline line{{}, true};
    line.points.reserve(loop.corners.size());
    for (const Loop::Corner& corner : loop.corners) line.points.push_back(corner.point);
    composer.round(line);
    if (std::abs(area_of(line.points)) > 1e-10) path.push_back(std::move(line));
  }
  return path;
}

Index layer_of_item(const Drawing& drawing, const Composer& composer, Index item) {
  const Circle* circle = circle_of(drawing, item);
  return circle != nullptr ? composer.layer_of(circle->source)
                           : composer.layer_of_surface(drawing.triangles[item].surface);
}

Buffer<Coat> coats_of(const Drawing& drawing, const Stacking& stacking, const Composer& composer) {
  const Buffer<Cell>& cells = stacking.cells.cells;
  Buffer<Coat> coats(cells.size());
  parallel_for(coats.size(), [&](std::size_t i) {
    const Cell& cell = cells[i];
    coats[i] = {stacking.levels[i], layer_of_item(drawing, composer, cell.top), 0, cell.color, cell.alpha, 0, kNoIndex};
  });
  std::map<std::tuple<std::vector<Wash>, double, double>, Index> known;
  for (Index i = 0; i < coats.size() && !drawing.shaders.empty(); ++i) {
    const Cell& cell = cells[i];
    if (!cell.washes.empty())
      coats[i].washed = known.try_emplace({cell.washes, cell.patch.x, cell.patch.y}, i).first->second;
  }
  return coats;
}

// Each region's place in the painting order; those that go into one path share it. Earlier objects go first, so that
// flat shapes stack as they do in the scene.
Buffer<Index> ranks_of(std::span<const Coat> coats, std::span<const Index> sources) {
  Buffer<Index> ranks = first_equals<CoatHash>(coats.size(), [&](Index i) -> const Coat& { return coats[i]; });
  const Buffer<Index> firsts = number_in_order(ranks);
  std::vector<Index> first_sources(firsts.size(), kNoIndex);
  for (Index i = 0; i < ranks.size(); ++i) first_sources[ranks[i]] = std::min(first_sources[ranks[i]], sources[i]);
  std::map<std::pair<Index, Index>, Index> layer_sources;
  for (Index i = 0; i < firsts.size(); ++i) {
    Index& first = layer_sources.try_emplace({coats[firsts[i]].level, coats[firsts[i]].layer}, kNoIndex).first->second;
    first = std::min(first, first_sources[i]);
  }
  std::vector<std::tuple<Index, Index, Index, Index, Index, int, Index>> order(firsts.size());
  parallel_for(order.size(), [&](Index i) {
    const Coat& coat = coats[firsts[i]];
    order[i] = {coat.level,
                layer_sources.at({coat.level, coat.layer}),
                coat.layer,
                coat.detail,
                first_sources[i],
                -lightness_of(coat.color),
                i};
  });
  parallel_sort(std::span(order), std::less());
  std::vector<Index> places(order.size());
  for (Index place = 0; place < order.size(); ++place) places[std::get<6>(order[place])] = place;
  parallel_for(ranks.size(), [&](std::size_t i) { ranks[i] = places[ranks[i]]; });
  return ranks;
}

// Joins the paths of each run of regions with one coat, as long as they are a small part of what a path holds. The
// grown ones are numbered first, and then the exact ones.
Buffer<Tile> joined_paths(std::span<const Index> order, std::span<const Coat> coats, std::span<Page::Path> grown,
                          const Regions& exact, const Composer& composer) {
  const auto join = [&](std::size_t, std::size_t begin, std::size_t end, Buffer<Tile>& out) {
    std::vector<Index> soon;
    for (const Index region : order.subspan(begin, end - begin)) {
      __builtin_prefetch(&coats[region]);
      if (region >= grown.size()) soon.push_back(region - grown.size());
    }
    exact.expect(soon);
    std::size_t points = 0;
    for (const Index region : order.subspan(begin, end - begin)) {
      Page::Path path =
          region < grown.size() ? std::move(grown[region]) : path_of(exact.loops(region - grown.size()), composer);
      if (path.empty()) continue;
      const std::size_t more = point_count(path);
      points += more;
      if (!out.empty() && out.back().coat == coats[region] && points < kMostPoints / 16) {
        out.back().path.append_range(path | std::views::as_rvalue);
      } else {
        out.push_back({coats[region], std::move(path)});
        points = more;
      }
    }
  };
  Buffer<Tile> tiles;
  Gatherer<Tile>().run(order.size(), 256, tiles, join);
  return tiles;
}

// The cells as paths, in two tiers. The ground is regions that overlap their later neighbours. Where regions are
// fine, the ground has one undercoat for many, and they are painted on it as they are.
Buffer<Tile> tiles_of(const Drawing& drawing, const Stacking& stacking, const Composer& composer,
                      const Progress& progress) {
  const Polygons& outlines = stacking.cells.outlines;
  const PlanarMap map(outlines);
  Buffer<Coat> own = coats_of(drawing, stacking, composer);
  const Regions exact = regions_of(map, outlines, own);
  Buffer<Coat> under = undercoats_of(map, exact, own);
  const Regions ground = regions_of(map, outlines, under);

  // The ground's regions are numbered first, and then the exact ones.
  Buffer<Coat> coats(ground.size() + exact.size());
  Buffer<Index> sources(coats.size());
  Buffer<std::uint8_t> covers(coats.size());
  parallel_for(coats.size(), [&](std::size_t i) {
    const bool is_ground = i < ground.size();
    const Index cell = is_ground ? ground.first_polygon(i) : exact.first_polygon(i - ground.size());
    Coat& coat = coats[i] = is_ground ? under[cell] : own[cell];
    coat.detail = is_ground ? 0 : 1;
    if (!is_ground && coat.color == under[cell].color) coat.alpha = 0;
    sources[i] = paint_of(drawing, stacking.cells.cells[cell].top).source;
    covers[i] = coat.alpha == 1 ? 1 : 0;
  });
  own = Buffer<Coat>();
  under = Buffer<Coat>();

  const Buffer<Index> ranks = ranks_of(coats, sources);
  const Underlap underlap(map, ground, ranks, covers, std::max(2.5, glm::length(drawing.extent()) / 700));
  std::vector<Page::Path> grown(ground.size());
  const std::size_t size = std::clamp<std::size_t>(ground.size() / 256, 1, 64);
  parallel_queue(chunk_count(ground.size(), size), progress, [&](std::size_t, std::size_t job) {
    for (Index i = job * size; i < std::min(ground.size(), (job + 1) * size); ++i) {
      if (coats[i].alpha > 0) grown[i] = path_of(underlap.grown(i), composer);
    }
  });

  // Made in painting order, the many small paths lie in memory as they will be read and freed.
  const Buckets<Index> by_rank(coats.empty() ? 0 : std::ranges::max(ranks) + 1, coats.size(),
                               [&](Index i, const auto& file) {
                                 if (coats[i].alpha > 0) file(ranks[i], i);
                               });
  return joined_paths(by_rank.values(), coats, grown, exact, composer);
}

Page::Mark mark_of(const Drawing& drawing, const Loose& loose, const Composer& composer) {
  Page::Paint paint = paint_for(drawing, paint_of(drawing, loose.item), drawing.extent() / 2.0);
  const Index layer = layer_of_item(drawing, composer, loose.item);
  if (const Circle* circle = circle_of(drawing, loose.item))
    return composer.mark_of(Page::Ellipse{circle->center, Vec2(circle->radius)}, std::move(paint), layer);
  const Index ellipse = drawing.surfaces[drawing.triangles[loose.item].surface].ellipse;
  return ellipse != kNoIndex ? composer.mark_of(drawing.ellipses[ellipse], std::move(paint), layer)
                             : Composer::mark_of(path_of(loose.loops, composer), std::move(paint), layer);
}

}  // namespace

void add_fills(const Drawing& drawing, const Stacking& stacking, Composer& composer, const Progress& progress) {
  Buffer<Tile> tiles = tiles_of(drawing, stacking, composer, progress);
  const std::span<const Loose> loose = stacking.loose;
  composer.expect(loose.size());
  std::size_t first = 0;
  const auto add_loose_up_to = [&](std::size_t end) {
    composer.add_each(end - first, [&](std::size_t i) {
      __builtin_prefetch(circle_of(drawing, loose[std::min(first + i + kLookAhead, end - 1)].item));
      return mark_of(drawing, loose[first + i], composer);
    });
    first = end;
  };
  Palette palette(drawing);
  for (const Coat* last = nullptr; auto& [coat, path] : tiles) {
    add_loose_up_to(coat.level);
    const bool joins = last != nullptr && *last == coat;
    last = &coat;
    if (coat.washed == kNoIndex) {
      composer.add(path, color_of(coat.color, coat.alpha), coat.layer, joins);
      continue;
    }
    const Cell& cell = stacking.cells.cells[coat.washed];
    const std::vector<Page::Paint> paints = palette.paints_for(cell.washes, cell.patch);
    for (const Page::Paint& paint : paints) {
      Page::Path copy = path;
      composer.add(copy, paint, coat.layer, joins && paints.size() == 1);
    }
  }
  add_loose_up_to(loose.size());
}

}  // namespace limn
