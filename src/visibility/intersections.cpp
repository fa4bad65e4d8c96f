#include "visibility/intersections.hpp"

#include <map>

#include "base/gather.hpp"
#include "geometry/affine.hpp"
#include "visibility/interval.hpp"

namespace limn {
namespace {

using Points = std::array<Vec3, 3>;
using Chord = std::array<Vec3, 2>;

struct Crossing {
  Chord chord;
  Index pen;
  Index later;
  bool grazing;
};

// How far the corners of one triangle are from the plane of another; exactly 0 for those that touch it.
Vec3 heights_over(const Drawing& drawing, const Points& corners, const Points& plane) {
  const Vec3 normal = glm::cross(plane[1] - plane[0], plane[2] - plane[0]);
  const double slack =
      kTouching * (drawing.depth_of_pixel(plane[0].z) * normal.z + std::abs(normal.x) + std::abs(normal.y));
  Vec3 heights;
  for (int i = 0; i < 3; ++i) {
    const double height = glm::dot(normal, corners[i] - plane[0]);
    heights[i] = std::abs(height) > slack ? height : 0;
  }
  return heights;
}

bool passes_through(const Vec3& h) { return std::min({h.x, h.y, h.z}) < 0 && std::max({h.x, h.y, h.z}) > 0; }

bool stands_on(const Vec3& h) { return std::ranges::count(std::array{h.x, h.y, h.z}, 0.0) == 2; }

Chord chord_of(const Points& corners, const Vec3& heights) {
  Chord chord{};
  int count = 0;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    if (heights[i] == 0) chord[count++] = corners[i];
    if (heights[i] != 0 && heights[j] != 0 && (heights[i] < 0) != (heights[j] < 0)) {
      chord[count++] = corners[i] + (corners[j] - corners[i]) * (heights[i] / (heights[i] - heights[j]));
    }
  }
  return chord;
}

// Faces cut where one passes through the other. An edge that lies in the other counts too, since a rounded surface
// often has its edges just there. Neighbours, which only meet edge to edge, do not.
std::optional<Chord> intersection_of(const Drawing& drawing, const Points& a, const Points& b) {
  const Vec3 of_a = heights_over(drawing, a, b);
  if (!passes_through(of_a) && !stands_on(of_a)) return {};
  const Vec3 of_b = heights_over(drawing, b, a);
  if (!passes_through(of_b) && !(passes_through(of_a) && stands_on(of_b))) return {};

  const Chord first = chord_of(a, of_a);
  const Chord second = chord_of(b, of_b);
  const Vec2 along = first[1] - first[0];
  const double squared = glm::dot(along, along);
  if (squared == 0) return {};
  const auto place_of = [&](const Vec3& point) { return glm::dot(Vec2(point - first[0]), along) / squared; };
  const auto [start, end] = std::minmax({place_of(second[0]), place_of(second[1])});
  const Interval shared{std::max(start, 0.0), std::min(end, 1.0)};
  constexpr double kShortest = 0.02;
  if ((shared.to - shared.from) * std::sqrt(squared) < kShortest) return {};
  const Chord chord{glm::mix(first[0], first[1], shared.from), glm::mix(first[0], first[1], shared.to)};
  // Between faces that are all but parallel, the two chords need not be on one line.
  const Vec2 other = second[1] - second[0];
  const double aside = std::abs(cross2(other, (chord[0] + chord[1]) / 2.0 - second[0]));
  return aside <= kShortest * glm::length(other) ? std::optional(chord) : std::nullopt;
}

// A shaft and its bore are faceted differently, so they cut each other all the way round, at shallow angles.
bool is_grazing(const Drawing& drawing, const Points& a, const Points& b) {
  constexpr double kCosine = 0.9;
  const auto normal_of = [&](const Points& p) {
    return glm::normalize(glm::cross(p[1] - p[0], p[2] - p[0]) * Vec3(1, 1, drawing.depth_of_pixel(p[0].z)));
  };
  return std::abs(glm::dot(normal_of(a), normal_of(b))) > kCosine;
}

bool are_neighbours(const Corners& a, const Corners& b) {
  int shared = 0;
  for (const Index corner : a)
    shared += static_cast<int>(corner == b[0]) + static_cast<int>(corner == b[1]) + static_cast<int>(corner == b[2]);
  return shared >= 2;
}

Buffer<Crossing> find_crossings(const Drawing& drawing, const Occluders& occluders) {
  const std::size_t solid = drawing.triangles.size() + drawing.circles.size();
  const auto triangle_at = [&](Index item) -> const Triangle* {
    if (item >= solid) return &drawing.ghosts[item - solid];
    return item < drawing.triangles.size() ? &drawing.triangles[item] : nullptr;
  };
  const auto search = [&](std::size_t, std::size_t begin, std::size_t end, Buffer<Crossing>& found) {
    for (Index item = begin; item < end; ++item) {
      const Triangle* a = triangle_at(item);
      if (a == nullptr || drawing.surfaces[a->surface].pen == kNoIndex) continue;
      const Surface& own = drawing.surfaces[a->surface];
      const Points corners = drawing.corners_of(*a);
      occluders.for_each(probe_around(drawing, bounds_of(corners)), [&](Index other) {
        const Triangle* b = triangle_at(other);
        if (b == nullptr || are_neighbours(a->corners, b->corners)) return;
        // If both have a pen, the later draws.
        const Surface& theirs = drawing.surfaces[b->surface];
        if (theirs.pen != kNoIndex && std::pair(b->surface, other) > std::pair(a->surface, item)) return;
        if (const auto chord = intersection_of(drawing, corners, drawing.corners_of(*b))) {
          found.push_back({*chord, own.pen, std::max(own.source, theirs.source),
                           is_grazing(drawing, corners, drawing.corners_of(*b))});
        }
      });
    }
  };
  Buffer<Crossing> crossings;
  Gatherer<Crossing>().run(solid + drawing.ghosts.size(), 512, crossings, search);
  return crossings;
}

}  // namespace

bool wants_intersections(const Drawing& drawing) {
  return std::ranges::any_of(drawing.surfaces, [](const Surface& surface) { return surface.pen != kNoIndex; });
}

void add_intersections(Drawing& drawing, const Occluders& occluders) {
  // The line lies in both faces, so it must count as the later object's, or that would cover it.
  // A grazing one is only clutter where it is hidden.
  std::map<std::tuple<Index, Index, bool>, Index> lent_pens;
  for (const auto& [chord, own_pen, later, grazing] : find_crossings(drawing, occluders)) {
    Index pen = own_pen;
    const bool is_clutter = grazing && drawing.pens[pen].hidden != kNoIndex;
    if (drawing.pens[pen].source != later || is_clutter) {
      const auto [lent, is_new] = lent_pens.try_emplace({pen, later, is_clutter}, drawing.pens.size());
      if (is_new) {
        Pen& copy = drawing.pens.emplace_back(drawing.pens[pen]);
        copy.source = later;
        copy.hidden = is_clutter ? kNoIndex : copy.hidden;
      }
      pen = lent->second;
    }
    const auto first = static_cast<Index>(drawing.points.size());
    drawing.points.insert(drawing.points.end(), chord.begin(), chord.end());
    drawing.segments.push_back({{first, first + 1}, pen});
  }
}

}  // namespace limn
