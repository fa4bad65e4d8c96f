#include <glm/matrix.hpp>

#include "project/projector.hpp"
#include "visibility/sight.hpp"

namespace limn {
namespace {

// A hairline can be picked from this many pixels away.
constexpr double kReach = 1.5;

struct Found {
  double depth = std::numeric_limits<double>::infinity();
  Index source = kNoIndex;
  std::string_view part{};
};

Found nearest_fill(const Drawing& drawing, const Vec2& place) {
  Found found;
  const auto offer = [&](const Found& next) {
    const bool ties = std::abs(next.depth - found.depth) < kTouching * drawing.depth_of_pixel(next.depth);
    if (ties ? next.source >= found.source : next.depth < found.depth) found = next;
  };
  for (const Triangle& triangle : drawing.triangles) {
    const auto [a, b, c] = drawing.corners_of(triangle);
    const auto weight = [&](const Vec3& from, const Vec3& to) { return cross2(to - from, place - Vec2(from)); };
    const Vec3 weights(weight(b, c), weight(c, a), weight(a, b));
    const double area = weights.x + weights.y + weights.z;
    if (std::min({weights.x, weights.y, weights.z}) < 0 || area <= 0) continue;
    const Surface& surface = drawing.surfaces[triangle.surface];
    if (surface.shader != kNoIndex && surface.patchy) {
      const Shader& shader = drawing.shaders[surface.shader];
      if (shader.texture->at(shader.place_of(place)).alpha == 0) continue;
    }
    offer({glm::dot(weights, Vec3(a.z, b.z, c.z)) / area, surface.source, surface.part});
  }
  for (const Circle& circle : drawing.circles) {
    if (glm::distance(Vec2(circle.center), place) <= circle.radius) offer({circle.center.z, circle.source});
  }
  return found;
}

// Ink that shows lies over every fill.
std::optional<Found> topmost_ink(const Drawing& drawing, std::span<const InkPiece> ink, const Vec2& place) {
  const InkPiece* top = nullptr;
  for (const InkPiece& piece : ink) {
    const Vec2 way = Vec2(piece.to) - Vec2(piece.from);
    const Vec2 off = place - Vec2(piece.from);
    const double along = way != Vec2(0) ? std::clamp(glm::dot(off, way) / glm::dot(way, way), 0.0, 1.0) : 0;
    if (glm::distance(off, along * way) > std::max(kReach, drawing.pens[piece.pen].width / 2.0)) continue;
    if (top == nullptr || is_over(drawing, piece, *top, place)) top = &piece;
  }
  if (top == nullptr) return {};
  return Found{depth_at(drawing, *top, place), drawing.pens[top->pen].source};
}

}  // namespace

std::optional<Hit> pick(const Scene& scene, const Vec2& place, const Shot& shot) {
  const std::vector<Pass> passes = passes_of(scene, shot);
  const Pass& pass = *std::ranges::find(passes, &scene.objects, &Pass::objects);
  Projector projector;
  Drawing& drawing = projector.project(scene, pass, shot);
  Sight sight;
  const Found fill = nearest_fill(drawing, place);
  Found found = topmost_ink(drawing, sight.find_ink(drawing), place).value_or(fill);
  if (found.source == kNoIndex) return {};
  if (found.source == fill.source) found.part = fill.part;

  const Affine view = view_of(pass.stage.camera);
  const Vec3 seen = Lens(pass.stage.camera, scene.canvas, drawing.size).point_at({place, found.depth});
  Hit hit{0, 0, "", std::string(found.part), glm::transpose(view.linear) * (seen - view.offset)};
  Index outermost = found.source;
  for (Index source = found.source; source != kNoIndex; source = drawing.sources[source].group) {
    if (hit.name.empty()) hit.name = drawing.sources[source].name;
    outermost = source;
  }
  // Each copy of each of the scene's own objects is a source with no group.
  auto before = std::ranges::count(std::span(drawing.sources).first(outermost), kNoIndex, &Source::group);
  while ((before -= scene.objects[hit.index].placement().repeat) >= 0) ++hit.index;
  Poses poses;
  walk(scene.objects, {.time = shot.time, .controls = &scene.controls}, view, poses, [&](const Placed& placed) {
    if (placed.number == found.source) hit.copy = placed.copy;
  });
  return hit;
}

}  // namespace limn
