#include "vector/fills.hpp"

#include <numeric>

#include "base/disjoint_sets.hpp"
#include "base/hash.hpp"
#include "base/numbering.hpp"
#include "base/parallel.hpp"
#include "vector/underlap.hpp"
#include "vector/washes.hpp"

namespace limn {
namespace {

// Growing under its neighbours can triple a region's points.
constexpr std::size_t kMostSides = kMostPoints / 3;

// Regions thinner than this many pixels are too many, and too thin, to overlap one by one.
constexpr double kFine = 3;

// Undercoats thinner than this cannot overlap either, and join a neighbour's that is within three bands.
constexpr double kSliver = 0.6;

// Fine regions share an undercoat if their lightness is in one band of this many levels. A seam lets a quarter of
// the undercoat through, which then changes a pixel by a few levels.
constexpr int kBand = 16;

// What one path has throughout.
struct Coat {
  Index level;
  Index layer;
  Index detail;  // 1 for what lies on an undercoat.
  Rgb color;
  float alpha;
  Index part;    // Of a region too large for one path.
  Index washed;  // The first cell with its washes and patch, if it has any.

  bool operator==(const Coat&) const = default;
};

struct CoatHash {
  std::uint64_t operator()(const Coat& coat) const {
    return scramble(scramble(std::uint64_t{coat.level} << 32 | coat.layer) ^
                    (std::uint64_t{coat.part} << 32 | coat.color) ^
                    std::uint64_t{std::bit_cast<std::uint32_t>(coat.alpha)} << 24 ^ std::uint64_t{coat.washed} << 8);
  }
};

bool lie_together(const Coat& a, const Coat& b) { return a.level == b.level && a.layer == b.layer; }

bool takes_undercoat(const Coat& coat) { return coat.alpha == 1 && coat.washed == kNoIndex; }

int lightness_of(Rgb color) { return static_cast<int>(glm::dot(channels_of(color), glm::vec3(0.3F, 0.59F, 0.11F))); }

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

// The cells as paths, in two tiers. The ground is regions that overlap their later neighbours. Where regions are
// fine, the ground has one undercoat for many, and they are painted on it as they are.
class Tiling {
 public:
  struct Tile {
    Coat coat;
    Page::Path path;
  };

  Tiling(const Drawing& drawing, const Stacking& stacking, const Composer& composer)
      : drawing_(drawing),
        cells_(stacking.cells),
        composer_(composer),
        map_(cells_.outlines),
        coats_(cells_.cells.size()),
        areas_(coats_.size()) {
    parallel_for(coats_.size(), [&](std::size_t i) {
      const Cell& cell = cells_.cells[i];
      areas_[i] = area_of(cells_.outlines[i]);
      coats_[i] = {
          stacking.levels[i], layer_of_item(drawing, composer, cell.top), 0, cell.color, cell.alpha, 0, kNoIndex};
    });
    std::map<std::tuple<std::vector<Wash>, double, double>, Index> known;
    for (Index i = 0; i < coats_.size() && !drawing.shaders.empty(); ++i) {
      const Cell& cell = cells_.cells[i];
      if (!cell.washes.empty())
        coats_[i].washed = known.try_emplace({cell.washes, cell.patch.x, cell.patch.y}, i).first->second;
    }
  }

  std::vector<Tile> run(const Progress& progress) && {
    const Regions exact = regions_of(coats_);
    Buffer<Coat> ground_coats = with_undercoats(exact);
    absorb_slivers(ground_coats);
    const Regions ground = regions_of(ground_coats);
    const auto cell_of = [&](Index tile) {
      return tile < ground.size() ? ground.first_polygon(tile) : exact.first_polygon(tile - ground.size());
    };
    std::vector<Tile> tiles(ground.size() + exact.size());
    parallel_for(tiles.size(), [&](std::size_t i) {
      const Index cell = cell_of(i);
      Coat& coat = tiles[i].coat = i < ground.size() ? ground_coats[cell] : coats_[cell];
      if (i < ground.size()) return;
      coat.detail = 1;
      if (coat.color == ground_coats[cell].color) coat.alpha = 0;
    });

    const std::vector<Index> ranks = ranks_of(tiles, cell_of);
    std::vector<std::uint8_t> covers(ground.size());
    for (Index region = 0; region < ground.size(); ++region) covers[region] = tiles[region].coat.alpha == 1 ? 1 : 0;
    const Underlap underlap(map_, ground, ranks, covers, std::max(2.5, glm::length(drawing_.extent()) / 700));
    constexpr std::size_t kJob = 64;
    parallel_queue(chunk_count(ground.size(), kJob), progress, [&](std::size_t, std::size_t job) {
      for (Index i = job * kJob; i < std::min(ground.size(), (job + 1) * kJob); ++i) {
        if (tiles[i].coat.alpha > 0) tiles[i].path = path_of(underlap.grown(i), composer_);
      }
    });

    // Made in painting order, the many small paths lie in memory as they will be read and freed.
    const Buckets<Index> by_rank(tiles.size(), tiles.size(), [&](Index i, const auto& file) {
      if (tiles[i].coat.alpha > 0) file(ranks[i], i);
    });
    const std::span<const Index> order = by_rank.values();
    std::vector<Tile> ordered(order.size());
    parallel_chunks(order.size(), 4 * kJob, [&](std::size_t, std::size_t begin, std::size_t end) {
      for (std::size_t place = begin; place < end; ++place) {
        const Index i = order[place];
        ordered[place] = std::move(tiles[i]);
        if (i >= ground.size()) ordered[place].path = path_of(exact.loops(i - ground.size()), composer_);
      }
    });
    std::erase_if(ordered, [](const Tile& tile) { return tile.path.empty(); });
    return ordered;
  }

