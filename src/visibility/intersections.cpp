#include "visibility/intersections.hpp"

#include <map>

#include "base/buckets.hpp"
#include "base/gather.hpp"
#include "geometry/interval.hpp"
#include "project/batch.hpp"
#include "visibility/survey.hpp"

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

// Returns the facing that the corners had.
int make_clockwise(const Drawing& drawing, Corners& corners) {
  const Points p = drawing.corners_of({corners, 0, 0});
  const std::int8_t facing = facing_of(p[0], p[1], p[2], bounds_of(p).size());
  if (facing < 0) std::swap(corners[1], corners[2]);
  return facing;
}

// Calls visit(other item, its triangle) for those that may cut through a triangle of the index.
template <class Visit>
void for_each_near(const Drawing& drawing, const Occluders& occluders, Index item, Neighbours& neighbours,
                   const Visit& visit) {
  const Outline<3> outline = occluders.outline_of(item);
  const Bounds bounds = bounds_of(outline.corners);
  const float near = depth_bound(drawing, bounds.low.z, -1);
  const float far = depth_bound(drawing, bounds.high.z, 1);
  neighbours.for_each(
      occluders, [&] { return probe_around(drawing, outline.corners); },
      [&](const Sieve& sieve, Index* room) { return sieve.overlapping(outline, near, far, room); },
      [&](Index other) {
        const Triangle* triangle = triangle_at(drawing, other);
        if (triangle != nullptr && !are_neighbours(outline.numbers, triangle->corners)) visit(other, *triangle);
      });
}

// A mesh is searched once at this size in pixels. The result serves until it appears so much larger that finer
// crossings would show. Most of it is off the canvas by then.
constexpr int kSearchedSize = 1000;
constexpr double kLargestServed = 4 * kSearchedSize;

// The whole mesh, seen from a direction to which no face is likely to be edge-on. Any that is, is collapsed.
Drawing drawing_of(const Geometry& mesh) {
  Drawing drawing;
  drawing.size = {kSearchedSize, kSearchedSize};
  drawing.margin = kBleed;
  drawing.surfaces.push_back({.source = 0, .color = 0, .opacity = 1});
  const Matrix turn = rotation({33.7, 41.3, 0}) * (kSearchedSize / glm::length(mesh.bounds().size()));
  const Vec3 center = mesh.bounds().center();
  drawing.points.resize(mesh.points.size());
  parallel_for(mesh.points.size(),
               [&](std::size_t i) { drawing.points[i] = turn * (mesh.points[i] - center) + kSearchedSize / 2.0; });
  drawing.triangles.resize(mesh.triangles.size());
  parallel_for(mesh.triangles.size(), [&](Index t) {
    Corners corners = mesh.triangles[t];
    const bool is_edge_on = make_clockwise(drawing, corners) == 0;
    drawing.triangles[t] = {is_edge_on ? Corners{} : corners, 0, 0};
  });
  return drawing;
}

// A large mesh is searched in upright strips, which keeps the index small. A pair belongs to the first that has both.
Buffer<Ends> crossing_pairs(const Geometry& mesh) {
  constexpr std::size_t kTrianglesToAStrip = 65'536;
  const Drawing drawing = drawing_of(mesh);
  const std::size_t count = chunk_count(mesh.triangles.size(), kTrianglesToAStrip);
  const auto strip_at = [&](double x) {
    return std::min(static_cast<std::size_t>(std::max(x, 0.0) * static_cast<double>(count) / kSearchedSize), count - 1);
  };
  const Buckets<Index> strips(count, drawing.triangles.size(), [&](Index item, const auto& file) {
    if (!are_distinct(drawing.triangles[item].corners)) return;
    const Bounds bounds = bounds_of(drawing, item);
    for (std::size_t strip = strip_at(bounds.low.x); strip <= strip_at(bounds.high.x); ++strip) file(strip, item);
  });
  Occluders occluders;
  Survey<Ends> survey;
  Buffer<Ends> pairs;
  for (std::size_t strip = 0; strip < count; ++strip) {
    const std::span<const Index> items = strips[strip];
    const auto add = [&](std::size_t, Neighbours& neighbours, Index i, Buffer<Ends>& found) {
      const Triangle& a = drawing.triangles[items[i]];
      for_each_near(drawing, occluders, items[i], neighbours, [&](Index other, const Triangle& b) {
        if (other > items[i] || !intersection_of(drawing, drawing.corners_of(a), drawing.corners_of(b))) return;
        if (strip_at(std::max(bounds_of(drawing, items[i]).low.x, bounds_of(drawing, other).low.x)) == strip)
          found.push_back({items[i], other});
      });
    };
    const auto bounds_at = [&](Index i) { return bounds_of(drawing, items[i]); };
    occluders.build(drawing, items);
    Buffer<Ends> more;
    survey.run(drawing, occluders, order_of(drawing, items.size(), bounds_at), bounds_at, more, add);
    pairs.append_range(more);
  }
  return pairs;
}

