#include "geometry/cut.hpp"

#include <map>

#include "base/disjoint_sets.hpp"
#include "geometry/affine.hpp"
#include "geometry/cap.hpp"
#include "geometry/weld.hpp"

namespace limn {
namespace {

// What a body's faces add up to. The sums are of a hash of each side, and are 0 if the sides pair off.
struct Closure {
  std::uint64_t unpaired = 0;
  std::uint64_t unopposed = 0;

  void add(Index from, Index to) {
    const std::uint64_t hash = scramble(std::uint64_t{std::min(from, to)} << 32 | std::max(from, to));
    unpaired ^= hash;
    unopposed += from < to ? hash : -hash;
  }
};

std::vector<Closure> closures_of(const MeshPieces& pieces, DisjointSets& solids) {
  std::vector<Closure> closures(pieces.body_count);
  for (const Piece& piece : pieces.all) {
    Closure& closure = closures[solids.find(piece.body)];
    for (const PieceTriangle& triangle : piece.triangles) {
      for (int i = 0; i < 3; ++i) closure.add(triangle.corners[i], triangle.corners[(i + 1) % 3]);
    }
  }
  return closures;
}

// Bodies that are not sound solids by themselves bound one together if they meet, as the named sides of a tube do, or
// if they have one name, as the pieces of a cracked mesh do.
DisjointSets solids_of(const MeshPieces& pieces) {
  DisjointSets solids(pieces.body_count);
  if (pieces.body_count == 1) return solids;
  const std::vector<Closure> closures = closures_of(pieces, solids);
  std::vector<Index> body_at(pieces.points.size(), kNoIndex);
  std::map<std::string_view, Index> body_named;
  for (const Piece& piece : pieces.all) {
    if (closures[piece.body].unopposed == 0) continue;
    solids.join(piece.body, body_named.emplace(piece.part.name, piece.body).first->second);
    if (closures[piece.body].unpaired == 0) continue;
    for (const PieceTriangle& triangle : piece.triangles) {
      for (const Index corner : triangle.corners) {
        if (body_at[corner] != kNoIndex) solids.join(body_at[corner], piece.body);
        body_at[corner] = piece.body;
      }
    }
  }
  return solids;
}

// Cuts as if the plane were a hair lower, so that corners and faces which lie in it need no cases of their own.
class Knife {
 public:
  Knife(std::vector<Vec3>& points, const AxisPlane& plane) : points_(points), plane_(plane) {}

  // Adds to `rim` the sides that a cap needs to close the piece again.
  void cut(Piece& piece, std::vector<Ends>& rim) {
    std::vector<PieceTriangle> kept;
    kept.reserve(piece.triangles.size());
    for (const PieceTriangle& triangle : piece.triangles) cut(triangle, kept, rim);
    piece.triangles = std::move(kept);
    std::erase_if(piece.segments, [&](const Ends& ends) { return !stays(ends[0]) && !stays(ends[1]); });
    for (auto& [from, to] : piece.segments) {
      if (!stays(from)) from = crossing(to, from);
      if (!stays(to)) to = crossing(from, to);
    }
    std::erase_if(piece.marks, [&](Index mark) { return plane_.height(points_[mark]) > 0; });
  }

 private:
  [[nodiscard]] bool stays(Index point) const { return plane_.height(points_[point]) < 0; }

  Index crossing(Index below, Index above) {
    const Index number = welder_(plane_.crossing(points_[below], points_[above]));
    if (first_new_ + number == points_.size()) points_.push_back(welder_.values().back());
    return first_new_ + number;
  }

  void cut(const PieceTriangle& triangle, std::vector<PieceTriangle>& kept, std::vector<Ends>& rim) {
    std::array<Index, 4> left{};
    std::size_t count = 0;
    Ends side{};
    for (int i = 0; i < 3; ++i) {
      const Index from = triangle.corners[i];
      const Index to = triangle.corners[(i + 1) % 3];
      if (stays(from)) left[count++] = from;
      if (stays(from) && !stays(to)) left[count++] = side[1] = crossing(from, to);
      if (!stays(from) && stays(to)) left[count++] = side[0] = crossing(to, from);
    }
    if (side[0] != side[1]) rim.push_back(side);
    for (std::size_t i = 2; i < count; ++i) {
      const Corners corners{left[0], left[i - 1], left[i]};
      if (are_distinct(corners)) kept.push_back({corners, triangle.face, triangle.patch});
    }
  }

