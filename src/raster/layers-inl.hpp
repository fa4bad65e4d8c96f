// Translucent faces, and circles among faces, blended in the right order at every sample.
#if defined(LIMN_RASTER_LAYERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMN_RASTER_LAYERS_INL
#undef LIMN_RASTER_LAYERS_INL
#else
#define LIMN_RASTER_LAYERS_INL
#endif

#include <glm/vector_relational.hpp>
#include <ranges>

#include "raster/circles-inl.hpp"
#include "raster/faces-inl.hpp"
#include "raster/textures-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {

/// What a layer leaves in the samples that it covers.
struct Coat {
  Channels paint;
  float slack;
};

/// Calls visit(index, shows, depth, strength, coat) where a layer is in front of the opaque faces.
template <class Visit>
HWY_INLINE void scan_layer(const Tile& tile, TileMemory& memory, const Layer& layer, const Patch& within,
                           const Visit& visit) {
  const Drawing& drawing = *tile.drawing;
  const auto cover = [&](int i, Mask inside, Floats depth, Floats strength, const Coat& coat) HWY_ATTR {
    const Floats ahead = load(memory.depth, i) - depth;
    const Mask later =
        hn::RebindMask(FloatTag(), load(memory.source, i) < hn::Set(IntTag(), static_cast<int>(layer.source) + 1));
    const Floats least = hn::IfThenElse(later, all(-coat.slack), all(coat.slack));
    visit(i, hn::And(inside, ahead > least), depth, strength, coat);
  };
  if (layer.item < drawing.triangles.size()) {
    const Triangle& triangle = drawing.triangles[layer.item];
    FaceScan face(tile, triangle);
    const Surface& surface = drawing.surfaces[triangle.surface];
    Coat coat{all(paint_of(triangle.color)), face.slack()};
    const Floats strength = all(surface.opacity);
    if (surface.shader == kNoIndex) {
      return face.scan(within, memory,
                       [&](int i, Mask inside, Floats depth) HWY_ATTR { cover(i, inside, depth, strength, coat); });
    }
    shade(tile, drawing.shaders[surface.shader], face.patch().rows_of(within), memory);
    face.scan(within, memory, [&](int i, Mask inside, Floats depth) HWY_ATTR {
      const Channels texel = unpack(texels_for(memory, i));
      const Floats gain = all(255.0F) / hn::Max(texel[3], all(1.0F));
      for (int c = 0; c < 3; ++c) coat.paint[c] = hn::Min(texel[c] * gain, all(255.0F));
      cover(i, hn::And(inside, texel[3] > all(0.0F)), depth, strength * texel[3] * all(1.0 / 255), coat);
    });
    return;
  }
  const Circle& circle = drawing.circles[layer.item - drawing.triangles.size()];
  const CircleScan round(tile, circle);
  const double depth = circle.center.z - tile.base_depth;
  const Coat coat{all(paint_of(circle.color, circle.unseen())),
                  static_cast<float>(sample_slack(tile, circle.center.z, 0, std::abs(depth)))};
  sweep<SampleGrid>({round.patch().rows_of(within)}, [&](int i, Floats x, Floats y) HWY_ATTR {
    const Floats strength = round.strength(hn::Floor(x) + all(0.5F), hn::Floor(y) + all(0.5F));
    cover(i, strength > all(0.0F), all(depth), strength, coat);
  });
}

// The last depth of a sample where a layer came out of order. Every later one then seems to as well.
inline constexpr float kDisordered = -std::numeric_limits<float>::infinity();

/// An insertion sort in every lane at once. The layers come in the tile's order, which is nearly right.
HWY_INLINE void insert(Buffer<Fragments>& stack, Floats depth, Floats strength, const Coat& coat, int order) {
  const Words paint = pack(coat.paint[0], coat.paint[1], coat.paint[2], coat.paint[3]);
  const auto orders = hn::Set(IntTag(), order);
  const auto put = [&](Mask where, Fragments& place) HWY_ATTR {
    store_where(where, place.depth, 0, depth);
    store_where(where, place.strength, 0, strength);
    store_where(where, place.paint, 0, paint);
    store_where(where, place.order, 0, orders);
  };
  Mask moving = hn::FirstN(FloatTag(), kVector);
  Fragments* place = &stack.emplace_back();
  for (; place != stack.data(); --place) {
    const Fragments& below = place[-1];
    const Mask is_earlier = hn::RebindMask(FloatTag(), orders < load(below.order, 0));
    const Floats least = hn::IfThenElse(is_earlier, all(-coat.slack), all(coat.slack));
    const Mask sinks = hn::And(moving, depth - load(below.depth, 0) > least);
    if (hn::AllFalse(FloatTag(), sinks)) break;
    put(moving, *place);
    store_where(sinks, place->depth, 0, load(below.depth, 0));
    store_where(sinks, place->strength, 0, load(below.strength, 0));
    store_where(sinks, place->paint, 0, load(below.paint, 0));
    store_where(sinks, place->order, 0, load(below.order, 0));
    moving = sinks;
  }
  put(moving, *place);
}