bool keeps_crossings(const Drawing& drawing, const InkedMesh& mesh) {
  // Below this, a search of its own costs more than its share of the Drawing's.
  constexpr std::size_t kFewTriangles = 64;
  if (mesh.geometry->triangles.size() < kFewTriangles || mesh.geometry->bounds().size() == Vec3(0)) return false;
  Bounds bounds;
  for (const Vec3& point : std::span(drawing.points).subspan(mesh.first_point, mesh.geometry->points.size()))
    bounds.add(point);
  // A point that the near plane has cut off has no finite depth.
  return std::isfinite(bounds.low.z) && std::max(bounds.size().x, bounds.size().y) < kLargestServed;
}

void add_crossing(const Drawing& drawing, const Points& a, const Points& b, Index pen, Index later,
                  Buffer<Crossing>& found) {
  if (const auto chord = intersection_of(drawing, a, b))
    found.push_back({*chord, pen, later, is_grazing(drawing, a, b)});
}

// Where meshes cut through themselves, from the pairs of triangles that they keep.
Buffer<Crossing> kept_crossings(const Drawing& drawing, std::span<const InkedMesh> meshes) {
  std::vector<std::size_t> starts{0};
  for (const InkedMesh& mesh : meshes)
    starts.push_back(starts.back() + mesh.geometry->crossings(crossing_pairs).size());
  const auto corners_of = [&](const InkedMesh& mesh, Index triangle) -> std::optional<Points> {
    Corners corners = mesh.geometry->triangles[triangle];
    for (Index& corner : corners) corner += mesh.first_point;
    const int facing = make_clockwise(drawing, corners);
    const Shells* shells = mesh.culled != 0 ? &mesh.geometry->shells() : nullptr;
    if (facing == 0 ||
        (shells != nullptr && shells->holes.empty() && facing * shells->outward[triangle] == mesh.culled))
      return {};
    return drawing.corners_of({corners, 0, 0});
  };
  Buffer<Crossing> crossings;
  Gatherer<Crossing>().run(starts.back(), 1024, crossings,
                           [&](std::size_t, std::size_t begin, std::size_t end, Buffer<Crossing>& found) {
                             for (std::size_t i = begin; i < end; ++i) {
                               const std::size_t index = std::ranges::upper_bound(starts, i) - starts.begin() - 1;
                               const InkedMesh& mesh = meshes[index];
                               const Ends pair = mesh.geometry->crossings(crossing_pairs)[i - starts[index]];
                               const Surface& surface = drawing.surfaces[mesh.surface];
                               const auto a = corners_of(mesh, pair[0]);
                               const auto b = a ? corners_of(mesh, pair[1]) : std::nullopt;
                               if (a && b) add_crossing(drawing, *a, *b, surface.pen, surface.source, found);
                             }
                           });
  return crossings;
}

// An object's part in the search of a Drawing. Of two objects, the one with fewer triangles searches for the other,
// so a model that stands on a floor need not search at all.
struct Party {
  std::size_t triangles = 0;
  bool has_pen = false;
  bool keeps_own = false;  // Its crossings with itself are known.
  Bounds bounds;
  Bounds searched;  // Only its triangles that reach in here need to search.
};

std::vector<Party> parties_of(const Drawing& drawing, std::span<const InkedMesh> keepers) {
  std::vector<Party> parties(drawing.sources.size());
  for (const Surface& surface : drawing.surfaces) parties[surface.source].has_pen |= surface.pen != kNoIndex;
  for (const InkedMesh& mesh : keepers) parties[drawing.surfaces[mesh.surface].source].keeps_own = true;
  const auto is_first = [&](const Surface& surface) { return surface.source == drawing.surfaces[0].source; };
  if (!keepers.empty() && std::ranges::all_of(drawing.surfaces, is_first)) return parties;
  for (const auto* triangles : {&drawing.triangles, &drawing.ghosts}) {
    for (const Triangle& triangle : *triangles) {
      Party& party = parties[drawing.surfaces[triangle.surface].source];
      party.bounds = joined(party.bounds, bounds_of(drawing.corners_of(triangle)));
      ++party.triangles;
    }
  }
  Buffer<Box> boxes;
  Buffer<Index> sources;
  for (Index i = 0; i < parties.size(); ++i) {
    if (parties[i].triangles == 0) continue;
    boxes.push_back(box_around(drawing, parties[i].bounds));
    sources.push_back(i);
  }
  BoxTree tree;
  tree.build(boxes, sources);
  parallel_chunks(sources.size(), 256, [&](std::size_t, std::size_t begin, std::size_t end) {
    for (const Index i : std::span(sources).subspan(begin, end - begin)) {
      Party& party = parties[i];
      if (party.has_pen && !party.keeps_own) {
        party.searched = party.bounds;
        continue;
      }
      tree.for_each(probe_around(drawing, party.bounds), [&](Index j) {
        const Party& other = parties[j];
        if ((party.has_pen || other.has_pen) && std::pair(party.triangles, i) < std::pair(other.triangles, j))
          party.searched = joined(party.searched, other.bounds);
      });
    }
  });
  return parties;
}

