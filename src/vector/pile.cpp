#include "vector/pile.hpp"

#include "base/gather.hpp"
#include "base/parallel_sort.hpp"
#include "visibility/occluders.hpp"

namespace limn {
namespace {

constexpr std::size_t kShortest = 16;
constexpr std::size_t kMostOpen = 32;

struct Pane {
  Index sheet;
  Plane plane;  // Of its largest face.
  Rect rect;

  [[nodiscard]] Index face() const { return plane.order.second; }
};

// Nothing for a sheet that hides, is bent or may overlap itself.
std::optional<Pane> pane_of(const Drawing& drawing, std::span<const FaceSheet> sheets, Index sheet) {
  const std::vector<Index>& faces = sheets[sheet].faces;
  const Index surface = drawing.triangles[faces[0]].surface;
  if (drawing.surfaces[surface].hides() || (faces.size() > 1 && !drawing.surfaces[surface].is_figure)) return {};
  const Plane plane = plane_of(drawing, std::ranges::max(faces, {}, [&](Index face) {
                                 const auto [a, b, c] = drawing.corners_of(drawing.triangles[face]);
                                 const Facet* facet = drawing.facet_at(face);
                                 return facet != nullptr ? area_of(facet->outline) : cross2(b - a, c - a) / 2;
                               }));
  const auto is_in_plane = [&](const Vec3& point) {
    return std::abs(plane.depth_at(point) - point.z) <= kTouching / 100 * drawing.depth_of_pixel(point.z);
  };
  Bounds bounds;
  for (const Index face : faces) {
    const Triangle& triangle = drawing.triangles[face];
    if (triangle.surface != surface || !std::ranges::all_of(drawing.corners_of(triangle), is_in_plane)) return {};
    bounds = joined(bounds, bounds_of(drawing, face));
  }
  return Pane{sheet, plane, {bounds.low, bounds.high}};
}

// Clear of any tie, which the scene's order would decide.
bool is_behind(const Drawing& drawing, const Plane& far, const Plane& near, const Rect& within) {
  const std::array<Vec2, 4> corners{
      within.low, {within.high.x, within.low.y}, within.high, {within.low.x, within.high.y}};
  return std::ranges::all_of(corners, [&](const Vec2& corner) {
    const double pixel = drawing.depth_of_pixel(std::min(near.depth_at(corner), near.anchor.z));
    return far.depth_at(corner) - near.depth_at(corner) > tie_slack(pixel, near.steepness());
  });
}

}  // namespace

std::vector<Pile> piles_among(const Drawing& drawing, std::span<const FaceSheet> sheets) {
  Buffer<Pane> panes;
  Gatherer<Pane>().run(sheets.size(), 256, panes, [&](std::size_t, Index begin, Index end, Buffer<Pane>& out) {
    for (Index sheet = begin; sheet < end; ++sheet) {
      if (const std::optional<Pane> pane = pane_of(drawing, sheets, sheet)) out.push_back(*pane);
    }
  });
  if (panes.size() < kShortest) return {};
  Rect around = panes[0].rect;
  for (const Pane& pane : panes) around = {glm::min(around.low, pane.rect.low), glm::max(around.high, pane.rect.high)};
  around = {glm::max(around.low, Vec2(-kBleed)), glm::min(around.high, drawing.extent() + kBleed)};
  parallel_sort(std::span(panes), std::less(), [middle = (around.low + around.high) / 2.0](const Pane& pane) {
    return std::pair(-pane.plane.depth_at(middle), pane.face());
  });
  std::array<Convex, 2> outlines;
  const auto can_bear = [&](const Pane& far, const Pane& near) {
    if (!far.rect.overlaps(near.rect) || !is_behind(drawing, far.plane, near.plane, around)) return false;
    outline_of(drawing, far.face(), outlines[0]);
    outline_of(drawing, near.face(), outlines[1]);
    return !outlines[0].empty() && !outlines[1].empty() && overlap(outlines[0], outlines[1]);
  };

  // A pane goes on the first open pile that can bear it, or starts one in place of the shortest.
  struct Open {
    Pile pile;
    const Pane* top;
  };
  std::vector<Open> open;
  for (const Pane& pane : panes) {
    auto chosen = std::ranges::find_if(open, [&](const Open& one) { return can_bear(*one.top, pane); });
    if (chosen == open.end() && open.size() < kMostOpen) chosen = open.emplace(chosen);
    if (chosen == open.end()) {
      chosen = std::ranges::min_element(open, {}, [](const Open& one) { return one.pile.size(); });
      chosen->pile.clear();
    }
    chosen->pile.push_back(pane.sheet);
    chosen->top = &pane;
  }
  std::vector<Pile> piles;
  for (Open& one : open) {
    if (one.pile.size() >= kShortest) piles.push_back(std::move(one.pile));
  }
  std::ranges::stable_sort(piles, std::greater(), &Pile::size);
  return piles;
}

}  // namespace limn
