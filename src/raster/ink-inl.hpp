// Ink, with analytic coverage from each pixel's distance to the centreline.
#if defined(LIMN_RASTER_INK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMN_RASTER_INK_INL
#undef LIMN_RASTER_INK_INL
#else
#define LIMN_RASTER_INK_INL
#endif

#include <utility>

#include "raster/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {

inline constexpr float kNoInk = 1e30F;

/// How much of a pixel a band of that breadth covers, given how far its edge reaches into the pixel.
HWY_INLINE Floats up_to(Floats depth, float breadth) {
  return hn::Min(hn::Max(depth, all(0.0F)), all(std::min(breadth, 1.0F)));
}

/// Adds a piece to its pen's ink, and returns the pixels that it may have inked. Two measures are kept, and the
/// darker counts. The distance to the nearest centreline gives round ends, and joins that do not darken. But it
/// would leave a dense mesh too pale, so memory.mask also tracks how much shows between the pieces' rectangles.
template <bool NoteOwner>
HWY_INLINE Patch trace_piece(const Tile& tile, TileMemory& memory, Index index, float width) {
  const float reach = width / 2 + 0.5F;
  const InkPiece& piece = tile.ink[index];
  const glm::vec2 from = piece.from - glm::vec2(tile.origin);
  const glm::vec2 along = piece.to - piece.from;
  const float length = glm::length(along);
  const glm::vec2 unit = length > 0 ? along / length : glm::vec2(1, 0);
  const float corner = reach - 0.5F;  // Only the centres of pixels count.
  Course course{patch_around(glm::min(from, from + along) - corner, glm::max(from, from + along) + corner)};
  if (course.wants_rails() && std::abs(along.y) > 1) {
    const float slope = along.x / along.y;
    const float middle = from.x + slope * (PixelGrid::kHeight / 2.0F - from.y);
    const float half = std::abs(slope) * (PixelGrid::kHeight - 1) / 2 + reach * std::sqrt(1 + slope * slope) - 0.49F;
    course.railed = true;
    course.rails[0][0] = {middle - half, slope};
    course.rails[1][0] = {middle + half, slope};
  }
  sweep<PixelGrid>(course, [&](std::size_t i, Floats x, Floats y) HWY_ATTR {
    const Floats dx = x - all(from.x);
    const Floats dy = y - all(from.y);
    const Floats ahead = hn::MulAdd(dx, all(unit.x), hn::MulSub(dy, all(unit.y), all(length / 2)));
    const Floats aside = hn::Abs(hn::MulSub(dx, all(unit.y), dy * all(unit.x)));
    const Floats beyond = hn::Abs(ahead) - all(length / 2);
    const Floats past_end = hn::Max(beyond, all(0.0F));
    const Floats distance = hn::MulAdd(past_end, past_end, aside * aside);
    const Floats known = load(memory.distance, i);
    if constexpr (NoteOwner) store_where(distance < known, memory.owner, i, hn::Set(WordTag(), index));
    store(memory.distance, i, hn::Min(distance, known));

    const Floats covered = up_to(all(reach) - aside, width) * up_to(all(0.5F) - beyond, length);
    const Mask is_new = hn::Abs(distance - known) > all(kTouching);  // A line on top of another adds nothing.
    const Floats clear = load(memory.mask, i);
    store(memory.mask, i, hn::IfThenElse(is_new, hn::NegMulAdd(covered, clear, clear), clear));
  });
  return course.patch;
}

/// Calls visit(index, strength) for the ink of each pen and colour in turn.
template <bool NoteOwner, class Visit>
HWY_INLINE void scan_ink(const Tile& tile, TileMemory& memory, const Visit& visit) {
  const std::vector<Pen>& pens = tile.drawing->pens;
  fill(memory.distance, kNoInk);
  fill(memory.mask, 1);
  for (auto next = tile.pieces.begin(); next != tile.pieces.end();) {
    const InkPiece& first = tile.ink[*next];
    const Pen& pen = pens[first.pen];
    const auto unites = [&](const InkPiece& piece) {
      if (piece.color != first.color) return false;
      const Pen& other = pens[piece.pen];
      return piece.pen == first.pen ||
             (!NoteOwner && pen.opacity == 1 && other.opacity == 1 && other.width == pen.width);
    };
    const float reach = pen.width / 2 + 0.5F;
    Patch inked{kTileWidth, kTileHeight, 0, 0};
    for (; next != tile.pieces.end() && unites(tile.ink[*next]); ++next) {
      const Patch patch = trace_piece<NoteOwner>(tile, memory, *next, pen.width);
      inked = {std::min(inked.left, patch.left), std::min(inked.top, patch.top), std::max(inked.right, patch.right),
               std::max(inked.bottom, patch.bottom)};
    }
    sweep<PixelGrid>({inked}, [&](std::size_t i, Floats /*x*/, Floats /*y*/) HWY_ATTR {
      const Floats distance = load(memory.distance, i);
      const Floats clear = load(memory.mask, i);
      store(memory.distance, i, all(kNoInk));
      store(memory.mask, i, all(1.0F));
      if (hn::AllFalse(FloatTag(), distance < all(reach * reach))) return;
      const Floats covered = hn::Max(up_to(all(reach) - hn::Sqrt(distance), pen.width), all(1.0F) - clear);
      visit(i, covered * all(pen.opacity));
    });
  }
}

