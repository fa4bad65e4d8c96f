#include "vector/cell_painter.hpp"

#include <ranges>
#include <utility>

#include "vector/washes.hpp"

namespace limn {
namespace {

using enum Precedence::Extent;

// How much it lets through, at most.
float clear_of(const Paint& paint) {
  if (paint.hides()) return 0;
  return paint.shader != kNoIndex || paint.united != kNoIndex ? 1 : 1 - paint.opacity;
}

// Puts an outline in place of the last cells, which fill it, if they are all alike.
void unite(std::size_t first, ConvexView outline, Cells& out) {
  const std::span<const Cell> parts = std::span(out.cells).subspan(first);
  if (parts.empty() || std::ranges::adjacent_find(parts, std::not_equal_to()) != parts.end()) return;
  out.cells.resize(first + 1);
  out.outlines.shorten_to(first);
  out.outlines.add(outline);
}

}  // namespace

void CellPainter::add_cells(Index item, ConvexView piece, Covers covers, Cells& out) {
  item_ = item;
  top_ = paint_of(drawing_, item);
  if (covers.empty()) return add_cell(piece, blended({}), whole_, out);
  const Rect rect = rect_around(piece);
  behind_.clear();
  for (const Cover* cover : covers) {
    if (cover->in_front || !cover->rect.overlaps(rect)) continue;
    const Bounds bounds = bounds_of(drawing_, cover->item);
    const auto [near, far] =
        std::ranges::minmax(piece | std::views::transform([&](const Vec2& corner) {
                              return std::clamp(cover->plane.depth_at(corner), bounds.low.z, bounds.high.z);
                            }));
    behind_.push_back({cover->rect, near, far + widest_tie(drawing_, near), cover, paint_of(drawing_, cover->item)});
  }
  std::ranges::sort(behind_, {}, [](const Layer& layer) { return std::pair(layer.near, layer.cover->item); });
  stacks_used_ = 0;
  fork({}, piece);
  add_stacks(out);
}

// Depth first. The deeper a layer, the less it changes the colour, so most of the last cuts are taken back.
void CellPainter::add_stacks(Cells& out) {
  while (stacks_used_ > 0) {
    Stack& stack = stacks_[stacks_used_ - 1];
    if (stack.first_cell) {
      unite(*stack.first_cell, stack.outline, out);
    } else if (!stack.outline.empty()) {
      if (divide(stack)) {
        stack.first_cell = out.cells.size();
        continue;
      }
      add_cell(stack.outline, blended(stack.layers), whole_, out);
    }
    --stacks_used_;
  }
}

// Takes on layers until one cuts the stack, and forks the parts. False if none does.
bool CellPainter::divide(Stack& stack) {
  const Rect rect = rect_around(stack.outline);
  for (std::size_t next = stack.next; next < behind_.size();) {
    const Layer& layer = behind_[next++];
    if (stack.closed && layer.is_behind(*stack.layers.back())) break;
    if (!layer.rect.overlaps(rect) || !may_change(stack, layer)) continue;
    outside_.clear();
    const ConvexView inside = outside_.split(stack.outline, layer.cover->sides());
    if (inside.empty()) continue;
    const std::size_t first_part = stacks_used_;
    stack.next = next;
    for (const ConvexView rest : outside_.all()) fork(stack, rest);
    insert(layer, fork(stack, inside));
    if (stacks_used_ > first_part + 1) return true;
    std::swap(stack, stacks_[--stacks_used_]);
  }
  return false;
}

bool CellPainter::may_change(const Stack& stack, const Layer& layer) const {
  // More of the same solid stroke, right behind, changes nothing.
  const Paint& last = stack.layers.empty() ? top_ : stack.layers.back()->paint;
  if (layer.paint.united != kNoIndex && layer.paint.united == last.united) return false;
  return !stack.closed ||
         precedence(drawing_, layer.cover->plane, stack.layers.back()->cover->plane, stack.outline).extent != nowhere;
}

// A copy of the stack with another outline. It is the next to be worked on.
CellPainter::Stack& CellPainter::fork(const Stack& stack, ConvexView outline) {
  if (stacks_used_ == stacks_.size()) stacks_.emplace_back();
  Stack& part = stacks_[stacks_used_++];
  part.outline.assign_range(outline);
  part.layers = stack.layers;
  part.closed = stack.closed;
  part.next = stack.next;
  part.first_cell.reset();
  return part;
}

// Puts a layer in its place, and forks the stack wherever that place changes. Layers mostly come from near to far, so
// the search starts at the back.
void CellPainter::insert(const Layer& layer, Stack& stack) {
  constexpr float kFaintest = 1.0F / 255;
  const auto put = [&](Stack& into, std::size_t place) {
    into.layers.insert(into.layers.begin() + static_cast<std::ptrdiff_t>(place), &layer);
    float clear = clear_of(top_);
    const auto last = std::ranges::find_if(
        into.layers, [&](const Layer* behind) { return (clear *= clear_of(behind->paint)) < kFaintest; });
    into.closed = last != into.layers.end();
    if (into.closed) into.layers.erase(last + 1, into.layers.end());
  };
  std::size_t place = stack.layers.size();
  for (; place > 0 && !stack.outline.empty() && !layer.is_behind(*stack.layers[place - 1]); --place) {
    const Precedence ahead =
        precedence(drawing_, layer.cover->plane, stack.layers[place - 1]->cover->plane, stack.outline);
    if (ahead.extent == nowhere) break;
    if (ahead.extent == everywhere) continue;
    Stack& part = fork(stack, stack.outline);
    clip(part.outline, ahead.where.opposite());
    put(part, place);
    clip(stack.outline, ahead.where);
  }
  put(stack, place);
}

Cell CellPainter::blended(std::span<const Layer* const> layers) {
  if (top_.hides() && top_.shader == kNoIndex) return {item_, item_, top_.color, top_.opacity, false};
  Cell cell{item_, top_.hides() ? item_ : kNoIndex, 0, 0, !top_.hides()};
  washes_.clear();
  glm::vec3 sum(0);
  const auto add_behind = [&](const Wash& wash) {
    if (wash.opacity == 0) return;
    if (washes_.empty() || wash.shader != kNoIndex || washes_.back().shader != kNoIndex) {
      sum = channels_of(wash.color) * wash.opacity;
      return washes_.push_back(wash);
    }
    Wash& plain = washes_.back();
    sum += channels_of(wash.color) * (wash.opacity * (1 - plain.opacity));
    plain.opacity = wash.opacity == 1 ? 1 : plain.opacity + wash.opacity * (1 - plain.opacity);
    plain.color = rounded_rgb(sum / plain.opacity);
  };
  add_behind(top_);
  bool is_opaque = top_.hides();
  for (Index last = top_.united; const Layer* layer : layers) {
    const Paint& paint = layer->paint;
    if (std::exchange(last, paint.united) != paint.united || paint.united == kNoIndex) add_behind(paint);
    if (paint.hides()) cell.base = layer->cover->item;
    is_opaque = paint.hides() && paint.opacity > 0;
    cell.one_tint &= paint.hides() || paint.commutes_with(top_);
  }
  // Only opaque cells can overlap to hide their seams.
  if (!is_opaque && drawing_.background.alpha == 1) add_behind({rgb_of(drawing_.background), 1});
  if (washes_.size() == 1 && washes_[0].shader == kNoIndex) {
    return {cell.top, cell.base, washes_[0].color, std::round(255 * washes_[0].opacity) / 255, cell.one_tint};
  }
  cell.alpha = is_opaque || drawing_.background.alpha == 1 ? 1 : 0.5;
  cell.washes.assign(washes_.rbegin(), washes_.rend());
  return cell;
}

// Quarters the canvas until the cell's gradients are even in each square, so that neighbours share their squares.
void CellPainter::add_cell(ConvexView outline, Cell cell, const Rect& square, Cells& out) const {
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
    Convex part(std::from_range, outline);
    clip(part, {middle, {way.x, 0}});
    clip(part, {middle, {0, way.y}});
    const Vec2 corner = middle + way * (square.high - middle);
    if (!part.empty()) add_cell(part, cell, {glm::min(middle, corner), glm::max(middle, corner)}, out);
  }
}

}  // namespace limn
