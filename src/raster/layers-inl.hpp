// Translucent faces, and circles among faces, blended in the right order at every sample.
#if defined(LIMN_RASTER_LAYERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMN_RASTER_LAYERS_INL
#undef LIMN_RASTER_LAYERS_INL
#else
#define LIMN_RASTER_LAYERS_INL
#endif

#include <numeric>
#include <utility>

#include "raster/circles-inl.hpp"
#include "raster/faces-inl.hpp"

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
    FaceScan<false> face(tile, triangle.corners);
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

/// Blends the disordered samples of one row again, each with its own order.
inline HWY_NOINLINE void repair_row(const Tile& tile, TileMemory& memory, int row) {
  std::vector<Fragment>& found = memory.fragments;
  found.clear();
  for (const Layer& layer : memory.layers) {
    if (row < layer.top || row >= layer.bottom) continue;
    scan_layer(tile, memory, layer, {0, row, kTileWidth, row + 1},
               [&](int i, Mask shows, Floats depth, Floats strength, const Coat& coat) HWY_ATTR {
                 const Mask wanted = hn::And(shows, load(memory.last_depth, i) == all(kDisordered));
                 if (hn::AllFalse(FloatTag(), wanted)) return;
                 alignas(64) std::array<std::array<float, kVector>, 6> lanes;
                 for (int c = 0; c < 4; ++c) store(lanes[2 + c], 0, coat.paint[c]);
                 store(lanes[0], 0, depth);
                 store(lanes[1], 0, hn::IfThenElseZero(wanted, strength));
                 for (int lane = 0; lane < kVector; ++lane) {
                   if (lanes[1][lane] == 0) continue;
                   found.push_back({i + lane,
                                    lanes[0][lane],
                                    coat.slack,
                                    layer.order,
                                    {lanes[2][lane], lanes[3][lane], lanes[4][lane], lanes[5][lane]},
                                    lanes[1][lane]});
                 }
               });
  }

  const int first = row * SampleGrid::kPitch;
  std::array<Index, SampleGrid::kPitch + 1> starts{};
  for (const Fragment& fragment : found) ++starts[fragment.sample - first];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  memory.sorted.resize(found.size());
  // Backward, so that each sample's fragments keep the tile's order, which is nearly right and quick to sort.
  for (std::size_t i = found.size(); i-- > 0;) memory.sorted[--starts[found[i].sample - first]] = &found[i];

  for (int i = 0; i < SampleGrid::kPitch; ++i) {
    const std::span stack(memory.sorted.data() + starts[i], starts[i + 1] - starts[i]);
    if (stack.empty()) continue;
    sort_far_to_near(
        stack, [](const Fragment* f) { return f->depth; }, [](const Fragment* f) { return f->slack; },
        [](const Fragment* f) { return f->order; });
    for (int channel = 0; channel < 4; ++channel) {
      memory.blended[channel][first + i] = static_cast<float>(memory.color[first + i] >> (8 * channel) & 255);
    }
    for (int last = -1; const Fragment* fragment : stack) {
      if (std::exchange(last, fragment->order) != fragment->order)
        blend_one(memory.blended, first + i, fragment->paint, fragment->strength);
    }
  }
}

/// Paints memory.layers over the opaque faces. One order nearly always suits the whole tile, so this paints in that
/// order, watches each sample, and repairs those that it did not suit.
inline HWY_NOINLINE void draw_layers(const Tile& tile, TileMemory& memory) {
  for (int i = 0; i < SampleGrid::kSize; i += kVector) {
    const Channels color = unpack(load(memory.color, i));
    for (int c = 0; c < 4; ++c) store(memory.blended[c], i, color[c]);
  }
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
