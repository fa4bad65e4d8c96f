// Discs and dots, with analytic coverage.
#if defined(LIMN_RASTER_CIRCLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMN_RASTER_CIRCLES_INL
#undef LIMN_RASTER_CIRCLES_INL
#else
#define LIMN_RASTER_CIRCLES_INL
#endif

#include "raster/sweep-inl.hpp"
#include "visibility/depth_order.hpp"

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {

/// A circle's strength at a pixel's centre. Coverage is 1/2 + (r² - d²) / 2r, which is within a level or two of
/// 1/2 + r - d, needs no square root, and adds up to the exact area.
class CircleScan {
 public:
  HWY_INLINE CircleScan(const Tile& tile, const Circle& circle) {
    // A smaller circle could slip between pixel centres, so it is drawn at this size and fainter.
    constexpr double kSmallest = 0.75;
    const double radius = std::max(circle.radius, kSmallest);
    const double faintness =
        radius < 1 ? 4 * circle.radius * circle.radius / (radius * (1 + radius) * (1 + radius)) : 1;
    const double strength = (circle.unseen() ? 1 : circle.opacity) * faintness;
    const Vec2 center = Vec2(circle.center) - tile.origin;
    const double k = strength / (2 * radius);
    terms_ = {2 * k * center, strength / 2 + k * (radius * radius - glm::dot(center, center)), -k};
    most_ = static_cast<float>(strength);
    patch_ = patch_around(center - radius, center + radius);
  }

  [[nodiscard]] const Patch& patch() const { return patch_; }

  [[nodiscard]] HWY_INLINE Floats strength(Floats x, Floats y) const {
    const Floats of_y = hn::MulAdd(hn::MulAdd(all(terms_.w), y, all(terms_.y)), y, all(terms_.z));
    const Floats value = hn::MulAdd(hn::MulAdd(all(terms_.w), x, all(terms_.x)), x, of_y);
    return hn::Min(hn::Max(value, all(0.0F)), all(most_));
  }

 private:
  glm::vec4 terms_{};  // Of x, y, 1 and x² + y².
  float most_ = 0;
  Patch patch_{};
};

/// Paints circles that are in front of every face, and so need no samples.
inline HWY_NOINLINE void draw_front_circles(const Tile& tile, std::span<Index> indices, TileMemory& memory) {
  const Drawing& drawing = *tile.drawing;
  const Circle* circles = drawing.circles.data();
  const Rgb color = circles[indices[0]].color;
  if (std::ranges::all_of(indices, [&](Index i) { return circles[i].color == color && !circles[i].unseen(); })) {
    // Marks of one colour commute: no order, and one channel for how much still shows through.
    fill(memory.mask, 1);
    for (const Index index : indices) {
      const CircleScan circle(tile, circles[index]);
      sweep<PixelGrid>({circle.patch()}, [&](std::size_t i, Floats x, Floats y) HWY_ATTR {
        const Floats clear = load(memory.mask, i);
        store(memory.mask, i, hn::NegMulAdd(circle.strength(x, y), clear, clear));
      });
    }
    const Channels paint = all(paint_of(color));
    for (int i = 0; i < PixelGrid::kSize; i += kVector)
      blend(memory.pixels, i, paint, all(1.0F) - load(memory.mask, i));
    return;
  }
  sort_far_to_near(
      indices, [&](Index i) { return circles[i].center.z; },
      [&](Index i) { return kTouching * drawing.depth_of_pixel(circles[i].center.z); },
      [&](Index i) { return std::pair(circles[i].source, i); });
  for (const Index index : indices) {
    const CircleScan circle(tile, circles[index]);
    const Channels paint = all(paint_of(circles[index].color, circles[index].unseen()));
    sweep<PixelGrid>({circle.patch()}, [&](std::size_t i, Floats x, Floats y)
                                           HWY_ATTR { blend(memory.pixels, i, paint, circle.strength(x, y)); });
  }
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