/// Paints the blots of one pixel, whose list starts at `head`, from the lowest up.
HWY_INLINE void paint_blots(const Tile& tile, TileMemory& memory, int index, Index head) {
  const int row = index / PixelGrid::kPitch;
  const int cell = index % PixelGrid::kPitch / PixelGrid::kLanes;
  const Vec2 pixel = tile.origin + Vec2(cell + 0.5, row * PixelGrid::kHeight + index % PixelGrid::kLanes + 0.5);
  const auto lies_over = [&](Index a, Index b) {
    Verdict& known = memory.verdicts[(a * 0x9e3779b1U + b * 0x85ebca6bU) >> 16 & (memory.verdicts.size() - 1)];
    if (known.pieces[0] != a || known.pieces[1] != b)
      known = {{a, b}, crosses_over(*tile.drawing, tile.ink[a], tile.ink[b])};
    return known.is_over ? *known.is_over : is_over(*tile.drawing, tile.ink[a], tile.ink[b], pixel);
  };
  // Crossings need not be transitive, which std::sort would need. What lies under a solid blot is dropped at once,
  // so the stack stays short. It runs from the top down.
  std::vector<Blot>& stack = memory.stack;
  stack.clear();
  for (Index link = head; link != kNoIndex; link = memory.blots[link].next) {
    const Blot& blot = memory.blots[link];
    auto place = stack.end();
    while (place != stack.begin() && lies_over(blot.piece, place[-1].piece)) --place;
    stack.insert(place, blot);
    float clear = 1;
    const auto buried = std::ranges::find_if(
        stack, [&](const Blot& above) { return std::exchange(clear, clear * (1 - above.strength)) < 1.0F / 512; });
    stack.erase(buried, stack.end());
  }
  // A pen does not darken itself, even where its tint changes: what is lower only makes up what is missing.
  for (auto blot = stack.begin(); blot != stack.end(); ++blot) {
    float clear = 1;
    for (const Blot& above : std::span(stack.begin(), blot)) {
      if (tile.ink[above.piece].pen == tile.ink[blot->piece].pen) clear *= 1 - above.strength;
    }
    blot->strength = std::max(0.0F, 1 - (1 - blot->strength) / clear);
  }
  for (; !stack.empty(); stack.pop_back()) {
    blend_one(memory.pixels, index, paint_of(tile.ink[stack.back().piece].color), stack.back().strength);
  }
}

inline HWY_NOINLINE void draw_ink(Tile& tile, TileMemory& memory) {
  const auto paint_key = [&](Index i) { return std::pair(tile.ink[i].pen, tile.ink[i].color); };
  const auto by_paint = [&](Index i) { return std::pair(paint_key(i), i); };
  const Rgb color = tile.ink[tile.pieces[0]].color;
  bool one_color = true;
  bool grouped = true;
  for (Index last_pen = 0; const Index index : tile.pieces) {
    const InkPiece& piece = tile.ink[index];
    one_color &= piece.color == color;
    grouped &= std::exchange(last_pen, piece.pen) <= piece.pen;
  }
  if (!one_color || !grouped) std::ranges::sort(tile.pieces, {}, by_paint);
  if (one_color) {
    const Channels paint = all(paint_of(color));
    scan_ink<false>(tile, memory,
                    [&](std::size_t i, Floats strength) HWY_ATTR { blend(memory.pixels, i, paint, strength); });
    return;
  }

  memory.blots.clear();
  memory.verdicts.fill({{kNoIndex, kNoIndex}, {}});
  fill(memory.heads, kNoIndex);
  scan_ink<true>(tile, memory, [&](int first, Floats strength) HWY_ATTR {
    alignas(64) std::array<float, kVector> lanes;
    store(lanes, 0, strength);
    for (int i = first; i < first + kVector; ++i) {
      if (lanes[i - first] == 0) continue;
      memory.blots.push_back({memory.heads[i], memory.owner[i], lanes[i - first]});
      memory.heads[i] = memory.blots.size() - 1;
    }
  });
  for (int i = 0; i < PixelGrid::kSize; ++i) {
    if (memory.heads[i] != kNoIndex) paint_blots(tile, memory, i, memory.heads[i]);
  }
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