  std::vector<Vec3>& points_;
  AxisPlane plane_;
  std::size_t first_new_ = points_.size();
  Welder welder_{1024};
};

void fill(const Cap& cap, const AxisPlane& plane, MeshPieces& pieces, Piece& face) {
  const std::vector<Ring> rings(cap.loops.begin(), cap.loops.end());
  const Vec3 middle = cap.bounds.center();
  double area = 0;
  for (const Ring ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      area +=
          glm::cross(pieces.points[ring[i]] - middle, pieces.points[ring[(i + 1) % ring.size()]] - middle)[plane.axis];
    }
  }
  Vec3 normal(0);
  normal[plane.axis] = area < 0 ? -1 : 1;
  Buffer<Corners> triangles;
  triangulate(rings, normal, cap.rule, pieces.points, triangles);
  for (const Corners& corners : triangles) face.triangles.push_back({corners, pieces.next_face, pieces.next_patch});
  ++pieces.next_face;
  ++pieces.next_patch;
}

// Chooses for each cap a slope and a spacing that none of its neighbours has.
class Hatcher {
 public:
  Hatcher(int axis, double spacing) : axis_(axis), spacing_(spacing) {}

  void hatch(const Cap& cap, std::vector<Vec3>& points, std::vector<Ends>& lines) {
    const Pattern pattern = kPatterns[pattern_for(cap.bounds)];
    // A pin still gets a few lines.
    const double spacing = pattern.spacing * std::clamp(glm::length(cap.bounds.size()) / 5, spacing_ / 4, spacing_);
    // The directions are as seen from the front, the top or the right.
    const Vec3 right = axis_ == 0 ? Vec3(0, 0, 1) : Vec3(1, 0, 0);
    const Vec3 up = axis_ == 1 ? Vec3(0, 0, 1) : Vec3(0, -1, 0);
    const Vec2 slope = direction(pattern.angle);
    const auto ends = cap.hatch(points, slope.x * right + slope.y * up, (slope.x * up - slope.y * right) / spacing);
    for (Index i = 0; i + 1 < ends.size(); i += 2)
      lines.push_back({Index(points.size() + i), Index(points.size() + i + 1)});
    points.append_range(ends);
  }

 private:
  struct Pattern {
    double angle;
    double spacing;
  };
  static constexpr auto kPatterns =
      std::to_array<Pattern>({{45, 1}, {135, 1}, {60, 0.6}, {150, 0.6}, {30, 1.4}, {120, 1.4}, {15, 0.8}, {105, 0.8}});

  std::size_t pattern_for(const Bounds& bounds) {
    std::array<int, kPatterns.size()> uses{};
    for (const auto& [other, pattern] : chosen_) {
      const Vec3 gap = glm::max(other.low - bounds.high, bounds.low - other.high);
      if (std::max({gap.x, gap.y, gap.z}) <= 2 * spacing_) ++uses[pattern];
    }
    return chosen_.emplace_back(bounds, std::ranges::min_element(uses) - uses.begin()).second;
  }

  int axis_;
  double spacing_;
  std::vector<std::pair<Bounds, std::size_t>> chosen_;
};

}  // namespace

void cut(MeshPieces& pieces, const AxisPlane& plane, double hatch, double slack) {
  for (Vec3& point : pieces.points) {
    if (std::abs(plane.height(point)) <= slack) point[plane.axis] = plane.level;
  }
  DisjointSets solids = solids_of(pieces);
  const std::vector<Closure> closures = closures_of(pieces, solids);
  struct Rim {
    std::vector<Ends> sides;
    std::size_t piece = 0;  // The cap has the name and colour of the piece that most of its rim is from.
    std::size_t share = 0;
  };
  std::map<Index, Rim> rims;
  Knife knife(pieces.points, plane);
  for (std::size_t i = 0; i < pieces.all.size(); ++i) {
    Rim& rim = rims[solids.find(pieces.all[i].body)];
    const std::size_t before = rim.sides.size();
    knife.cut(pieces.all[i], rim.sides);
    if (rim.sides.size() - before <= rim.share) continue;
    rim.piece = i;
    rim.share = rim.sides.size() - before;
  }
  Hatcher hatcher(plane.axis, hatch);
  for (const auto& [solid, rim] : rims) {
    if (rim.sides.empty()) continue;
    Piece face{pieces.all[rim.piece].part, pieces.all[rim.piece].body};
    Piece lines = markings_on(face);
    const Cap cap(rim.sides, pieces.points, closures[solid].unpaired == 0 && closures[solid].unopposed != 0);
    if (cap.loops.empty()) continue;
    fill(cap, plane, pieces, face);
    if (hatch > 0) {
      face.part.fine = true;
      hatcher.hatch(cap, pieces.points, lines.segments);
      // Hatching needs a border also in the styles that draw no edges.
      for (const std::vector<Index>& loop : cap.loops) {
        for (std::size_t i = 0; i < loop.size(); ++i) lines.segments.push_back({loop[i], loop[(i + 1) % loop.size()]});
      }
    }
    pieces.all.push_back(std::move(face));
    pieces.all.push_back(std::move(lines));
  }
}

}  // namespace limn
