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

template <class Plane>
HWY_INLINE auto load(const Plane& plane, int index) {
  return hn::Load(hn::Rebind<typename Plane::value_type, FloatTag>(), plane.data() + index);
}

template <class Plane, class Vector>
HWY_INLINE void store(Plane& plane, int index, Vector values) {
  hn::Store(values, hn::DFromV<Vector>(), plane.data() + index);
}

template <class Plane, class Vector>
HWY_INLINE void store_where(Mask mask, Plane& plane, int index, Vector values) {
  store(plane, index, hn::IfThenElse(hn::RebindMask(hn::DFromV<Vector>(), mask), values, load(plane, index)));
}

template <class Plane>
HWY_INLINE void fill(Plane& plane, typename Plane::value_type value) {
  const auto values = hn::Set(hn::Rebind<typename Plane::value_type, FloatTag>(), value);
  for (int i = 0; i < std::ssize(plane); i += kVector) store(plane, i, values);
}

/// The pixels of the tile that a box in its coordinates touches.
HWY_INLINE Patch patch_around(const Vec2& low, const Vec2& high) {
  const auto within = [](double value, double size) { return static_cast<int>(std::min(std::max(value, 0.0), size)); };
  return {within(low.x, kTileWidth), within(low.y, kTileHeight), within(high.x + 1, kTileWidth),
          within(high.y + 1, kTileHeight)};
}

/// A bound on x that moves with y.
struct Rail {
  float at_top = 0;
  float slope = 0;

  [[nodiscard]] float at(float y) const { return at_top + slope * y; }
};

/// Where a shape can be: inside a patch and, if that is wide, between rails.
struct Course {
  static constexpr int kNarrow = 10;

  Patch patch;
  bool railed = false;
  std::array<Rail, 2> left{};
  std::array<Rail, 2> right{{{kTileWidth, 0}, {kTileWidth, 0}}};

  [[nodiscard]] bool wants_rails() const { return patch.right - patch.left > kNarrow && patch.bottom - patch.top > 2; }
};

/// Calls visit(index, x, y) for vectors of the grid's values that cover the course, and maybe a little more.
template <class G, class Visit>
HWY_INLINE void sweep(const Course& course, const Visit& visit) {
  constexpr int kStride = std::max(kVector, G::kLanes);
  constexpr int kCells = kStride / G::kLanes;
  alignas(64) static constexpr auto kPattern = [] {
    std::array<std::array<float, 16>, 2> pattern{};
    for (int lane = 0; lane < 16; ++lane) {
      const int cell = lane / G::kLanes;
      pattern[0][lane] = static_cast<float>(cell) + G::x_of(lane % G::kLanes);
      pattern[1][lane] = G::y_of(lane % G::kLanes);
    }
    return pattern;
  }();
  const Patch patch = course.patch;
  for (int row = patch.top / G::kHeight; row * G::kHeight < patch.bottom; ++row) {
    const auto top = static_cast<float>(row * G::kHeight);
    int left = patch.left;
    int right = patch.right;
    if (course.railed) {
      const float from = std::max(course.left[0].at(top), course.left[1].at(top));
      const float to = std::min(course.right[0].at(top), course.right[1].at(top));
      left = std::max(left, static_cast<int>(std::min(std::max(from, 0.0F), float{kTileWidth})));
      right = std::min(right, static_cast<int>(std::min(std::max(to + 1, 0.0F), float{kTileWidth})));
    }
    left &= -kCells;
    for (int lane = 0; lane < G::kLanes; lane += kVector) {
      const Floats y = load(kPattern[1], lane) + all(top);
      Floats x = load(kPattern[0], lane) + all(static_cast<float>(left));
      const int end = row * G::kPitch + right * G::kLanes;
      for (int index = row * G::kPitch + left * G::kLanes + lane; index < end; index += kStride) {
        visit(index, x, y);
        x += all(float{kCells});
      }
    }
  }
}

/// A premultiplied colour to move toward. An unseen occluder's is clear: it rubs out what is behind it.
HWY_INLINE glm::vec4 paint_of(Rgb color, bool unseen = false) {
  return unseen ? glm::vec4(0) : glm::vec4(channels_of(color), 255);
}

HWY_INLINE Channels all(const glm::vec4& paint) { return {all(paint.r), all(paint.g), all(paint.b), all(paint.a)}; }

template <class Colors>
HWY_INLINE void blend(Colors& colors, int index, const Channels& paint, Floats strength) {
  for (int channel = 0; channel < 4; ++channel) {
    const Floats below = load(colors[channel], index);
    store(colors[channel], index, hn::MulAdd(paint[channel] - below, strength, below));
  }
}

template <class Colors>
HWY_INLINE void blend_one(Colors& colors, int index, const glm::vec4& paint, float strength) {
  for (int channel = 0; channel < 4; ++channel)
    colors[channel][index] += (paint[channel] - colors[channel][index]) * strength;
}

HWY_INLINE Words pack(Floats red, Floats green, Floats blue, Floats alpha) {
  const auto byte = [](Floats channel) HWY_ATTR { return hn::BitCast(WordTag(), hn::NearestInt(channel)); };
  return byte(red) | hn::ShiftLeft<8>(byte(green)) | hn::ShiftLeft<16>(byte(blue)) | hn::ShiftLeft<24>(byte(alpha));
}

HWY_INLINE Floats to_floats(Words words) { return hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), words)); }

HWY_INLINE Channels unpack(Words words) {
  const Words byte = hn::Set(WordTag(), 255);
  return {to_floats(words & byte), to_floats(hn::ShiftRight<8>(words) & byte),
          to_floats(hn::ShiftRight<16>(words) & byte), to_floats(hn::ShiftRight<24>(words))};
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
