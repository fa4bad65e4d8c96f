// The first pass: the nearest opaque face at each sample.
#if defined(LIMN_RASTER_OPAQUE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMN_RASTER_OPAQUE_INL
#undef LIMN_RASTER_OPAQUE_INL
#else
#define LIMN_RASTER_OPAQUE_INL
#endif

#include <hwy/cache_control.h>

#include "raster/blocks-inl.hpp"
#include "raster/faces-inl.hpp"
#include "raster/textures-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {

/// The least that a linear function is within that reach of each point, along both axes.
HWY_INLINE glm::vec3 least_within(float reach, const glm::vec3& f) {
  return {f.x, f.y, f.z - reach * (std::abs(f.x) + std::abs(f.y))};
}

// Only the signs matter, and negative ones are the cheapest to combine.
template <std::size_t Sides>
HWY_INLINE Mask all_negative(const std::array<glm::vec3, Sides>& sides, Floats x, Floats y) {
  Floats signs = value_of(sides[0], x, y) & value_of(sides[1], x, y) & value_of(sides[2], x, y);
  if constexpr (Sides == 4) signs &= value_of(sides[3], x, y);
  return hn::RebindMask(FloatTag(), hn::MaskFromVec(hn::BroadcastSignBit(hn::BitCast(IntTag(), signs))));
}

/// Puts the face's depth in the samples where it shows, and calls paint(index, shows). Its sides are negative inside.
template <std::size_t Sides, class Paint>
HWY_INLINE void draw_samples(const Face<Sides> face, TileMemory& memory, const Paint& paint) {
  constexpr int kSmall = 64;  // Pixels.
  const auto sample = [&](std::size_t index, Floats x, Floats y) HWY_ATTR {
    const Floats depth = depth_of(face, x, y);
    const Floats before = load(memory.depth, index);
    const Mask shows = hn::And(all_negative(face.sides, x, y), depth - all(face.slack) < before);
    const Floats after = hn::IfThenElse(shows, depth, before);
    paint(index, shows);
    store(memory.depth, index, after);
    return after;
  };
  const Patch& patch = face.patch;
  if (Sides == 3 && (patch.right - patch.left) * (patch.bottom - patch.top) < kSmall)
    return sweep<SampleGrid>({patch}, sample);
  Face<Sides> in_block = face;
  for (glm::vec3& side : in_block.sides) side = least_within(1, side);
  in_block.plane = least_within(1, face.plane);
  const auto may_show = [&](Floats x, Floats y, Floats farthest) HWY_ATTR {
    return hn::And(all_negative(in_block.sides, x, y), depth_of(in_block, x, y) - all(2 * face.slack) < farthest);
  };
  sweep_blocks(patch, memory.farthest, may_show, sample);
}

template <bool NoteSource, std::size_t Sides>
HWY_INLINE void draw_face(const Tile& tile, const Face<Sides>& face, const Triangle& triangle, TileMemory& memory) {
  const Surface& surface = tile.drawing->surfaces[triangle.surface];
  const auto source = static_cast<int>(surface.source);
  const auto draw = [&](const auto& color_at) HWY_ATTR __attribute__((always_inline)) {
    draw_samples(face, memory, [=, &memory](std::size_t i, Mask shows) HWY_ATTR {
      store_where(shows, memory.color, i, color_at(i));
      if constexpr (NoteSource) store_where(shows, memory.source, i, hn::Set(IntTag(), source));
    });
  };
  if (surface.shader == kNoIndex) {
    draw([color = hn::Set(WordTag(), surface.unseen() ? memory.blank : opaque_word(triangle.color))](int)
             HWY_ATTR { return color; });
  } else {
    shade(tile, tile.drawing->shaders[surface.shader], face.patch, memory);
    draw([&](int i) HWY_ATTR { return texels_for(memory, i); });
  }
}

/// Draws some of the tile's faces from `next` on, while they have that many sides, and returns where it stopped. They
/// are set up together, a vector at a time, which for small ones is much of the work.
template <bool NoteSource, std::size_t Sides>
HWY_NOINLINE std::size_t draw_batch(const Tile& tile, std::size_t next, TileMemory& memory) {
  const Drawing& drawing = *tile.drawing;
  const std::span<const Index> list = tile.triangles;
  const Triangle* triangles = drawing.triangles.data();
  std::array<const Triangle*, kBatch> taken;
  alignas(64) std::array<Triples<double>, Sides> outlines;
  std::size_t count = 0;
  while (count < kBatch && next < list.size()) {
    // A tile's triangles and points lie scattered, and another thread may have written them.
    hwy::Prefetch(&triangles[list[std::min(next + 16, list.size() - 1)]]);
    for (const Index corner : triangles[list[std::min(next + 6, list.size() - 1)]].corners)
      hwy::Prefetch(&drawing.points[corner]);
    const Triangle& triangle = triangles[list[next]];
    if (!drawing.surfaces[triangle.surface].hides()) {
      ++next;
      continue;
    }
    const auto quad = next + 1 < list.size() ? drawing.joined(triangle, triangles[list[next + 1]]) : std::nullopt;
    if (quad.has_value() != (Sides == 4)) break;
    next += Sides - 2;
    for (std::size_t i = 0; i < Sides; ++i)
      outlines[i].put(count, drawing.points[Sides == 4 ? (*quad)[i] : triangle.corners[i]]);
    taken[count++] = &triangle;
  }
  Faces<Sides> faces;
  for (std::size_t i = 0; i < count; ++i) {
    std::array<Vec3, Sides> corners;
    for (std::size_t k = 0; k < Sides; ++k) corners[k] = outlines[k][i];
    Face<Sides> face = face_in(tile, corners);
    // It grows by a hair, which closes the cracks at T-junctions and edge-on neighbours.
    for (glm::vec3& side : face.sides) side = least_within(2 * kEdgeOn, -side);
    faces.put(i, face);
  }
  for (std::size_t i = 0; i < count; ++i) draw_face<NoteSource>(tile, faces[i], *taken[i], memory);
  return next;
}

/// Leaves the nearest opaque face's depth and colour in each sample. Its source matters only to layers that tie.
template <bool NoteSource>
inline void draw_opaque_faces(const Tile& tile, TileMemory& memory) {
  fill(memory.depth, std::numeric_limits<float>::infinity());
  fill(memory.farthest, std::numeric_limits<float>::infinity());
  fill(memory.color, memory.blank);
  for (std::size_t next = 0; next < tile.triangles.size();)
    next = draw_batch<NoteSource, 4>(tile, draw_batch<NoteSource, 3>(tile, next, memory), memory);
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