 private:
  // Unites cells of one coat, and halves any region that has too many sides.
  Regions regions_of(Buffer<Coat>& coats) const {
    for (Index parts = 1;;) {
      Regions regions(map_, coats.size(), [&](Index a, Index b) { return coats[a] == coats[b]; });
      std::map<Index, std::vector<Index>> too_large;
      const auto is_too_large = [&](Index region) { return regions.border(region).size() > kMostSides; };
      Index first = 0;
      while (first < regions.size() && !is_too_large(first)) ++first;
      if (first == regions.size()) return regions;
      for (Index cell = 0; cell < coats.size(); ++cell) {
        if (is_too_large(regions.of(cell))) too_large[regions.of(cell)].push_back(cell);
      }
      std::erase_if(too_large, [](const auto& entry) { return entry.second.size() == 1; });
      if (too_large.empty()) return regions;
      for (auto& [region, cells] : too_large) {
        Bounds bounds;
        for (const Index cell : cells) bounds.add({cells_.outlines[cell][0], 0});
        const int axis = bounds.size().x > bounds.size().y ? 0 : 1;
        std::ranges::sort(cells, {}, [&](Index cell) { return std::pair(cells_.outlines[cell][0][axis], cell); });
        for (const Index cell : std::span(cells).first(cells.size() / 2)) coats[cell].part = parts;
        ++parts;
      }
    }
  }

  [[nodiscard]] double length_of(Index side) const {
    return glm::distance(map_.points[map_.sides[side].from], map_.points[map_.sides[side].to]);
  }

  [[nodiscard]] std::vector<double> thickness_of(const Regions& regions) const {
    std::vector<double> thickness(regions.size());
    for (Index cell = 0; cell < coats_.size(); ++cell) thickness[regions.of(cell)] += 2 * areas_[cell];
    parallel_for(regions.size(), [&](std::size_t region) {
      double perimeter = kOnLine;
      for (const Index side : regions.border(region)) perimeter += length_of(side);
      thickness[region] /= perimeter;
    });
    return thickness;
  }

  // Slivers have no room to overlap each other. Each takes the undercoat of its thickest neighbour that is like it.
  void absorb_slivers(Buffer<Coat>& coats) const {
    const Regions regions = regions_of(coats);
    const std::vector<double> thickness = thickness_of(regions);
    std::vector<Index> host_of(regions.size());
    parallel_for(regions.size(), [&](std::size_t region) {
      const Coat& own = coats[regions.first_polygon(region)];
      Index host = region;
      for (const Index side :
           thickness[region] < kSliver && takes_undercoat(own) ? regions.border(region) : std::span<const Index>()) {
        const Index beyond = map_.sides[side].beyond;
        if (beyond == kNoIndex || !takes_undercoat(coats[beyond]) || !lie_together(coats[beyond], own)) continue;
        if (!are_within(3 * kBand, own.color, coats[beyond].color)) continue;
        if (thickness[regions.of(beyond)] > thickness[host]) host = regions.of(beyond);
      }
      host_of[region] = host;
    });
    parallel_for(coats.size(), [&](std::size_t cell) {
      Index host = regions.of(cell);
      while (host_of[host] != host) host = host_of[host];
      if (host != regions.of(cell)) coats[cell] = coats[regions.first_polygon(host)];
    });
  }

