#include "vector/pieces.hpp"

namespace limn {
namespace {

// Room for that many more after `used`.
template <class T>
T* room_in(Buffer<T>& buffer, std::size_t used, std::size_t more) {
  if (buffer.size() < used + more) [[unlikely]]
    buffer.resize(2 * (used + more));
  return buffer.data() + used;
}

}  // namespace

void Pieces::add(ConvexView polygon) {
  Vec2* out = room_in(corners_, corners_used_, polygon.size());
  Rect rect{polygon[0], polygon[0]};
  for (const Vec2 corner : polygon) {
    *out++ = corner;
    rect = {glm::min(rect.low, corner), glm::max(rect.high, corner)};
  }
  pieces_.push_back({rect, corners_used_, polygon.size()});
  corners_used_ += polygon.size();
}

bool Pieces::subtract(std::span<const HalfPlane> region, const Rect& around) {
  bool changed = false;
  for (std::size_t i = pieces_.size(); i-- > 0;) {
    if (!pieces_[i].rect.overlaps(around) || split(outline_of(pieces_[i]), region).empty()) continue;
    pieces_[i] = pieces_.back();
    pieces_.pop_back();
    changed = true;
  }
  return changed;
}

bool Pieces::meet(ConvexView polygon, const Rect& around) const {
  return std::ranges::any_of(
      pieces_, [&](const Piece& piece) { return piece.rect.overlaps(around) && overlap(polygon, outline_of(piece)); });
}

ConvexView Pieces::split(ConvexView polygon, std::span<const HalfPlane> region) {
  Cut* const first = room_in(cuts_, 0, region.size());
  std::size_t count = 0;
  for (const HalfPlane& half : region) {
    const auto [least, most] = range_over(polygon, half);
    if (most <= kOnLine) return {};
    first[count].along = &half;
    count += static_cast<std::size_t>(least < -kOnLine);
  }
  std::span cuts(first, count);
  ConvexView inside = cut(polygon, cuts);
  if (inside.empty()) return {};
  if (cuts.size() > 1) {
    // A side that misses the overlap would only cut the rest into more pieces.
    const auto misses = [&](const Cut& one) {
      return &one != &cuts.back() && range_over(inside, *one.along).first > 2 * kOnLine;
    };
    if (const std::size_t needless = std::ranges::remove_if(cuts, misses).size(); needless > 0) {
      cuts = cuts.first(cuts.size() - needless);
      inside = cut(polygon, cuts);
      if (inside.empty()) return {};
    }
  }
  for (std::size_t start = 0; const Cut& one : cuts) {
    add({&offcuts_[start], one.end - start});
    start = one.end;
  }
  return inside;
}

// Returns what is left, and keeps the cuts that took something off.
ConvexView Pieces::cut(ConvexView polygon, std::span<Cut>& cuts) {
  std::size_t made = 0;
  std::size_t end = 0;
  for (std::size_t i = 0; i < cuts.size() && !polygon.empty(); ++i) {
    const Halves halves = halves_of(polygon, *cuts[i].along, room_in(rests_[i % 2], 0, 2 * polygon.size()),
                                    room_in(offcuts_, end, 2 * polygon.size()));
    end += halves.without.size();
    cuts[made] = {cuts[i].along, end};
    made += static_cast<std::size_t>(!halves.without.empty());
    polygon = halves.within;
  }
  cuts = cuts.first(made);
  return polygon;
}

}  // namespace limn
