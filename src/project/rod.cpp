#include "project/rod.hpp"

namespace limn {
namespace {

constexpr double kSag = 0.03;  // Pixels between a side and the true circle.
constexpr std::size_t kMostSides = 128;

// The direction of a piece on the canvas, unless it points so nearly at the eye that it has hardly any.
std::optional<Vec2> heading_of(const Knob& from, const Knob& to) {
  constexpr double kMostTaper = 0.1;
  const double length = glm::distance(Vec2(from.center), Vec2(to.center));
  if (length * kMostTaper <= std::abs(to.radius - from.radius) + kEdgeOn) return {};
  return Vec2(to.center - from.center) / length;
}

// A sector of the knob, clockwise from a direction, of half a turn at most.
void add_sector(const Knob& knob, const Vec2& start, const Vec2& end, double angle, Rgb color, Index surface,
                Batch& batch) {
  const double wanted = std::ceil(angle * std::sqrt(knob.radius / (8 * kSag)));
  const auto sides = static_cast<std::size_t>(std::clamp<double>(wanted, angle > 2 ? 3 : 1, kMostSides));
  std::array<Vec3, kMostSides + 2> corners;
  corners[0] = knob.center;
  const Vec2 turn =
      sides > 1 ? Vec2(std::cos(angle / static_cast<double>(sides)), std::sin(angle / static_cast<double>(sides)))
                : Vec2(0);
  Vec2 spoke = start;
  for (std::size_t i = 0; i <= sides; ++i) {
    corners[i + 1] = knob.center + Vec3((i < sides ? spoke : end) * knob.radius, 0);
    spoke = {spoke.x * turn.x - spoke.y * turn.y, spoke.x * turn.y + spoke.y * turn.x};
  }
  batch.add_polygon(std::span(corners).first(sides + 2), color, surface, batch.triangles);
}

Vec2 left_of(const Vec2& heading) { return {heading.y, -heading.x}; }

// After a slight turn, a band can start from the very end of the one before, and leave no joint to fill.
bool add_smooth_band(const Vec2& last, const Vec2& heading, const Knob& from, const Knob& to, Rgb color, Index surface,
                     Batch& batch) {
  const Vec3 way = to.center - from.center;
  const double length = glm::dot(Vec2(way), heading);
  const double ahead = from.radius * glm::dot(left_of(last), heading);
  if (from.radius * (1 - glm::dot(last, heading)) > 2 * kSag || 2 * std::abs(ahead) > length) return false;
  const Vec3 start(left_of(last) * from.radius, way.z * ahead / length);
  const Vec3 end(left_of(heading) * to.radius, 0);
  batch.add_polygon(std::array{from.center + start, to.center + end, to.center - end, from.center - start}, color,
                    surface, batch.triangles);
  return true;
}

}  // namespace

void add_rod(const std::optional<Knob>& before, const Knob& from, const Knob& to, bool ends, Rgb color, Index surface,
             Batch& batch) {
  const auto add_half = [&](const Knob& knob, const Vec2& toward) {
    add_sector(knob, left_of(toward), -left_of(toward), std::numbers::pi, color, surface, batch);
  };
  const auto add_band = [&](const Vec2& left, const Vec2& right) {
    const auto rim = [](const Knob& knob, const Vec2& side) { return knob.center + Vec3(side * knob.radius, 0); };
    batch.add_polygon(std::array{rim(from, left), rim(to, left), rim(to, right), rim(from, right)}, color, surface,
                      batch.triangles);
  };
  const std::optional<Vec2> heading = heading_of(from, to);
  if (!heading) {
    // Two whole discs, and the band between their common tangents.
    for (const Knob& knob : {from, to}) {
      add_half(knob, {1, 0});
      add_half(knob, {-1, 0});
    }
    const Vec2 along = to.center - from.center;
    const double lean = (from.radius - to.radius) / glm::length(along);
    if (!(std::abs(lean) < 1)) return;
    const Vec2 ahead = glm::normalize(along);
    return add_band(ahead * lean + left_of(ahead) * std::sqrt(1 - lean * lean),
                    ahead * lean - left_of(ahead) * std::sqrt(1 - lean * lean));
  }

  const std::optional<Vec2> last = before ? heading_of(*before, from) : std::nullopt;
  const bool is_smooth = last && add_smooth_band(*last, *heading, from, to, color, surface, batch);
  if (!is_smooth) add_band(left_of(*heading), -left_of(*heading));
  if (ends) add_half(to, *heading);
  if (!before) return add_half(from, -*heading);
  if (last && !is_smooth) {
    const double turn = std::atan2(cross2(*last, *heading), glm::dot(*last, *heading));
    if (turn > 0) add_sector(from, left_of(*last), left_of(*heading), turn, color, surface, batch);
    if (turn < 0) add_sector(from, -left_of(*heading), -left_of(*last), -turn, color, surface, batch);
  }
}

}  // namespace limn
