// Gradients and images, once a pixel.
#if defined(LIMN_RASTER_TEXTURES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMN_RASTER_TEXTURES_INL
#undef LIMN_RASTER_TEXTURES_INL
#else
#define LIMN_RASTER_TEXTURES_INL
#endif

#include "raster/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {

/// Also turns NaN, which lies beyond the horizon, into 0.
HWY_INLINE Floats within(Floats value, int last) {
  return hn::IfThenElseZero(value > all(0.0F), hn::Min(value, all(static_cast<float>(last))));
}

HWY_INLINE Channels texels_at(const Image& image, Floats x, Floats y) {
  const IntTag d;
  const auto index = hn::ConvertTo(d, within(y, image.height - 1)) * hn::Set(d, image.width) +
                     hn::ConvertTo(d, within(x, image.width - 1));
  return unpack(hn::GatherIndex(WordTag(), reinterpret_cast<const std::uint32_t*>(image.pixels.data()), index));
}

HWY_INLINE Channels mixed(Channels a, const Channels& b, Floats share) {
  for (int c = 0; c < 4; ++c) a[c] = hn::MulAdd(b[c] - a[c], share, a[c]);
  return a;
}

HWY_INLINE Channels sample_image(const Image& image, Floats u, Floats v) {
  const Floats x = within(hn::MulSub(u, all(1.0 * image.width), all(0.5F)), image.width - 1);
  const Floats y = within(hn::MulSub(v, all(1.0 * image.height), all(0.5F)), image.height - 1);
  const auto row_at = [&](Floats row) HWY_ATTR {
    return mixed(texels_at(image, x, row), texels_at(image, x + all(1.0F), row), x - hn::Floor(x));
  };
  return mixed(row_at(y), row_at(y + all(1.0F)), y - hn::Floor(y));
}

HWY_INLINE Channels sample_ramp(const Ramp& ramp, const Image& row, Floats u, Floats v) {
  if (ramp.radial) {
    const Floats x = u - all(ramp.focus.x);
    const Floats y = v - all(ramp.focus.y);
    const Floats room = all(1 - glm::dot(ramp.focus, ramp.focus));
    const Floats lean = hn::MulAdd(x, all(ramp.focus.x), y * all(ramp.focus.y));
    u = (lean + hn::Sqrt(hn::MulAdd(lean, lean, room * hn::MulAdd(x, x, y * y)))) / room;
  }
  return texels_at(row, u * all(1.0 * row.width), all(0.0F));
}

/// Leaves the shader's premultiplied colours for a patch in memory.texels.
inline HWY_NOINLINE void shade(const Tile& tile, const Shader& shader, Patch patch, TileMemory& memory) {
  // A shader that comes twice in a row is likely to come many times, for thin triangles whose patches overlap.
  const bool again = memory.last_shader == &shader;
  if (again && memory.shaded_whole) return;
  memory.last_shader = &shader;
  memory.shaded_whole = again;
  if (again) patch = kWholeTile;
  Matrix from_tile = shader.from_canvas;
  from_tile[2] = from_tile * Vec3(tile.origin, 1);
  const glm::mat3 m = from_tile / stretch(from_tile);
  const Texture& texture = *shader.texture;
  const Image& pixels =
      texture.levels()[shader.level_at(tile.origin + Vec2(patch.left + patch.right, patch.top + patch.bottom) / 2.0)];
  sweep<TexelGrid>({patch}, [&](int i, Floats x, Floats y) HWY_ATTR {
    const auto row = [&](int r)
                         HWY_ATTR { return hn::MulAdd(all(m[0][r]), x, hn::MulAdd(all(m[1][r]), y, all(m[2][r]))); };
    const Floats u = row(0) / row(2);
    const Floats v = row(1) / row(2);
    Channels color =
        texture.ramp() != nullptr ? sample_ramp(*texture.ramp(), pixels, u, v) : sample_image(pixels, u, v);
    for (int c = 0; c < 3; ++c) color[c] = hn::MulAdd(color[c], all(shader.gain), color[3] * all(shader.lift[c] / 255));
    store(memory.texels, i, pack(color[0], color[1], color[2], color[3]));
  });
}

/// What shade() left for the pixels of a vector of samples.
HWY_INLINE Words texels_for(const TileMemory& memory, int index) {
  const WordTag d;
  const std::uint32_t* texel =
      &memory.texels[index / SampleGrid::kPitch * TexelGrid::kPitch + index % SampleGrid::kPitch / SampleGrid::kLanes];
  return hn::IfThenElse(hn::FirstN(d, SampleGrid::kLanes), hn::Set(d, texel[0]), hn::Set(d, texel[1]));
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
