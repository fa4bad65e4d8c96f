#include "vector/carver.hpp"

#include <utility>

namespace limn {
namespace {

using enum Precedence::Extent;

constexpr std::size_t kFewPieces = 64;

bool holds(std::span<const HalfPlane> region, ConvexView polygon) {
  return std::ranges::all_of(region, [&](const HalfPlane& half) {
    return std::ranges::all_of(polygon, [&](const Vec2& corner) { return half.value_at(corner) >= -kOnLine; });
  });
}

bool misses(std::span<const HalfPlane> region, ConvexView polygon) {
  return std::ranges::any_of(region, [&](const HalfPlane& half) {
    return std::ranges::all_of(polygon, [&](const Vec2& corner) { return half.value_at(corner) <= kOnLine; });
  });
}

}  // namespace

void Carver::add_cells(Index item, Cells& out) {
  const bool hides = paint_of(drawing_, item).hides();
  const auto take = [&](ConvexView piece, Covers covers) {
    painter_.add_cells(item, piece, hides ? Covers() : covers, out);
  };
  carve(item, !hides, std::cref(take));
}

bool Carver::is_uncovered(Index item) {
  bool shows = false;
  carve(item, false, [&](ConvexView, Covers) { shows = true; });
  return shows;
}

// Calls take(piece, covers) for the pieces that nothing is in front of. The covers matter if it is seen through.
void Carver::carve(Index item, bool sees_through, const Take& take) {
  item_ = item;
  if (!gather(sees_through)) return;
  const auto take_pieces = [&](Covers covers) {
    for (const ConvexView piece : pieces_.all()) take(piece, covers);
  };
  if (keeps_up_ && (!sees_through || covers_.empty())) return take_pieces({});
  // What is nearest tends to cover most, and leaves the fewest pieces for the rest to cut.
  std::ranges::sort(covers_, {}, [](const Cover& cover) { return std::pair(cover.depth, cover.item); });
  const auto take_part = [&](ConvexView part, Covers covers) {
    pieces_.clear();
    pieces_.add(part);
    for (const Cover* cover : covers) {
      if (cover->in_front) pieces_.subtract(cover->sides(), cover->rect);
    }
    take_pieces(covers);
  };
  divide(outline_, all_covers(), 0, std::cref(take_part));
}

// Lists the covers. False if nothing of the item can show.
bool Carver::gather(bool sees_through) {
  rect_ = outline_of(drawing_, item_, outline_);
  covers_.clear();
  sides_.clear();
  if (outline_.empty()) return false;
  pieces_.clear();
  pieces_.add(outline_);
  plane_.reset();
  keeps_up_ = true;
  const Outline<3> around = occluders_.outline_of(item_);
  const Bounds bounds = bounds_of(around.corners);
  const float far = sees_through ? kAnyDepth : depth_bound(drawing_, bounds.high.z, 2);
  clearly_ahead_ = depth_bound(drawing_, bounds.low.z - widest_tie(drawing_, bounds.low.z), -2);
  Veil veil{clearly_ahead_};
  bool shows = true;
  neighbours_.find(
      occluders_, [&] { return for_covers(probe_around(drawing_, around.corners), sees_through); },
      [&](const Sieve& sieve, Index* room) { return sieve.overlapping(around, far, veil, room); },
      [&](std::span<const Index> found) {
        if (veil.is_whole()) return shows = false;
        nearest_.clear();
        for (const Index other : found) {
          if (other != item_) nearest_.emplace_back(bounds_of(drawing_, other).high.z, other);
        }
        std::ranges::sort(nearest_);
        return shows = std::ranges::all_of(
                   nearest_, [&](const auto& near) { return add_cover(near.second, near.first, sees_through); });
      });
  return shows;
}

// False if nothing of the item is left. Most items are soon gone or stay in a few pieces, so each cover is taken away
// at once until there are many.
bool Carver::add_cover(Index other, double depth, bool sees_through) {
  const Rect rect = outline_of(drawing_, other, other_);
  if (other_.empty()) return true;
  const auto add = [&](bool in_front, const HalfPlane* only, const Plane& plane) {
    const auto first = static_cast<Index>(sides_.size());
    add_sides(other_, rect_, sides_);
    if (only != nullptr) sides_.push_back(*only);
    covers_.push_back({other, in_front, &sides_, first, static_cast<Index>(sides_.size()), depth, rect, plane});
  };
  if (depth < clearly_ahead_ && keeps_up_) {
    if (!pieces_.reach(rect)) return true;
    add(true, nullptr, {});
    return take_away();
  }
  if (!(keeps_up_ ? pieces_.meet(other_, rect) : overlap(other_, outline_))) return true;
  if (!plane_) plane_ = plane_of(drawing_, item_);
  const Plane plane = plane_of(drawing_, other);
  const auto ahead = precedence_in_overlap(drawing_, plane, other_, *plane_, outline_, scratch_);
  const HalfPlane behind = ahead.where.opposite();
  if (ahead.somewhere_behind() && sees_through) add(false, ahead.extent == partly ? &behind : nullptr, plane);
  if (!ahead.somewhere_ahead()) return true;
  add(true, ahead.extent == partly ? &ahead.where : nullptr, plane);
  return take_away();
}

// Applies the last cover, which is in front. False if nothing of the item is left.
bool Carver::take_away() {
  const Cover& cover = covers_.back();
  if (!keeps_up_) return !holds(cover.sides(), outline_);
  if (!pieces_.subtract(cover.sides(), cover.rect)) covers_.pop_back();
  keeps_up_ = pieces_.size() <= kFewPieces;
  return pieces_.size() > 0;
}

std::vector<const Cover*> Carver::all_covers() const {
  std::vector<const Cover*> all;
  all.reserve(covers_.size());
  for (const Cover& cover : covers_) all.push_back(&cover);
  return all;
}

// Halves the outline until each part has few covers, so that a floor under a dense model takes n log n steps.
void Carver::divide(Convex outline, std::vector<const Cover*> covers, int level, const Take& take) {
  constexpr std::size_t kFew = 24;
  constexpr int kDeepest = 40;
  const Rect rect = rect_around(outline);
  const Vec2 size = rect.high - rect.low;
  const auto is_large = [&](const Cover* cover) {
    const Vec2 shared = glm::min(cover->rect.high, rect.high) - glm::max(cover->rect.low, rect.low);
    return shared.x * shared.y > size.x * size.y / 2;
  };
  // Large covers would be in both halves.
  const std::size_t small = covers.size() - std::ranges::count_if(covers, is_large);
  if (small <= kFew || level == kDeepest) return take(outline, covers);

  const HalfPlane half{(rect.low + rect.high) / 2.0, size.x > size.y ? Vec2(1, 0) : Vec2(0, 1)};
  for (const HalfPlane& side : {half, half.opposite()}) {
    Convex part = outline;
    clip(part, side);
    if (part.empty()) continue;
    const Rect around = rect_around(part);
    std::vector<const Cover*> kept;
    const bool is_covered = std::ranges::any_of(covers, [&](const Cover* cover) {
      if (!cover->rect.overlaps(around) || misses(cover->sides(), part)) return false;
      kept.push_back(cover);
      return cover->in_front && holds(cover->sides(), part);
    });
    if (!is_covered) divide(std::move(part), std::move(kept), level + 1, take);
  }
}

}  // namespace limn
