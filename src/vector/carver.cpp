#include "vector/carver.hpp"

#include <utility>

#include "vector/washes.hpp"

namespace limn {
namespace {

using enum Precedence::Extent;

constexpr std::size_t kFewPieces = 24;

float clear_of(const Paint& paint) {
  if (paint.hides()) return 0;
  return paint.shader != kNoIndex || paint.united != kNoIndex ? 1 : 1 - paint.opacity;
}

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
  const auto take = [&](const Convex& piece, Covers covers) {
    hides ? add_cell(piece, blended({}), whole_, out) : add_stacks(piece, covers, out);
  };
  carve(item, !hides, std::cref(take));
}

bool Carver::is_uncovered(Index item) {
  bool shows = false;
  carve(item, false, [&](const Convex&, Covers) { shows = true; });
  return shows;
}

// Calls take(piece, covers) for the pieces that nothing is in front of. The covers matter if it is seen through.
void Carver::carve(Index item, bool sees_through, const Take& take) {
  item_ = item;
  if (!gather(sees_through)) return;
  const auto take_pieces = [&](Covers covers) {
    for (const Pieces::Piece& piece : pieces_.all()) take(piece.outline, covers);
  };
  if (keeps_up_ && (!sees_through || covers_.empty())) return take_pieces({});
  // What is nearest tends to cover most, and leaves the fewest pieces for the rest to cut.
  std::ranges::sort(covers_, {}, [](const Cover& cover) { return std::pair(cover.plane.anchor.z, cover.item); });
  const auto take_part = [&](const Convex& part, Covers covers) {
    pieces_.clear();
    pieces_.add(part);
    for (const Cover* cover : covers) {
      if (cover->in_front) pieces_.subtract(sides_of(*cover), cover->rect);
    }
    take_pieces(covers);
  };
  divide(outline_, all_covers(), 0, std::cref(take_part));
}

// Lists the covers. False if nothing of the item can show.
bool Carver::gather(bool sees_through) {
  outline_of(drawing_, item_, outline_);
  covers_.clear();
  sides_.clear();
  if (outline_.empty()) return false;
  pieces_.clear();
  pieces_.add(outline_);
  keeps_up_ = true;
  const Outline<3> around = occluders_.outline_of(item_);
  const float far = sees_through ? kAnyDepth : depth_bound(drawing_, bounds_of(around.corners).high.z, 2);
  bool shows = true;
  neighbours_.find(
      occluders_, [&] { return for_covers(probe_around(drawing_, around.corners), sees_through); },
      [&](const Sieve& sieve, Index* room) { return sieve.overlapping(around, -kAnyDepth, far, room); },
      [&](std::span<const Index> found) {
        nearest_.clear();
        for (const Index other : found) {
          if (other != item_) nearest_.emplace_back(anchor_of(drawing_, other).z, other);
        }
        std::ranges::sort(nearest_);
        return shows = std::ranges::all_of(nearest_,
                                           [&](const auto& near) { return add_cover(near.second, sees_through); });
      });
  return shows;
}

// False if nothing of the item is left. Most items are soon gone or stay in a few pieces, so each cover is taken away
// at once until there are many.
bool Carver::add_cover(Index other, bool sees_through) {
  outline_of(drawing_, other, other_);
  if (other_.empty()) return true;
  const Rect rect = rect_around(other_);
  const auto meets = [&](const Pieces::Piece& piece) {
    return piece.rect.overlaps(rect) && overlap(other_, piece.outline);
  };
  if (!(keeps_up_ ? std::ranges::any_of(pieces_.all(), meets) : overlap(other_, outline_))) return true;
  if (covers_.empty()) plane_ = plane_of(drawing_, item_);
  const Plane plane = plane_of(drawing_, other);
  const auto ahead = precedence_in_overlap(drawing_, plane, other_, plane_, outline_, scratch_);
  for (const bool in_front : {true, false}) {
    if (!(in_front ? ahead.somewhere_ahead() : ahead.somewhere_behind() && sees_through)) continue;
    const auto first = static_cast<Index>(sides_.size());
    add_sides(other_, sides_);
    if (ahead.extent == partly) sides_.push_back(in_front ? ahead.where : ahead.where.opposite());
    covers_.push_back(
        {other, first, static_cast<Index>(sides_.size()), in_front, plane, clear_of(paint_of(drawing_, other)), rect});
    if (!in_front) continue;
    if (keeps_up_) pieces_.subtract(sides_of(covers_.back()), rect);
    if (keeps_up_ ? pieces_.all().empty() : holds(sides_of(covers_.back()), outline_)) return false;
    keeps_up_ = keeps_up_ && pieces_.all().size() <= kFewPieces;
  }
  return true;
}

std::vector<const Carver::Cover*> Carver::all_covers() const {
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
      if (!cover->rect.overlaps(around) || misses(sides_of(*cover), part)) return false;
      kept.push_back(cover);
      return cover->in_front && holds(sides_of(*cover), part);
    });
    if (!is_covered) divide(std::move(part), std::move(kept), level + 1, take);
  }
}

