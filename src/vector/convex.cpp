#include "vector/convex.hpp"

namespace limn {
namespace {

// Polygons that overlap by less than this many pixels only touch.
constexpr double kGrazing = 2e-5;

// The least and greatest value at the corners.
inline std::pair<double, double> range_over(ConvexView polygon, const HalfPlane& half) {
  std::pair range(half.value_at(polygon[0]), half.value_at(polygon[0]));
  for (const Vec2& corner : polygon.subspan(1)) {
    const double value = half.value_at(corner);
    range = {std::min(range.first, value), std::max(range.second, value)};
  }
  return range;
}

// A corner that is within one side is mostly within the next too, so the search for one goes on from there.
inline bool has_parting_side(ConvexView polygon, ConvexView other) {
  Vec2 from = polygon.back();
  std::size_t within = 0;
  for (const Vec2& to : polygon) {
    const Vec2 side = to - from;
    const double least = kGrazing * (std::abs(side.x) + std::abs(side.y));
    if (other.size() <= 4) {
      // So few are quicker without branches.
      double deepest = 0;
      for (const Vec2& corner : other) deepest = std::max(deepest, cross2(side, corner - from));
      if (deepest < least) return true;
    } else {
      for (const std::size_t first = within; cross2(side, other[within] - from) < least;) {
        within = within + 1 < other.size() ? within + 1 : 0;
        if (within == first) return true;
      }
    }
    from = to;
  }
  return false;
}

// Sutherland and Hodgman's method, without branches, which would be mispredicted. There is room for twice the corners.
inline std::size_t cut(ConvexView polygon, const HalfPlane half, Vec2* out) {
  std::size_t count = 0;
  Vec2 from = polygon.back();
  double before = half.value_at(from);
  for (const Vec2 to : polygon) {
    const double after = half.value_at(to);
    out[count] = from + (to - from) * (before / (before - after));
    count += static_cast<int>(std::min(before, after) < -kOnLine) & static_cast<int>(std::max(before, after) > kOnLine);
    out[count] = to;
    count += static_cast<int>(after >= -kOnLine);
    from = to;
    before = after;
  }
  return count;
}

}  // namespace

double area_of(ConvexView outline) {
  double twice = 0;
  for (std::size_t i = 2; i < outline.size(); ++i)
    twice += cross2(outline[i - 1] - outline[0], outline[i] - outline[0]);
  return twice / 2;
}

void clip(Convex& polygon, const HalfPlane& half) {
  if (polygon.empty()) return;
  const auto [least, most] = range_over(polygon, half);
  if (most <= kOnLine) return polygon.clear();
  if (least >= -kOnLine) return;
  // The result is built after the corners, which are then erased.
  const std::size_t count = polygon.size();
  polygon.resize(3 * count);
  const std::size_t kept = cut({polygon.data(), count}, half, &polygon[count]);
  std::copy_n(&polygon[count], kept, polygon.begin());
  polygon.resize(kept);
}

// Cut in the order of a curved outline, what is outside it would fall into long slivers, which all later outlines would
// cut again. From coarse to fine, it falls into a few stout pieces and many tiny ones.
void add_sides(ConvexView polygon, const Rect& within, std::vector<HalfPlane>& sides) {
  const auto add = [&](std::size_t i) {
    const Vec2& from = polygon[(i == 0 ? polygon.size() : i) - 1];
    const Vec2& to = polygon[i];
    // A shorter side has no direction to speak of.
    if (std::abs(to.x - from.x) + std::abs(to.y - from.y) <= kOnLine) return;
    const Vec2 outermost(from.y > to.y ? within.low.x : within.high.x, to.x > from.x ? within.low.y : within.high.y);
    if (cross2(to - from, outermost - from) < 0) sides.push_back(HalfPlane::inside_of(from, to));
  };
  const std::size_t coarsest = std::bit_ceil(polygon.size() / 5 + 1);
  for (std::size_t i = 0; i < polygon.size(); i += coarsest) add(i);
  for (std::size_t step = coarsest; step > 1; step /= 2) {
    for (std::size_t i = step / 2; i < polygon.size(); i += step) add(i);
  }
}

void Pieces::add(ConvexView polygon, const HalfPlane& within) {
  if (count_ == all_.size()) all_.emplace_back();
  Piece& piece = all_[count_++];
  piece.outline.resize(2 * polygon.size());
  piece.outline.resize(cut(polygon, within, piece.outline.data()));
  piece.rect = rect_around(piece.outline);
}

void Pieces::subtract(std::span<const HalfPlane> region, const Rect& around) {
  for (std::size_t i = count_; i-- > 0;) {
    if (!all_[i].rect.overlaps(around)) continue;
    taken_.swap(all_[i].outline);
    const bool is_cut = split(taken_, region);
    taken_.swap(all_[i].outline);
    if (is_cut) std::swap(all_[i], all_[--count_]);
  }
}

bool Pieces::split(Convex& polygon, std::span<const HalfPlane> region) {
  cutting_.resize(region.size());
  std::size_t count = 0;
  for (const HalfPlane& half : region) {
    const auto [least, most] = range_over(polygon, half);
    if (most <= kOnLine) return false;
    cutting_[count] = half;
    count += static_cast<std::size_t>(least < -kOnLine);
  }
  const std::span<const HalfPlane> cutting(cutting_.data(), count);
  // A single side certainly leaves something within.
  if (count > 1) {
    shared_ = polygon;
    for (const HalfPlane& half : cutting) clip(shared_, half);
    if (shared_.empty()) return false;
  }
  for (const HalfPlane& half : cutting) {
    // A side that misses the overlap would only cut the rest into more pieces.
    if (count > 1 && (range_over(shared_, half).first > 2 * kOnLine || range_over(polygon, half).first >= -kOnLine))
      continue;
    add(polygon, half.opposite());
    clip(polygon, half);
    if (polygon.empty()) break;
  }
  return true;
}

bool overlap(ConvexView a, ConvexView b) { return !has_parting_side(a, b) && !has_parting_side(b, a); }

}  // namespace limn
