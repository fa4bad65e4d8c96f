// Squares of two by two pixels, by which a large opaque face skips what it misses and where it is hidden.
#if defined(LIMN_RASTER_BLOCKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMN_RASTER_BLOCKS_INL
#undef LIMN_RASTER_BLOCKS_INL
#else
#define LIMN_RASTER_BLOCKS_INL
#endif

#include "base/mask_bits-inl.hpp"
#include "raster/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {

struct BlockCenters {
  Blocks::Plane x{};
  Blocks::Plane y{};

  constexpr BlockCenters() {
    for (int i = 0; i < std::ssize(x); ++i) {
      x[i] = static_cast<float>(Blocks::left_of(i) + 1);
      y[i] = static_cast<float>(Blocks::top_of(i) + 1);
    }
  }
};
inline constexpr BlockCenters kBlockCenters;

/// Calls visit(index, x, y) for the samples of each block near the patch for which matters(x, y, farthest) holds at
/// its centre. It returns their depths, of which the block's farthest is kept.
template <class Matters, class Visit>
HWY_INLINE void sweep_blocks(const Patch& patch, Blocks::Plane& farthest, const Matters& matters, const Visit& visit) {
  static_assert(Blocks::kInStrip == 64, "A strip has a bit for each block.");
  std::array<std::uint64_t, kTileWidth / Blocks::kStripWidth> strips;
  const int first = patch.left / Blocks::kStripWidth;
  const int last = (patch.right + Blocks::kStripWidth - 1) / Blocks::kStripWidth;
  const int top = patch.top / 2 * Blocks::kAcross & -kVector;
  const int bottom = (patch.bottom + 1) / 2 * Blocks::kAcross;
  for (int strip = first; strip < last; ++strip) {
    std::uint64_t wanted = 0;
    const Floats x = load(kBlockCenters.x, strip * Blocks::kInStrip);
#pragma GCC unroll 1
    for (int i = top; i < bottom; i += kVector) {
      const Mask mask = matters(x, load(kBlockCenters.y, i), load(farthest, strip * Blocks::kInStrip + i));
      wanted |= std::uint64_t{bits_of(FloatTag(), mask)} << i;
    }
    strips[strip] = wanted;
  }
  for (int strip = first; strip < last; ++strip) {
    for (std::uint64_t wanted = strips[strip]; wanted != 0; wanted &= wanted - 1) {
      const unsigned block = strip * Blocks::kInStrip + std::countr_zero(wanted);
      Floats most = all(std::numeric_limits<float>::lowest());
      for (int row = 0; row < 2; ++row) {
        sweep_row<SampleGrid>(Blocks::top_of(block) + row, Blocks::left_of(block), 2,
                              [&](std::size_t i, Floats x, Floats y)
                                  HWY_ATTR { most = hn::Max(most, visit(i, x, y)); });
      }
      farthest[block] = hn::GetLane(hn::MaxOfLanes(FloatTag(), most));
    }
  }
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