  Buffer<Coat> with_undercoats(const Regions& exact) const {
    const std::vector<double> thickness = thickness_of(exact);
    const auto is_fine = [&](Index cell) {
      return takes_undercoat(coats_[cell]) && thickness[exact.of(cell)] <= kFine;
    };
    const auto are_banded = [&](Index first, Index second) {
      if (exact.of(first) == exact.of(second) || !is_fine(first) || !is_fine(second)) return false;
      const Coat& a = coats_[first];
      const Coat& b = coats_[second];
      return lightness_of(a.color) / kBand == lightness_of(b.color) / kBand &&
             are_within(2 * kBand, a.color, b.color) && lie_together(a, b);
    };
    DisjointSets bands(exact.size());
    for (const auto [a, b] : map_.neighbours(are_banded)) bands.join(exact.of(a), exact.of(b));
    // A band takes the colour of a member near its middle, which then needs no path of its own.
    std::vector<Rgb> colors(exact.size());
    const auto off_middle = [](Rgb color) { return std::abs(lightness_of(color) % kBand - kBand / 2); };
    for (Index region = 0; region < exact.size(); ++region) {
      const Rgb color = coats_[exact.first_polygon(region)].color;
      Rgb& chosen = colors[bands.find(region)];
      if (bands.find(region) == region || off_middle(color) < off_middle(chosen)) chosen = color;
    }
    for (Index region = 0; region < exact.size(); ++region) colors[region] = colors[bands.find(region)];
    Buffer<Coat> coats(coats_.size());
    parallel_for(coats.size(), [&](std::size_t cell) {
      coats[cell] = coats_[cell];
      coats[cell].color = colors[exact.of(cell)];
    });
    return coats;
  }

  // Each tile's place in the painting order; those that go into one path share it. Earlier objects go first, so that
  // flat shapes stack as they do in the scene.
  template <class CellOf>
  std::vector<Index> ranks_of(std::span<const Tile> tiles, const CellOf& cell_of) const {
    Numbering<Coat, CoatHash> coats(256);
    std::vector<Index> ranks(tiles.size());
    std::vector<Index> sources;
    std::map<std::pair<Index, Index>, Index> layer_sources;
    Buffer<Index> tile_sources(tiles.size());
    parallel_for(tiles.size(),
                 [&](std::size_t i) { tile_sources[i] = paint_of(drawing_, cells_.cells[cell_of(i)].top).source; });
    for (Index i = 0; i < tiles.size(); ++i) {
      ranks[i] = coats(tiles[i].coat);
      sources.resize(coats.values().size(), kNoIndex);
      sources[ranks[i]] = std::min(sources[ranks[i]], tile_sources[i]);
    }
    for (Index i = 0; i < sources.size(); ++i) {
      Index& first =
          layer_sources.try_emplace({coats.values()[i].level, coats.values()[i].layer}, kNoIndex).first->second;
      first = std::min(first, sources[i]);
    }
    std::vector<std::tuple<Index, Index, Index, Index, Index, int, Index>> order;
    for (Index i = 0; const Coat& coat : coats.values()) {
      order.emplace_back(coat.level, layer_sources[{coat.level, coat.layer}], coat.layer, coat.detail, sources[i],
                         -lightness_of(coat.color), i);
      ++i;
    }
    std::ranges::sort(order);
    std::vector<Index> places(order.size());
    for (Index place = 0; place < order.size(); ++place) places[std::get<6>(order[place])] = place;
    for (Index& rank : ranks) rank = places[rank];
    return ranks;
  }

  const Drawing& drawing_;
  const Cells& cells_;
  const Composer& composer_;
  PlanarMap map_;
  Buffer<Coat> coats_;
  Buffer<double> areas_;
};

}  // namespace

void add_fills(const Drawing& drawing, const Stacking& stacking, Composer& composer, const Progress& progress) {
  std::vector<Tiling::Tile> tiles = Tiling(drawing, stacking, composer).run(progress);
  Palette palette(drawing);
  composer.expect(stacking.loose.size());
  auto tile = tiles.begin();
  for (Index level = 0; level <= stacking.loose.size(); ++level) {
    for (const Coat* last = nullptr; tile != tiles.end() && tile->coat.level == level; last = &tile++->coat) {
      const Coat& coat = tile->coat;
      const bool joins = last != nullptr && *last == coat;
      if (coat.washed == kNoIndex) {
        composer.add(std::move(tile->path), color_of(coat.color, coat.alpha), coat.layer, joins);
        continue;
      }
      const Cell& cell = stacking.cells.cells[coat.washed];
      const std::vector<Page::Paint> paints = palette.paints_for(cell.washes, cell.patch);
      for (const Page::Paint& paint : paints) composer.add(tile->path, paint, coat.layer, joins && paints.size() == 1);
    }
    if (level == stacking.loose.size()) break;
    const Index soon = stacking.loose[std::min<std::size_t>(level + kLookAhead, stacking.loose.size() - 1)].item;
    __builtin_prefetch(circle_of(drawing, soon));
    const auto& [item, loops] = stacking.loose[level];
    const Page::Paint paint = palette.paint_for(paint_of(drawing, item), drawing.extent() / 2.0);
    const Index layer = layer_of_item(drawing, composer, item);
    if (const Circle* circle = circle_of(drawing, item)) {
      composer.add(Page::Ellipse{circle->center, Vec2(circle->radius)}, paint, layer);
    } else if (const Index ellipse = drawing.surfaces[drawing.triangles[item].surface].ellipse; ellipse != kNoIndex) {
      composer.add(drawing.ellipses[ellipse], paint, layer);
    } else {
      composer.add(path_of(loops, composer), paint, layer, false);
    }
  }
}

}  // namespace limn
