// Faces, sample by sample: coverage and depth.
#if defined(LIMN_RASTER_FACES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMN_RASTER_FACES_INL
#undef LIMN_RASTER_FACES_INL
#else
#define LIMN_RASTER_FACES_INL
#endif

#include <hwy/cache_control.h>

#include "geometry/affine.hpp"
#include "raster/blocks-inl.hpp"
#include "raster/textures-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {

constexpr std::uint32_t opaque_word(Rgb rgb) { return rgb | 0xff000000; }

/// How much farther than a face that is already drawn a later one may be, and still show.
HWY_INLINE double sample_slack(const Tile& tile, double depth, double slope, double magnitude) {
  constexpr double kFloatError = 3e-7;
  return tie_slack(tile.drawing->depth_of_pixel(depth), slope) + kFloatError * magnitude;
}

/// A triangle, or a flat and convex quadrilateral, as linear functions of a tile's coordinates (Pineda, 1988). They are
/// worked out in double from corners that are not snapped to any grid, so a face may be of any size.
template <bool Opaque, std::size_t Sides = 3>
class FaceScan {
 public:
  /// An opaque face grows by a hair, which closes the cracks at T-junctions and edge-on neighbours. Otherwise a
  /// sample on a shared edge belongs to exactly one side.
  HWY_INLINE FaceScan(const Tile& tile, const std::array<Index, Sides>& corners) {
    const Vec3 origin(tile.origin, tile.base_depth);
    const Vec3* points = tile.drawing->points.data();
    const Vec3 a = points[corners[0]] - origin;
    const Vec3 b = points[corners[1]] - origin;
    const Vec3 c = points[corners[2]] - origin;
    Vec3 low = glm::min(a, glm::min(b, c));
    Vec3 high = glm::max(a, glm::max(b, c));
    if constexpr (Sides == 3) {
      sides_ = {side_from(a, b), side_from(b, c), side_from(c, a)};
    } else {
      const Vec3 d = points[corners[3]] - origin;
      low = glm::min(low, d);
      high = glm::max(high, d);
      sides_ = {side_from(a, b), side_from(b, c), side_from(c, d), side_from(d, a)};
    }
    course_.patch = patch_around(low, high);

    const auto plane = DepthPlane::through({a, b, c});
    const double at_origin = plane.depth_at(Vec2(0));
    plane_ = {plane.slope, at_origin};
    nearest_ = static_cast<float>(low.z);
    const double in_tile = std::min(std::max(at_origin, low.z), high.z);
    slack_ = static_cast<float>(sample_slack(tile, in_tile + tile.base_depth, plane.steepness(), std::abs(in_tile)));
    if (!Opaque && course_.wants_rails()) lay_rails();
  }

  [[nodiscard]] const Patch& patch() const { return course_.patch; }
  [[nodiscard]] float slack() const { return slack_; }

  /// For a translucent face. Calls visit(index, inside, depth), but maybe not where it is behind the opaque ones.
  template <class Visit>
  HWY_INLINE void scan(const Patch& within, const TileMemory& memory, const Visit& visit) {
    course_.patch = course_.patch.rows_of(within);
    const auto may_show = [&, front = all(nearest_ - slack_)](std::size_t index, int count) HWY_ATTR {
      Floats farthest = load(memory.depth, index);
      for (int i = kVector; i < count; i += kVector) farthest = hn::Max(farthest, load(memory.depth, index + i));
      return !hn::AllFalse(FloatTag(), front < farthest);
    };
    const auto sample = [&, sides = sides_, plane = plane_, nearest = all(nearest_)](std::size_t index, Floats x,
                                                                                     Floats y) HWY_ATTR {
      const auto inside_of = [&](const glm::vec4& side) HWY_ATTR { return value(side, x, y) > all(side.w); };
      visit(index, hn::And(inside_of(sides[0]), hn::And(inside_of(sides[1]), inside_of(sides[2]))),
            hn::Max(value(plane, x, y), nearest));
    };
    sweep<SampleGrid, 2>(course_, sample, may_show);
  }

  /// For an opaque face. Puts its depth in the samples where it shows, and calls paint(index, shows).
  template <class Paint>
  HWY_INLINE void draw(TileMemory& memory, const Paint& paint) const {
    constexpr int kSmall = 64;  // Pixels.
    const Patch& patch = course_.patch;
    if (Sides == 4 || (patch.right - patch.left) * (patch.bottom - patch.top) >= kSmall)
      return draw_large(memory, paint);
    sweep<SampleGrid>({patch}, sampler(memory, paint));
  }

 private:
  static HWY_INLINE Floats value(const glm::vec3& f, Floats x, Floats y) {
    return hn::MulAdd(all(f.x), x, hn::MulAdd(all(f.y), y, all(f.z)));
  }

  // Only the signs matter, and negative ones are the cheapest to combine.
  static HWY_INLINE Mask all_negative(const std::array<glm::vec3, Sides>& sides, Floats x, Floats y) {
    Floats signs = value(sides[0], x, y) & value(sides[1], x, y) & value(sides[2], x, y);
    if constexpr (Sides == 4) signs &= value(sides[3], x, y);
    return hn::RebindMask(FloatTag(), hn::MaskFromVec(hn::BroadcastSignBit(hn::BitCast(IntTag(), signs))));
  }

