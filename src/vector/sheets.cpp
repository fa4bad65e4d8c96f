#include "vector/sheets.hpp"

#include <ranges>

namespace limn {
namespace {

bool is_one_sheet(const Surface& surface) {
  return surface.ellipse != kNoIndex || surface.shader != kNoIndex || surface.unites || is_plain_label(surface);
}

// Curved outlines that only brush against each other have none to speak of.
bool has_seam(const PlanarMap& map, std::span<const Index> border) {
  constexpr double kLong = 16;  // Pixels.
  double shared = 0;
  double whole = 0;
  for (const Index side : border) {
    const double length = glm::distance(map.points[map.sides[side].from], map.points[map.sides[side].to]);
    whole += length;
    if (map.sides[side].beyond != kNoIndex) shared += length;
  }
  return shared > std::min(kLong, whole / 16);
}

// `shown` are places among the faces.
std::vector<FaceSheet> joined_up(const Drawing& drawing, const Polygons& outlines, std::span<const Index> faces,
                                 std::span<const Index> shown, bool as_one) {
  const PlanarMap map(outlines);
  const Regions regions(map, faces.size(), [&](Index a, Index b) {
    return paint_of(drawing, faces[a]).wash() == paint_of(drawing, faces[b]).wash();
  });
  std::vector<Index> numbers(regions.size(), kNoIndex);
  const auto number_of = [&](Index region) -> Index& { return numbers[as_one ? 0 : region]; };
  std::vector<FaceSheet> sheets;
  for (const Index polygon : shown) {
    Index& number = number_of(regions.of(polygon));
    if (number != kNoIndex) continue;
    number = sheets.size();
    sheets.push_back({{faces[polygon], {}}});
  }
  parallel_chunks(regions.size(), as_one ? regions.size() : 256, [&](std::size_t, Index begin, Index end) {
    for (Index region = begin; region < end; ++region) {
      if (number_of(region) == kNoIndex) continue;
      FaceSheet& sheet = sheets[number_of(region)];
      sheet.loops.append_range(regions.loops(region) | std::views::as_rvalue);
      sheet.abuts = !as_one && has_seam(map, regions.border(region));
    }
  });
  for (Index polygon = 0; polygon < faces.size(); ++polygon) {
    if (const Index number = number_of(regions.of(polygon)); number != kNoIndex)
      sheets[number].faces.push_back(faces[polygon]);
  }
  return sheets;
}

}  // namespace

std::vector<FaceSheet> sheets_of(const Drawing& drawing, std::span<const Index> faces,
                                 std::span<const std::uint8_t> shows) {
  if (faces.empty()) return {};
  // A group for each surface that is one sheet, and a last one for the rest.
  const std::size_t rest = drawing.surfaces.size();
  const Buckets<Index> groups(rest + 1, faces.size(), [&](Index place, const auto& file) {
    const Index surface = drawing.triangles[faces[place]].surface;
    file(is_one_sheet(drawing.surfaces[surface]) ? surface : rest, place);
  });
  std::vector<std::vector<FaceSheet>> found(groups.size());
  parallel_jobs(groups.size(), [&](std::size_t group) {
    Polygons outlines;
    std::vector<Index> kept;
    std::vector<Index> shown;
    Convex outline;
    for (const Index place : groups[group]) {
      outline_of(drawing, faces[place], outline);
      if (outline.empty()) continue;
      if (shows[place] != 0) shown.push_back(kept.size());
      outlines.add(outline);
      kept.push_back(faces[place]);
    }
    if (!shown.empty()) found[group] = joined_up(drawing, outlines, kept, shown, group != rest);
  });
  return {std::from_range, found | std::views::join | std::views::as_rvalue};
}

}  // namespace limn
