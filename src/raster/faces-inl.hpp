// Faces as functions of the place in a tile.
#if defined(LIMN_RASTER_FACES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMN_RASTER_FACES_INL
#undef LIMN_RASTER_FACES_INL
#else
#define LIMN_RASTER_FACES_INL
#endif

#include "geometry/affine.hpp"
#include "raster/face_batch.hpp"
#include "raster/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {

constexpr std::uint32_t opaque_word(Rgb rgb) { return rgb | 0xff000000; }

/// How much farther than a face that is already drawn a later one may be, and still show.
HWY_INLINE double sample_slack(const Tile& tile, double depth, double slope, double magnitude) {
  constexpr double kFloatError = 3e-7;
  return tie_slack(tile.drawing->depth_of_pixel(depth), slope) + kFloatError * magnitude;
}

/// A linear function, by its coefficients of x, y and 1.
HWY_INLINE Floats value_of(const glm::vec3& f, Floats x, Floats y) {
  return hn::MulAdd(all(f.x), x, hn::MulAdd(all(f.y), y, all(f.z)));
}

template <std::size_t Sides>
HWY_INLINE Floats depth_of(const Face<Sides>& face, Floats x, Floats y) {
  return hn::Max(value_of(face.plane, x, y), all(face.nearest));
}

/// Its sides are positive inside. They are worked out in double from corners that are not snapped to any grid, so a
/// face may be of any size.
template <std::size_t Sides>
HWY_INLINE Face<Sides> face_in(const Tile& tile, const std::array<Vec3, Sides>& on_canvas) {
  const Vec3 origin(tile.origin, tile.base_depth);
  std::array<Vec3, Sides> corners;
  for (std::size_t i = 0; i < Sides; ++i) corners[i] = on_canvas[i] - origin;
  Face<Sides> face;
  Vec3 low = corners[0];
  Vec3 high = low;
  for (std::size_t i = 0; i < Sides; ++i) {
    const Vec3& from = corners[i];
    const Vec3& to = corners[(i + 1) % Sides];
    face.sides[i] = {from.y - to.y, to.x - from.x, cross2(from, to)};
    low = glm::min(low, from);
    high = glm::max(high, from);
  }
  face.patch = patch_around(low, high);
  const auto plane = DepthPlane::through({corners[0], corners[1], corners[2]});
  const double at_origin = plane.depth_at(Vec2(0));
  face.plane = {plane.slope, at_origin};
  face.nearest = static_cast<float>(low.z);
  const double in_tile = std::min(std::max(at_origin, low.z), high.z);
  face.slack = static_cast<float>(sample_slack(tile, in_tile + tile.base_depth, plane.steepness(), std::abs(in_tile)));
  return face;
}

/// Visits the samples of a translucent triangle. One on a shared edge belongs to exactly one side.
class FaceScan {
 public:
  HWY_INLINE FaceScan(const Tile& tile, const Triangle& triangle)
      : face_(face_in(tile, tile.drawing->corners_of(triangle))), course_{face_.patch} {
    if (course_.wants_rails()) lay_rails();
  }

  [[nodiscard]] const Patch& patch() const { return course_.patch; }
  [[nodiscard]] float slack() const { return face_.slack; }

  /// Calls visit(index, inside, depth), but maybe not where the face is behind the opaque ones.
  template <class Visit>
  HWY_INLINE void scan(const Patch& within, const TileMemory& memory, const Visit& visit) {
    course_.patch = course_.patch.rows_of(within);
    const auto may_show = [&, front = all(face_.nearest - face_.slack)](std::size_t index, int count) HWY_ATTR {
      Floats farthest = load(memory.depth, index);
      for (int i = kVector; i < count; i += kVector) farthest = hn::Max(farthest, load(memory.depth, index + i));
      return !hn::AllFalse(FloatTag(), front < farthest);
    };
    std::array<float, 3> least;
    std::ranges::transform(face_.sides, least.begin(), [](const glm::vec3& side) {
      return side.x > 0 || (side.x == 0 && side.y > 0) ? -std::numeric_limits<float>::min() : 0;
    });
    const auto sample = [&, face = face_](std::size_t index, Floats x, Floats y) HWY_ATTR {
      const auto inside_of = [&](int side) HWY_ATTR { return value_of(face.sides[side], x, y) > all(least[side]); };
      visit(index, hn::And(inside_of(0), hn::And(inside_of(1), inside_of(2))), depth_of(face, x, y));
    };
    sweep<SampleGrid, 2>(course_, sample, may_show);
  }

 private:
  HWY_INLINE void lay_rails() {
    constexpr float kFlattest = 1e-4F;
    constexpr float kSafety = 0.125F;
    course_.railed = true;
    std::array<int, 2> counts{};
    for (const glm::vec3& side : face_.sides) {
      if (std::abs(side.x) <= kFlattest * std::abs(side.y)) continue;
      const float slope = -side.y / side.x;
      const float outward = std::copysign(std::abs(slope) / 2 + kSafety, -side.x);
      const int is_right = std::signbit(side.x) ? 1 : 0;
      course_.rails[is_right][counts[is_right]++ & 1] = {-side.z / side.x + slope / 2 + outward, slope};
    }
  }

  Face<3> face_;
  Course course_;
};

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
