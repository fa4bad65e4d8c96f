#include "vector/coats.hpp"

#include <map>
#include <ranges>

#include "vector/composer.hpp"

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

bool lie_together(const Coat& a, const Coat& b) { return a.level == b.level && a.layer == b.layer; }

bool takes_undercoat(const Coat& coat) { return coat.alpha == 1 && coat.washed == kNoIndex; }

Regions alike(const PlanarMap& map, std::span<const Coat> coats) {
  return {map, coats.size(), [&](Index a, Index b) { return coats[a] == coats[b]; }};
}

// Twice the area over the perimeter.
Buffer<double> thickness_of(const PlanarMap& map, const Regions& regions) {
  Buffer<double> thickness(regions.size());
  parallel_chunks(regions.size(), 256, [&](std::size_t, Index begin, Index end) {
    for (Index region = begin; region < end; ++region) {
      double twice_area = 0;
      double perimeter = kOnLine;
      for (const Index side : regions.border(region)) {
        const Vec2& from = map.points[map.sides[side].from];
        const Vec2& to = map.points[map.sides[side].to];
        twice_area += cross2(from, to - from);
        perimeter += glm::distance(from, to);
      }
      thickness[region] = twice_area / perimeter;
    }
  });
  return thickness;
}

Buffer<Coat> in_bands(const PlanarMap& map, const Regions& regions, std::span<const Coat> coats) {
  const Buffer<double> thickness = thickness_of(map, regions);
  const auto is_fine = [&](Index cell) { return takes_undercoat(coats[cell]) && thickness[regions.of(cell)] <= kFine; };
  DisjointSets bands(regions.size());
  map.for_each_pair([&](Index first, Index second) {
    if (regions.of(first) == regions.of(second) || !is_fine(first) || !is_fine(second)) return;
    const Coat& a = coats[first];
    const Coat& b = coats[second];
    if (lightness_of(a.color) / kBand == lightness_of(b.color) / kBand &&
        levels_between(a.color, b.color) <= 2 * kBand && lie_together(a, b)) {
      bands.join(regions.of(first), regions.of(second));
    }
  });
  // A band takes the colour of a member near its middle, which then needs no path of its own.
  struct Member {
    Index band;
    Rgb color;
    int off_middle;
  };
  Buffer<Member> members(regions.size());
  parallel_for(members.size(), [&](Index region) {
    const Rgb color = coats[regions.first_polygon(region)].color;
    members[region] = {bands.find(region), color, std::abs(lightness_of(color) % kBand - kBand / 2)};
  });
  for (const Member& member : members) {
    if (member.off_middle < members[member.band].off_middle) members[member.band] = member;
  }
  Buffer<Coat> banded(coats.size());
  parallel_for(banded.size(), [&](Index cell) {
    banded[cell] = coats[cell];
    banded[cell].color = members[members[regions.of(cell)].band].color;
  });
  return banded;
}

// Slivers have no room to overlap each other. Each takes the undercoat of its thickest neighbour that is like it.
void absorb_slivers(const PlanarMap& map, Buffer<Coat>& coats) {
  const Regions regions = alike(map, coats);
  const Buffer<double> thickness = thickness_of(map, regions);
  Buffer<Index> host_of(regions.size());
  parallel_for(regions.size(), [&](Index region) {
    const Coat& own = coats[regions.first_polygon(region)];
    Index& host = host_of[region] = region;
    if (thickness[region] >= kSliver || !takes_undercoat(own)) return;
    for (const Index side : regions.border(region)) {
      const Index beyond = map.sides[side].beyond;
      if (beyond == kNoIndex || !takes_undercoat(coats[beyond]) || !lie_together(coats[beyond], own)) continue;
      if (levels_between(own.color, coats[beyond].color) > 3 * kBand) continue;
      if (thickness[regions.of(beyond)] > thickness[host]) host = regions.of(beyond);
    }
  });
  parallel_for(coats.size(), [&](Index cell) {
    Index host = regions.of(cell);
    while (host_of[host] != host) host = host_of[host];
    if (host != regions.of(cell)) coats[cell] = coats[regions.first_polygon(host)];
  });
}

}  // namespace

Regions regions_of(const PlanarMap& map, const Polygons& polygons, Buffer<Coat>& coats) {
  for (Index parts = 1;;) {
    Regions regions = alike(map, coats);
    const auto is_too_large = [&](Index region) { return regions.border(region).size() > kMostSides; };
    if (std::ranges::none_of(std::views::iota(std::size_t{0}, regions.size()), is_too_large)) return regions;
    std::map<Index, std::vector<Index>> too_large;
    for (Index cell = 0; cell < coats.size(); ++cell) {
      if (is_too_large(regions.of(cell))) too_large[regions.of(cell)].push_back(cell);
    }
    std::erase_if(too_large, [](const auto& entry) { return entry.second.size() == 1; });
    if (too_large.empty()) return regions;
    for (auto& [region, cells] : too_large) {
      Bounds bounds;
      for (const Index cell : cells) bounds.add({polygons[cell][0], 0});
      const int axis = bounds.size().x > bounds.size().y ? 0 : 1;
      const auto middle = cells.begin() + std::ssize(cells) / 2;
      std::ranges::nth_element(cells, middle, {}, [&](Index cell) { return std::pair(polygons[cell][0][axis], cell); });
      for (const Index cell : std::span(cells.begin(), middle)) coats[cell].part = parts;
      ++parts;
    }
  }
}

Buffer<Coat> undercoats_of(const PlanarMap& map, const Regions& regions, std::span<const Coat> coats) {
  Buffer<Coat> undercoats = in_bands(map, regions, coats);
  absorb_slivers(map, undercoats);
  return undercoats;
}

}  // namespace limn