void Carver::add_stacks(const Convex& outline, Covers covers, Cells& out) {
  std::vector<Stack> stacks{{outline, {}}};
  std::vector<Stack> next;
  const Rect rect = rect_around(outline);
  for (const Cover* cover : covers) {
    if (cover->in_front || !cover->rect.overlaps(rect)) continue;
    const Index united = paint_of(drawing_, cover->item).united;
    for (Stack& stack : stacks) {
      const bool is_buried =
          stack.closed &&
          (!cover->rect.overlaps(rect_around(stack.outline)) ||
           precedence(drawing_, cover->plane, stack.layers.back()->plane, stack.outline).extent == nowhere);
      // More of the same solid stroke, right behind, changes nothing.
      const Index last = stack.layers.empty() ? item_ : stack.layers.back()->item;
      const bool repeats = united != kNoIndex && united == paint_of(drawing_, last).united;
      outside_.clear();
      if (is_buried || repeats || !outside_.split(stack.outline, sides_of(*cover))) {
        next.push_back(std::move(stack));
        continue;
      }
      for (const Pieces::Piece& rest : outside_.all()) next.push_back({rest.outline, stack.layers, stack.closed});
      insert_layer(std::move(stack), *cover, next);
    }
    stacks.swap(next);
    next.clear();
  }
  for (const Stack& stack : stacks) add_cell(stack.outline, blended(stack.layers), whole_, out);
}

// Puts a layer in its place, and cuts the stack wherever that place changes. Layers mostly come from near to far, so
// the search starts at the back.
void Carver::insert_layer(Stack stack, const Cover& layer, std::vector<Stack>& out) const {
  constexpr float kFaintest = 1.0F / 255;
  const auto put = [&](Stack into, std::size_t place) {
    if (into.outline.empty()) return;
    into.layers.insert(into.layers.begin() + static_cast<std::ptrdiff_t>(place), &layer);
    float clear = clear_of(paint_of(drawing_, item_));
    const auto last =
        std::ranges::find_if(into.layers, [&](const Cover* cover) { return (clear *= cover->clear) < kFaintest; });
    into.closed = last != into.layers.end();
    if (into.closed) into.layers.erase(last + 1, into.layers.end());
    out.push_back(std::move(into));
  };
  std::size_t place = stack.layers.size();
  for (; place > 0 && !stack.outline.empty(); --place) {
    const Precedence ahead = precedence(drawing_, layer.plane, stack.layers[place - 1]->plane, stack.outline);
    if (ahead.extent == nowhere) break;
    if (ahead.extent == everywhere) continue;
    Stack part = stack;
    clip(part.outline, ahead.where.opposite());
    put(std::move(part), place);
    clip(stack.outline, ahead.where);
  }
  put(std::move(stack), place);
}

Cell Carver::blended(Covers layers) const {
  const Paint top = paint_of(drawing_, item_);
  if (top.hides() && top.shader == kNoIndex) return {item_, item_, top.color, top.opacity, false};
  Cell cell{item_, top.hides() ? item_ : kNoIndex, 0, 0, !top.hides()};
  glm::vec3 sum(0);
  const auto add_behind = [&](const Wash& wash) {
    if (wash.opacity == 0) return;
    if (cell.washes.empty() || wash.shader != kNoIndex || cell.washes.back().shader != kNoIndex) {
      sum = channels_of(wash.color) * wash.opacity;
      return cell.washes.push_back(wash);
    }
    Wash& plain = cell.washes.back();
    sum += channels_of(wash.color) * (wash.opacity * (1 - plain.opacity));
    plain.opacity = wash.opacity == 1 ? 1 : plain.opacity + wash.opacity * (1 - plain.opacity);
    plain.color = rounded_rgb(sum / plain.opacity);
  };
  add_behind(top);
  bool is_opaque = top.hides();
  for (Index last = top.united; const Cover* cover : layers) {
    const Index layer = cover->item;
    const Paint paint = paint_of(drawing_, layer);
    if (std::exchange(last, paint.united) != paint.united || paint.united == kNoIndex) add_behind(paint);
    if (paint.hides()) cell.base = layer;
    is_opaque = paint.hides() && paint.opacity > 0;
    cell.one_tint &= paint.hides() || paint.commutes_with(top);
  }
  // Only opaque cells can overlap to hide their seams.
  if (!is_opaque && drawing_.background.alpha == 1) add_behind({rgb_of(drawing_.background), 1});
  if (cell.washes.size() == 1 && cell.washes[0].shader == kNoIndex) {
    return {cell.top, cell.base, cell.washes[0].color, std::round(255 * cell.washes[0].opacity) / 255, cell.one_tint};
  }
  cell.alpha = is_opaque || drawing_.background.alpha == 1 ? 1 : 0.5;
  std::ranges::reverse(cell.washes);
  return cell;
}

// Quarters the canvas until the cell's gradients are even in each square, so that neighbours share their squares.
void Carver::add_cell(const Convex& outline, Cell cell, const Rect& square, Cells& out) const {
  constexpr double kSmallest = 4;
  const auto is_even = [&](const Wash& wash) {
    return wash.shader == kNoIndex || is_even_in(drawing_.shaders[wash.shader], square);
  };
  const Vec2 middle = (square.low + square.high) / 2.0;
  if (std::ranges::all_of(cell.washes, is_even) || square.high.x - square.low.x < kSmallest) {
    if (!cell.washes.empty()) cell.patch = middle;
    out.outlines.add(outline);
    return out.cells.push_back(std::move(cell));
  }
  for (const Vec2 way : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
    Convex part = outline;
    clip(part, {middle, {way.x, 0}});
    clip(part, {middle, {0, way.y}});
    const Vec2 corner = middle + way * (square.high - middle);
    if (!part.empty()) add_cell(part, cell, {glm::min(middle, corner), glm::max(middle, corner)}, out);
  }
}

}  // namespace limn
