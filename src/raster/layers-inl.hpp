// Translucent faces, and circles among faces, blended in the right order at every sample.
#if defined(LIMN_RASTER_LAYERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMN_RASTER_LAYERS_INL
#undef LIMN_RASTER_LAYERS_INL
#else
#define LIMN_RASTER_LAYERS_INL
#endif

#include <numeric>

#include "raster/circles-inl.hpp"
#include "raster/faces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {

/// What a layer leaves in the samples that it covers.
struct Coat {
  glm::vec4 paint;
  float slack;
};

/// Calls visit(index, shows, depth, strength, coat) where a layer is in front of the opaque faces.
template <class Visit>
HWY_INLINE void scan_layer(const Tile& tile, const TileMemory& memory, const Layer& layer, const Patch& within,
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
    FaceScan face(tile, triangle, false);
    const Coat coat{paint_of(triangle.color), face.slack()};
    const Floats strength = all(drawing.surfaces[triangle.surface].opacity);
    face.scan(within, [&](int i, Mask inside, Floats depth) HWY_ATTR { cover(i, inside, depth, strength, coat); });
    return;
  }
  const Circle& circle = drawing.circles[layer.item - drawing.triangles.size()];
  const CircleScan round(tile, circle);
  const double depth = circle.center.z - tile.base_depth;
  const Coat coat{paint_of(circle.color, circle.unseen()),
                  static_cast<float>(sample_slack(tile, circle.center.z, 0, std::abs(depth)))};
  Patch patch = round.patch();
  patch.top = std::max(patch.top, within.top);
  patch.bottom = std::min(patch.bottom, within.bottom);
  sweep<SampleGrid>({patch}, [&](int i, Floats x, Floats y) HWY_ATTR {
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
                 alignas(64) std::array<std::array<float, kVector>, 2> lanes;
                 store(lanes[0], 0, depth);
                 store(lanes[1], 0, hn::IfThenElseZero(wanted, strength));
                 for (int lane = 0; lane < kVector; ++lane) {
                   if (lanes[1][lane] == 0) continue;
                   found.push_back({i + lane, lanes[0][lane], coat.slack, layer.order, coat.paint, lanes[1][lane]});
                 }
               });
  }

  const int first = row * SampleGrid::kPitch;
  std::array<Index, SampleGrid::kPitch + 1> starts{};
  for (const Fragment& fragment : found) ++starts[fragment.sample - first];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  memory.sorted.resize(found.size());
  for (const Fragment& fragment : found) memory.sorted[--starts[fragment.sample - first]] = &fragment;

  for (int i = 0; i < SampleGrid::kPitch; ++i) {
    const std::span stack(memory.sorted.data() + starts[i], starts[i + 1] - starts[i]);
    if (stack.empty()) continue;
    sort_far_to_near(
        stack, [](const Fragment* f) { return f->depth; }, [](const Fragment* f) { return f->slack; },
        [](const Fragment* f) { return f->order; });
    for (int channel = 0; channel < 4; ++channel) {
      memory.blended[channel][first + i] = static_cast<float>(memory.color[first + i] >> (8 * channel) & 255);
    }
    for (const Fragment* fragment : stack) blend_one(memory.blended, first + i, fragment->paint, fragment->strength);
  }
}

/// Paints memory.layers over the opaque faces. One order nearly always suits the whole tile, so this paints in that
/// order, watches each sample, and repairs those that it did not suit.
inline HWY_NOINLINE void draw_layers(const Tile& tile, TileMemory& memory) {
  for (int i = 0; i < SampleGrid::kSize; i += kVector) {
    Words color = load(memory.color, i);
    for (auto& channel : memory.blended) {
      store(channel, i, to_floats(color & hn::Set(WordTag(), 255)));
      color = hn::ShiftRight<8>(color);
    }
  }
  fill(memory.last_depth, std::numeric_limits<float>::infinity());

  for (const Layer& layer : memory.layers) {
    const auto order = hn::Set(IntTag(), layer.order);
    scan_layer(tile, memory, layer, kWholeTile,
               [&](int i, Mask shows, Floats depth, Floats strength, const Coat& coat) HWY_ATTR {
                 if (hn::AllFalse(FloatTag(), shows)) return;
                 const Mask later = hn::RebindMask(FloatTag(), load(memory.last_order, i) < order);
                 const Floats least = hn::IfThenElse(later, all(-coat.slack), all(coat.slack));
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