  template <class Paint>
  HWY_INLINE auto sampler(TileMemory& memory, const Paint& paint) const {
    std::array<glm::vec3, Sides> sides;
    std::ranges::transform(sides_, sides.begin(), std::negate());
    return [&memory, paint, sides, plane = plane_, nearest = all(nearest_), slack = all(slack_)](
               std::size_t index, Floats x, Floats y) HWY_ATTR {
      const Floats depth = hn::Max(value(plane, x, y), nearest);
      const Floats before = load(memory.depth, index);
      const Mask shows = hn::And(all_negative(sides, x, y), depth - slack < before);
      const Floats after = hn::IfThenElse(shows, depth, before);
      paint(index, shows);
      store(memory.depth, index, after);
      return after;
    };
  }

  template <class Paint>
  HWY_INLINE void draw_large(TileMemory& memory, const Paint& paint) const {
    const auto least_in_block = [](const glm::vec3& f) {
      return glm::vec3(f.x, f.y, f.z - std::abs(f.x) - std::abs(f.y));
    };
    std::array<glm::vec3, Sides> wider;
    std::ranges::transform(sides_, wider.begin(), [&](const glm::vec3& side) { return least_in_block(-side); });
    const auto may_show = [&, plane = least_in_block(plane_)](Floats x, Floats y, Floats farthest) HWY_ATTR {
      const Floats depth = hn::Max(value(plane, x, y), all(nearest_));
      return hn::And(all_negative(wider, x, y), depth - all(2 * slack_) < farthest);
    };
    sweep_blocks(patch(), memory.farthest, may_show, sampler(memory, paint));
  }

  // The coefficients of x, y and 1, and the value above which a sample is inside.
  static HWY_INLINE glm::vec4 side_from(const Vec3& p, const Vec3& q) {
    const glm::vec3 side(p.y - q.y, q.x - p.x, cross2(p, q));
    if (Opaque)
      return {side.x, side.y, side.z + static_cast<float>(2 * kEdgeOn) * (std::abs(side.x) + std::abs(side.y)), 0};
    const bool owned = side.x > 0 || (side.x == 0 && side.y > 0);
    return {side, owned ? -std::numeric_limits<float>::min() : 0};
  }

  HWY_INLINE void lay_rails() {
    constexpr float kFlattest = 1e-4F;
    constexpr float kSafety = 0.125F;
    course_.railed = true;
    std::array<int, 2> counts{};
    for (const glm::vec4& side : sides_) {
      if (std::abs(side.x) <= kFlattest * std::abs(side.y)) continue;
      const float slope = -side.y / side.x;
      const float outward = std::copysign(std::abs(slope) / 2 + kSafety, -side.x);
      const int is_right = std::signbit(side.x) ? 1 : 0;
      course_.rails[is_right][counts[is_right]++ & 1] = {(side.w - side.z) / side.x + slope / 2 + outward, slope};
    }
  }

  Course course_{};
  std::array<glm::vec4, Sides> sides_{};
  glm::vec3 plane_{};
  float nearest_ = 0;
  float slack_ = 0;
};

template <bool NoteSource, std::size_t Sides>
HWY_INLINE void draw_opaque_face(const Tile& tile, const std::array<Index, Sides>& corners, Rgb rgb,
                                 const Surface& surface, TileMemory& memory) {
  const FaceScan<true, Sides> face(tile, corners);
  const auto draw = [&](const auto& color_at) HWY_ATTR __attribute__((always_inline)) {
    face.draw(memory,
              [&memory, color_at, source = static_cast<int>(surface.source)](std::size_t i, Mask shows) HWY_ATTR {
                store_where(shows, memory.color, i, color_at(i));
                if constexpr (NoteSource) store_where(shows, memory.source, i, hn::Set(IntTag(), source));
              });
  };
  if (surface.shader == kNoIndex) {
    draw([color = hn::Set(WordTag(), surface.unseen() ? memory.blank : opaque_word(rgb))](int)
             HWY_ATTR { return color; });
  } else {
    shade(tile, tile.drawing->shaders[surface.shader], face.patch(), memory);
    draw([&](int i) HWY_ATTR { return texels_for(memory, i); });
  }
}

// Inlined, it would take registers from the loop over small triangles.
template <bool NoteSource>
HWY_NOINLINE void draw_opaque_quad(const Tile& tile, const std::array<Index, 4>& corners, Rgb rgb,
                                   const Surface& surface, TileMemory& memory) {
  draw_opaque_face<NoteSource>(tile, corners, rgb, surface, memory);
}

/// Leaves the nearest opaque face's depth and colour in each sample. Its source matters only to layers that tie.
template <bool NoteSource>
inline HWY_NOINLINE void draw_opaque_faces(const Tile& tile, TileMemory& memory) {
  const Drawing& drawing = *tile.drawing;
  fill(memory.depth, std::numeric_limits<float>::infinity());
  fill(memory.farthest, std::numeric_limits<float>::infinity());
  fill(memory.color, memory.blank);
  const std::span<const Index> list = tile.triangles;
  const Triangle* triangles = drawing.triangles.data();
  for (std::size_t next = 0; next < list.size();) {
    // A tile's triangles and points lie scattered, and another thread may have written them.
    hwy::Prefetch(&triangles[list[std::min(next + 16, list.size() - 1)]]);
    for (const Index corner : triangles[list[std::min(next + 6, list.size() - 1)]].corners)
      hwy::Prefetch(&drawing.points[corner]);
    const Triangle& triangle = triangles[list[next++]];
    const Surface& surface = drawing.surfaces[triangle.surface];
    if (!surface.hides()) continue;
    if (const auto quad = next < list.size() ? drawing.joined(triangle, triangles[list[next]]) : std::nullopt) {
      draw_opaque_quad<NoteSource>(tile, *quad, triangle.color, surface, memory);
      ++next;
    } else {
      draw_opaque_face<NoteSource>(tile, triangle.corners, triangle.color, surface, memory);
    }
  }
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
