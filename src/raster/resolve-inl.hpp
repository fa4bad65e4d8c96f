// The average of its samples that makes a pixel.
#if defined(LIMN_RASTER_RESOLVE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMN_RASTER_RESOLVE_INL
#undef LIMN_RASTER_RESOLVE_INL
#else
#define LIMN_RASTER_RESOLVE_INL
#endif

#include "raster/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {

/// Joins each pixel's samples, for a vector of pixels: in pairs by `first`, and those twice more by `next`. Moves
/// across a vector's 128-bit blocks are slow, so they come last, when there is least to move.
template <class Load, class First, class Next>
HWY_INLINE Words join_samples(const Load& vector_at, const First& first, const Next& next) {
  static_assert(SampleGrid::kLanes == 8);
  alignas(64) static constexpr auto kInOrder = [] {
    std::array<std::int32_t, kVector> lanes{};
    for (int i = 0; i < kVector; ++i) lanes[i] = i % (kVector / 4) * 4 + i / (kVector / 4);
    return lanes;
  }();
  const WordTag d;
  const hn::Repartition<std::uint64_t, WordTag> wide;
  const auto pairs = [&](int i) HWY_ATTR {
    const Words a = vector_at(i);
    const Words b = vector_at(i + 1);
    return hn::BitCast(wide, first(hn::InterleaveLower(d, a, b), hn::InterleaveUpper(d, a, b)));
  };
  const auto halves = [&](int i) HWY_ATTR {
    const auto a = pairs(i);
    const auto b = pairs(i + 2);
    const Words joined =
        next(hn::BitCast(d, hn::InterleaveLower(wide, a, b)), hn::BitCast(d, hn::InterleaveUpper(wide, a, b)));
    return hn::TableLookupLanes(joined, hn::SetTableIndices(d, kInOrder.data()));
  };
  const Words a = halves(0);
  const Words b = halves(4);
  return next(hn::ConcatEven(d, b, a), hn::ConcatOdd(d, b, a));
}

/// A vector of pixels as a mean of bytes, which is much quicker than a sum and within a level.
HWY_INLINE Words mean_of_samples(const TileMemory& memory, int index) {
  const auto mean = [](Words a, Words b) HWY_ATTR {
    const hn::Repartition<std::uint8_t, WordTag> bytes;
    return hn::BitCast(WordTag(), hn::AverageRound(hn::BitCast(bytes, a), hn::BitCast(bytes, b)));
  };
  // By way of the complement, the rounding goes up and down by turns.
  return join_samples([&](int i) HWY_ATTR { return load(memory.color, index + i * kVector); }, mean,
                      [&](Words a, Words b) HWY_ATTR { return hn::Not(mean(a, b)); });
}

inline HWY_NOINLINE void average_samples(TileMemory& memory) {
  const WordTag d;
  const auto add = [](Words a, Words b) HWY_ATTR { return a + b; };
  for (int row = 0; row < PixelGrid::kRows; ++row) {
    for (int x = 0; x < kTileWidth; x += kVector) {
      // Two channels travel in each word, 16 bits apart.
      for (int pair = 0; pair < 2; ++pair) {
        const auto line = [&](int y) HWY_ATTR {
          const int first = (row * PixelGrid::kHeight + y) * SampleGrid::kPitch + x * SampleGrid::kLanes;
          const auto channels = [&](int i) HWY_ATTR {
            return hn::ShiftRightSame(load(memory.color, first + i * kVector), 8 * pair) & hn::Set(d, 0x00ff00ff);
          };
          return join_samples(channels, add, add);
        };
        alignas(64) std::array<std::uint32_t, std::size_t{PixelGrid::kLanes} * kVector> cells;
        hn::StoreInterleaved4(line(0), line(1), line(2), line(3), d, cells.data());
        for (int i = 0; i < std::ssize(cells); i += kVector) {
          const int index = row * PixelGrid::kPitch + x * PixelGrid::kLanes + i;
          const Floats share = all(1.0 / SampleGrid::kLanes);
          store(memory.pixels[pair], index, to_floats(load(cells, i) & hn::Set(d, 0xffff)) * share);
          store(memory.pixels[pair + 2], index, to_floats(hn::ShiftRight<16>(load(cells, i))) * share);
        }
      }
    }
  }
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
