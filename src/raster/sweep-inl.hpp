// Visiting a tile's values a vector at a time, whatever the vector's width.
#if defined(LIMN_RASTER_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMN_RASTER_SWEEP_INL
#undef LIMN_RASTER_SWEEP_INL
#else
#define LIMN_RASTER_SWEEP_INL
#endif

#include <hwy/highway.h>

#include "raster/tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 16>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<WordTag>;
using Channels = std::array<Floats, 4>;
using Mask = hn::Mask<FloatTag>;
inline constexpr int kVector = static_cast<int>(hn::MaxLanes(FloatTag()));
inline constexpr Patch kWholeTile{0, 0, kTileWidth, kTileHeight};

HWY_INLINE Floats all(double value) { return hn::Set(FloatTag(), static_cast<float>(value)); }
HWY_INLINE Floats all(float value) { return hn::Set(FloatTag(), value); }

HWY_INLINE Floats to_floats(Words words) { return hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), words)); }

template <class Plane>
HWY_INLINE auto load(const Plane& plane, std::size_t index) {
  return hn::Load(hn::Rebind<typename Plane::value_type, FloatTag>(), plane.data() + index);
}

template <class Plane, class Vector>
HWY_INLINE void store(Plane& plane, std::size_t index, Vector values) {
  hn::Store(values, hn::DFromV<Vector>(), plane.data() + index);
}

template <class Plane, class Vector>
HWY_INLINE void store_where(Mask mask, Plane& plane, std::size_t index, Vector values) {
  store(plane, index, hn::IfThenElse(hn::RebindMask(hn::DFromV<Vector>(), mask), values, load(plane, index)));
}

template <class Plane>
HWY_INLINE void fill(Plane& plane, typename Plane::value_type value) {
  const auto values = hn::Set(hn::Rebind<typename Plane::value_type, FloatTag>(), value);
  for (int i = 0; i < std::ssize(plane); i += kVector) store(plane, i, values);
}

/// The pixels of the tile that a box in its coordinates touches.
HWY_INLINE Patch patch_around(const Vec2& low, const Vec2& high) {
  // Clamping whole numbers needs no branch.
  const auto within = [](double value, int size) {
    return std::clamp(static_cast<int>(std::min(std::max(value, -1e9), 1e9)), 0, size);
  };
  return {within(low.x, kTileWidth), within(low.y, kTileHeight), within(high.x + 1, kTileWidth),
          within(high.y + 1, kTileHeight)};
}

/// A bound on x that moves with y.
struct Rail {
  float at_top = 0;
  float slope = 0;

  [[nodiscard]] HWY_INLINE Floats at(Floats y) const { return hn::MulAdd(all(slope), y, all(at_top)); }
};

/// Where a shape can be: inside a patch and, if that is wide, between rails.
struct Course {
  static constexpr int kNarrow = 10;

  Patch patch;
  bool railed = false;
  std::array<std::array<Rail, 2>, 2> rails{
      {{}, {{{kTileWidth, 0}, {kTileWidth, 0}}}}};  ///< On the left, and the right.

  [[nodiscard]] bool wants_rails() const { return patch.right - patch.left > kNarrow && patch.bottom - patch.top > 2; }
};

/// Where a grid's values lie in the tile: x along a row, and y for a vector in each row.
template <class G>
struct Places {
  alignas(64) std::array<float, kTileWidth * G::kLanes> x{};
  alignas(64) std::array<std::array<float, 16>, G::kRows> y{};

  constexpr Places() {
    for (int i = 0; i < std::ssize(x); ++i) x[i] = G::x_of(i % G::kLanes) + static_cast<float>(int{i / G::kLanes});
    for (int row = 0; row < G::kRows; ++row) {
      for (int i = 0; i < 16; ++i) y[row][i] = G::y_of(i % G::kLanes) + static_cast<float>(row * G::kHeight);
    }
  }
};
template <class G>
inline constexpr Places<G> kPlaces;

/// The runs of cells that cover a course, as row * kTileWidth + column. One loop over them all is much faster than a
/// loop for each row, whose end the processor would guess wrong.
template <class G, int Run>
class Runs {
 public:
  static constexpr int kMost = G::kRows * kTileWidth / Run;