/// Blends the disordered samples of one row again, each with its own order.
inline HWY_NOINLINE void repair_row(const Tile& tile, TileMemory& memory, int row) {
  const int first = row * SampleGrid::kPitch;
  const auto is_disordered = [&](int i) HWY_ATTR { return load(memory.last_depth, i) == all(kDisordered); };
  for (const Layer& layer : memory.layers) {
    if (row < layer.top || row >= layer.bottom) continue;
    scan_layer(tile, memory, layer, {0, row, kTileWidth, row + 1},
               [&](int i, Mask shows, Floats depth, Floats strength, const Coat& coat) HWY_ATTR {
                 const Mask wanted = hn::And(shows, is_disordered(i));
                 if (hn::AllFalse(FloatTag(), wanted)) return;
                 insert(memory.stacks[(i - first) / kVector], depth, hn::IfThenElseZero(wanted, strength), coat,
                        layer.order);
               });
  }

  for (int i = first; i < first + SampleGrid::kPitch; i += kVector) {
    Buffer<Fragments>& stack = memory.stacks[(i - first) / kVector];
    if (stack.empty()) continue;
    Channels color = unpack(load(memory.color, i));
    auto last = hn::Set(IntTag(), -1);
    for (const Fragments& layer : stack) {
      const auto order = load(layer.order, 0);
      const Floats strength = hn::IfThenZeroElse(hn::RebindMask(FloatTag(), order == last), load(layer.strength, 0));
      last = hn::IfThenElse(hn::RebindMask(IntTag(), strength > all(0.0F)), order, last);
      const Channels paint = unpack(load(layer.paint, 0));
      for (int c = 0; c < 4; ++c) color[c] = hn::MulAdd(paint[c] - color[c], strength, color[c]);
    }
    for (int c = 0; c < 4; ++c) store_where(is_disordered(i), memory.blended[c], i, color[c]);
    stack.clear();
  }
}

/// Drops the layers behind so many others, each over the whole tile, that no sample would show them.
inline void drop_buried(const Tile& tile, std::vector<Layer>& layers) {
  constexpr float kFaintest = 1.0F / 512;
  constexpr std::size_t kFew = 16;
  if (layers.size() < kFew) return;
  const Drawing& drawing = *tile.drawing;
  const std::array<Vec2, 4> spots{tile.origin, tile.origin + Vec2(kTileWidth, 0), tile.origin + Vec2(0, kTileHeight),
                                  tile.origin + Vec2(kTileWidth, kTileHeight)};
  // Planes that are in order at the tile's corners are so all over it.
  glm::dvec4 veil(-std::numeric_limits<double>::infinity());
  float clear = 1;
  for (Layer& layer : std::views::reverse(layers)) {
    if (layer.item >= drawing.triangles.size()) continue;
    const Triangle& triangle = drawing.triangles[layer.item];
    const Surface& surface = drawing.surfaces[triangle.surface];
    const bool is_veiled = clear < kFaintest;
    if (!is_veiled && (layer.bottom - layer.top < kTileHeight || surface.shader != kNoIndex || surface.unites))
      continue;
    const auto [a, b, c] = drawing.corners_of(triangle);
    const auto plane = DepthPlane::through({a, b, c});
    glm::dvec4 depths;
    for (int i = 0; i < 4; ++i) depths[i] = plane.depth_at(spots[i]);
    const auto holds = [&](const Vec2& spot) {
      const Vec3 p(spot, 0);
      return cross2(b - a, p - a) > 0 && cross2(c - b, p - b) > 0 && cross2(a - c, p - c) > 0;
    };
    if (is_veiled) {
      if (glm::all(glm::greaterThan(depths, veil + 4 * layer.slack))) layer.item = kNoIndex;
    } else if (std::ranges::all_of(spots, holds)) {
      veil = glm::max(veil, depths);
      clear *= 1 - surface.opacity;
    }
  }
  std::erase_if(layers, [](const Layer& layer) { return layer.item == kNoIndex; });
}

/// Paints memory.layers over the opaque faces. One order nearly always suits the whole tile, so this paints in that
/// order, watches each sample, and repairs those that it did not suit.
inline HWY_NOINLINE void draw_layers(const Tile& tile, TileMemory& memory) {
  for (int i = 0; i < SampleGrid::kSize; i += kVector) {
    const Channels color = unpack(load(memory.color, i));
    for (int c = 0; c < 4; ++c) store(memory.blended[c], i, color[c]);
  }
  drop_buried(tile, memory.layers);
  fill(memory.last_order, -1);
  fill(memory.last_depth, std::numeric_limits<float>::infinity());

  for (const Layer& layer : memory.layers) {
    const auto order = hn::Set(IntTag(), layer.order);
    scan_layer(tile, memory, layer, kWholeTile,
               [&](int i, Mask shows, Floats depth, Floats strength, const Coat& coat) HWY_ATTR {
                 shows = hn::AndNot(hn::RebindMask(FloatTag(), load(memory.last_order, i) == order), shows);
                 if (hn::AllFalse(FloatTag(), shows)) return;
                 const Mask later = hn::RebindMask(FloatTag(), load(memory.last_order, i) < order);
                 // Near the limit of a tie either order will do, or the tile's order would be faulted for rounding.
                 const Floats least = hn::IfThenElse(later, all(-4 * coat.slack), all(coat.slack / 4));
                 const Mask in_order = load(memory.last_depth, i) - depth > least;
                 store_where(shows, memory.last_depth, i, hn::IfThenElse(in_order, depth, all(kDisordered)));
                 store_where(shows, memory.last_order, i, order);
                 blend(memory.blended, i, coat.paint, hn::IfThenElseZero(shows, strength));
               });
  }

  for (int row = 0; row < SampleGrid::kRows; ++row) {
    const int first = row * SampleGrid::kPitch;
    Floats least = all(0.0F);
    for (int i = first; i < first + SampleGrid::kPitch; i += kVector)
      least = hn::Min(least, load(memory.last_depth, i));
    if (!hn::AllFalse(FloatTag(), least == all(kDisordered))) repair_row(tile, memory, row);
    const auto& [red, green, blue, alpha] = memory.blended;
    for (int i = first; i < first + SampleGrid::kPitch; i += kVector) {
      store(memory.color, i, pack(load(red, i), load(green, i), load(blue, i), load(alpha, i)));
    }
  }
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