Buffer<Crossing> searched_crossings(const Drawing& drawing, const Occluders& occluders,
                                    std::span<const Party> parties) {
  const auto add = [&](Index item, Neighbours& neighbours, Buffer<Crossing>& found) {
    const Triangle& a = *triangle_at(drawing, item);
    const Surface& own = drawing.surfaces[a.surface];
    for_each_near(drawing, occluders, item, neighbours, [&](Index other, const Triangle& b) {
      const Surface& theirs = drawing.surfaces[b.surface];
      const auto rank = [&](Index source) { return std::pair(parties[source].triangles, source); };
      if (own.source == theirs.source ? parties[own.source].keeps_own || other > item
                                      : rank(own.source) > rank(theirs.source))
        return;
      // If both have a pen, the later draws.
      const bool draws = own.pen != kNoIndex && (theirs.pen == kNoIndex || a.surface >= b.surface);
      if (!draws && theirs.pen == kNoIndex) return;
      add_crossing(drawing, drawing.corners_of(draws ? a : b), drawing.corners_of(draws ? b : a),
                   draws ? own.pen : theirs.pen, std::max(own.source, theirs.source), found);
    });
  };
  const auto searches = [&](Index item) {
    const Triangle* triangle = triangle_at(drawing, item);
    if (triangle == nullptr) return false;
    const Bounds& searched = parties[drawing.surfaces[triangle->surface].source].searched;
    if (searched.empty()) return false;
    const Bounds own = bounds_of(drawing, item);
    const Vec3 slack = kTouching * Vec3(1, 1, drawing.depth_of_pixel(own.low.z));
    return glm::all(
        glm::lessThanEqual(glm::max(own.low, searched.low), glm::min(own.high, searched.high) + 2.0 * slack));
  };
  const Buffer<Index> items = numbers_where(item_count(drawing), searches);
  const auto bounds_at = [&](Index i) { return bounds_of(drawing, items[i]); };
  Buffer<Crossing> crossings;
  Survey<Crossing>().run(
      drawing, occluders, order_of(drawing, items.size(), bounds_at), bounds_at, crossings,
      [&](std::size_t, Neighbours& neighbours, Index i, Buffer<Crossing>& found) { add(items[i], neighbours, found); });
  return crossings;
}

Buffer<Crossing> find_crossings(const Drawing& drawing, const std::function<const Occluders&()>& index) {
  std::vector<InkedMesh> keepers = drawing.inked_meshes;
  parallel_chunks(keepers.size(), 1 + keepers.size() / 64, [&](std::size_t, std::size_t begin, std::size_t end) {
    for (InkedMesh& mesh : std::span(keepers).subspan(begin, end - begin)) {
      if (!keeps_crossings(drawing, mesh)) mesh.geometry = nullptr;
    }
  });
  std::erase_if(keepers, [](const InkedMesh& mesh) { return mesh.geometry == nullptr; });
  Buffer<Crossing> crossings = kept_crossings(drawing, keepers);
  const std::vector<Party> parties = parties_of(drawing, keepers);
  if (std::ranges::all_of(parties, &Bounds::empty, &Party::searched)) return crossings;
  const Buffer<Crossing> more = searched_crossings(drawing, index(), parties);
  crossings.append_range(more);
  return crossings;
}

}  // namespace

bool wants_intersections(const Drawing& drawing) {
  return std::ranges::any_of(drawing.surfaces, [](const Surface& surface) { return surface.pen != kNoIndex; });
}

void add_intersections(Drawing& drawing, const std::function<const Occluders&()>& index) {
  // The line lies in both faces, so it must count as the later object's, or that would cover it.
  // A grazing one is only clutter where it is hidden.
  std::map<std::tuple<Index, Index, bool>, Index> lent_pens;
  for (const auto& [chord, own_pen, later, grazing] : find_crossings(drawing, index)) {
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
    drawing.points.append_range(chord);
    drawing.segments.push_back({{first, first + 1}, pen});
  }
}

}  // namespace limn