  HWY_INLINE std::span<const std::int32_t> between_rails(const Course& course, int top, int bottom) {
    constexpr int kAlignment = std::max(kVector / G::kLanes, 1);
    const auto& lefts = course.rails[0];
    const auto& rights = course.rails[1];
    const IntTag d;
    const auto within_patch = [&](Floats x) HWY_ATTR {
      return hn::ConvertTo(d, hn::Min(hn::Max(x, all(1.0 * course.patch.left)), all(1.0 * course.patch.right)));
    };
    alignas(64) std::array<std::int32_t, kTileHeight> firsts;
    alignas(64) std::array<std::int32_t, kTileHeight> lengths;
    for (int i = 0; top + i < bottom; i += kVector) {
      const auto row = hn::Iota(d, 0) + hn::Set(d, top + i);
      const Floats y = hn::ConvertTo(FloatTag(), row) * all(float{G::kHeight});
      const auto left = within_patch(hn::Max(lefts[0].at(y), lefts[1].at(y))) & hn::Set(d, -kAlignment);
      const auto right = within_patch(hn::Min(rights[0].at(y), rights[1].at(y)) + all(1.0F));
      const auto length = hn::Max(right - left + hn::Set(d, Run - 1), hn::Zero(d)) & hn::Set(d, -Run);
      store(lengths, i, length);
      store(firsts, i, row * hn::Set(d, kTileWidth) + hn::Min(left, hn::Set(d, kTileWidth) - length));
    }
    std::int32_t* end = runs_.data();
    const auto steps = hn::Iota(d, 0) * hn::Set(d, Run);
    for (int i = 0; top + i < bottom; ++i) {
      const unsigned count = static_cast<unsigned>(lengths[i]) / Run;
      unsigned done = 0;
      do {
        hn::StoreU(steps + hn::Set(d, firsts[i] + done * Run), d, end + done);
      } while ((done += kVector) < count);
      end += count;
    }
    return {runs_.data(), end};
  }

 private:
  std::array<std::int32_t, kMost + kVector> runs_;
};

/// Calls visit(index, x, y) for the vectors that cover some cells of a row.
template <class G, class Visit>
HWY_INLINE void sweep_row(std::size_t row, std::size_t left, int cells, const Visit& visit) {
  for (int lane = 0; lane < G::kLanes; lane += kVector) {
    const Floats y = load(kPlaces<G>.y[row], lane);
    for (int cell = 0; cell < cells; cell += std::max(kVector / G::kLanes, 1)) {
      const std::size_t along = (left + cell) * G::kLanes + lane;
      visit(row * G::kPitch + along, load(kPlaces<G>.x, along), y);
    }
  }
}

/// Calls visit(index, x, y) for vectors of the grid's values that cover the course, and maybe a little more of its
/// rows. Between rails it goes in runs of `Run` cells, and leaves out those for which matters(index, values) is false.
template <class G, int Run = 1, class Visit, class Matters = std::nullptr_t>
HWY_INLINE void sweep(const Course& course, const Visit& visit, const Matters& matters = nullptr) {
  constexpr int kCells = std::max(kVector / G::kLanes, 1);
  constexpr int kRun = std::max(Run, kCells);
  const Patch patch = course.patch;
  const int top = patch.top / G::kHeight;
  const int bottom = (patch.bottom + G::kHeight - 1) / G::kHeight;
  if (!course.railed) {
    const int left = patch.left & -kCells;
    for (int row = top; row < bottom; ++row) sweep_row<G>(row, left, patch.right - left, visit);
    return;
  }
  Runs<G, kRun> runs;
  std::span<const std::int32_t> wanted = runs.between_rails(course, top, bottom);
  std::array<std::int32_t, Runs<G, kRun>::kMost> kept;
  if constexpr (!std::is_null_pointer_v<Matters>) {
    std::size_t count = 0;
    for (const unsigned run : wanted) {
      kept[count] = run;
      count += matters(run / kTileWidth * G::kPitch + run % kTileWidth * G::kLanes, kRun * G::kLanes);
    }
    wanted = std::span(kept).first(count);
  }
  for (const unsigned run : wanted) sweep_row<G>(run / kTileWidth, run % kTileWidth, kRun, visit);
}

/// A premultiplied colour to move toward. An unseen occluder's is clear: it rubs out what is behind it.
HWY_INLINE glm::vec4 paint_of(Rgb color, bool unseen = false) {
  return unseen ? glm::vec4(0) : glm::vec4(channels_of(color), 255);
}

HWY_INLINE Channels all(const glm::vec4& paint) { return {all(paint.r), all(paint.g), all(paint.b), all(paint.a)}; }

template <class Colors>
HWY_INLINE void blend(Colors& colors, std::size_t index, const Channels& paint, Floats strength) {
  for (int channel = 0; channel < 4; ++channel) {
    const Floats below = load(colors[channel], index);
    store(colors[channel], index, hn::MulAdd(paint[channel] - below, strength, below));
  }
}

template <class Colors>
HWY_INLINE void blend_one(Colors& colors, std::size_t index, const glm::vec4& paint, float strength) {
  for (int channel = 0; channel < 4; ++channel)
    colors[channel][index] += (paint[channel] - colors[channel][index]) * strength;
}

HWY_INLINE Words pack(Floats red, Floats green, Floats blue, Floats alpha) {
  // Adding 2^23 leaves the nearest whole number in the lowest bits.
  const auto byte = [](Floats channel) HWY_ATTR { return hn::BitCast(WordTag(), channel + all(0x1p23F)); };
  return (byte(red) & hn::Set(WordTag(), 255)) | hn::ShiftLeft<8>(byte(green)) | hn::ShiftLeft<16>(byte(blue)) |
         hn::ShiftLeft<24>(byte(alpha));
}

HWY_INLINE Channels unpack(Words words) {
  const Words byte = hn::Set(WordTag(), 255);
  return {to_floats(words & byte), to_floats(hn::ShiftRight<8>(words) & byte),
          to_floats(hn::ShiftRight<16>(words) & byte), to_floats(hn::ShiftRight<24>(words))};
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
