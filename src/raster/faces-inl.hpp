// Faces, sample by sample: coverage, depth, and the average that makes a pixel.
#if defined(LIMN_RASTER_FACES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMN_RASTER_FACES_INL
#undef LIMN_RASTER_FACES_INL
#else
#define LIMN_RASTER_FACES_INL
#endif

#include <hwy/cache_control.h>

#include "geometry/affine.hpp"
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

    const Vec3 normal = glm::cross(b - a, c - a);
    const Vec2 slope = Vec2(normal) * (-1 / normal.z);
    const double at_origin = a.z - slope.x * a.x - slope.y * a.y;
    plane_ = {slope, at_origin};
    nearest_ = static_cast<float>(low.z);
    const double in_tile = std::min(std::max(at_origin, low.z), high.z);
    slack_ = static_cast<float>(
        sample_slack(tile, in_tile + tile.base_depth, std::abs(slope.x) + std::abs(slope.y), std::abs(in_tile)));
    if (Sides == 4 || course_.wants_rails()) lay_rails();
  }

  [[nodiscard]] const Patch& patch() const { return course_.patch; }
  [[nodiscard]] float slack() const { return slack_; }

  /// Calls visit(index, inside, depth), but maybe not where the face is behind the opaque ones.
  template <class Visit>
  HWY_INLINE void scan(const Patch& within, const TileMemory& memory, const Visit& visit) {
    course_.patch = course_.patch.rows_of(within);
    const auto value = [](const glm::vec3& f, Floats x, Floats y)
                           HWY_ATTR { return hn::MulAdd(all(f.x), x, hn::MulAdd(all(f.y), y, all(f.z))); };
    auto sides = sides_;
    // Only the signs matter then, and negative ones are the cheapest to combine.
    if constexpr (Opaque) std::ranges::transform(sides_, sides.begin(), std::negate());
    const glm::vec3 plane = plane_;
    const Floats nearest = all(nearest_);
    const auto may_show = [&, front = all(nearest_ - slack_)](std::size_t index, int count) HWY_ATTR {
      Floats farthest = load(memory.depth, index);
      for (int i = kVector; i < count; i += kVector) farthest = hn::Max(farthest, load(memory.depth, index + i));
      return !hn::AllFalse(FloatTag(), front < farthest);
    };
    const auto sample = [&](std::size_t index, Floats x, Floats y) HWY_ATTR {
      Mask inside;
      if constexpr (Opaque) {
        Floats signs = value(sides[0], x, y) & value(sides[1], x, y) & value(sides[2], x, y);
        if constexpr (Sides == 4) signs &= value(sides[3], x, y);
        inside = hn::RebindMask(FloatTag(), hn::MaskFromVec(hn::BroadcastSignBit(hn::BitCast(IntTag(), signs))));
      } else {
        const auto inside_of = [&](const glm::vec4& side) HWY_ATTR { return value(side, x, y) > all(side.w); };
        inside = hn::And(inside_of(sides[0]), hn::And(inside_of(sides[1]), inside_of(sides[2])));
      }
      visit(index, inside, hn::Max(value(plane, x, y), nearest));
    };
    sweep<SampleGrid, Opaque ? 4 : 2>(course_, sample, may_show);
  }

 private:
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
  FaceScan<true, Sides> face(tile, corners);
  const Floats slack = all(face.slack());
  const auto draw = [&](const auto& color_at) HWY_ATTR __attribute__((always_inline)) {
    face.scan(kWholeTile, memory, [&, slack, color_at](std::size_t i, Mask inside, Floats depth) HWY_ATTR {
      const Mask shows = hn::And(inside, depth - slack < load(memory.depth, i));
      store_where(shows, memory.depth, i, depth);
      store_where(shows, memory.color, i, color_at(i));
      if constexpr (NoteSource)
        store_where(shows, memory.source, i, hn::Set(IntTag(), static_cast<int>(surface.source)));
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

/// Leaves the nearest opaque face's depth and colour in each sample. Its source matters only to layers that tie.
template <bool NoteSource>
inline HWY_NOINLINE void draw_opaque_faces(const Tile& tile, TileMemory& memory) {
  const Drawing& drawing = *tile.drawing;
  fill(memory.depth, std::numeric_limits<float>::infinity());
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
      draw_opaque_face<NoteSource>(tile, *quad, triangle.color, surface, memory);
      ++next;
    } else {
      draw_opaque_face<NoteSource>(tile, triangle.corners, triangle.color, surface, memory);
    }
  }
}

/// Sums each run of `Run` words, for a vector's worth of runs. Two channels travel in each word, 16 bits apart.
template <int Run>
HWY_INLINE void sum_runs(const std::uint32_t* words, Words& red_blue, Words& green_alpha) {
  const WordTag d;
  if constexpr (Run == 1) {
    const Words both = hn::Set(d, 0x00ff00ff);
    red_blue = hn::Load(d, words) & both;
    green_alpha = hn::ShiftRight<8>(hn::Load(d, words)) & both;
  } else {
    Words later_red_blue;
    Words later_green_alpha;
    sum_runs<Run / 2>(words, red_blue, green_alpha);
    sum_runs<Run / 2>(words + std::ptrdiff_t{Run / 2} * kVector, later_red_blue, later_green_alpha);
    red_blue = hn::ConcatEven(d, later_red_blue, red_blue) + hn::ConcatOdd(d, later_red_blue, red_blue);
    green_alpha = hn::ConcatEven(d, later_green_alpha, green_alpha) + hn::ConcatOdd(d, later_green_alpha, green_alpha);
  }
}

/// The same as a mean of bytes, which is much quicker and within a level. The rounding goes up and down by turns.
template <int Run>
HWY_INLINE Words mean_of_runs(const std::uint32_t* words) {
  const WordTag d;
  if constexpr (Run == 1) {
    return hn::Load(d, words);
  } else {
    const hn::Repartition<std::uint8_t, WordTag> bytes;
    const Words first = mean_of_runs<Run / 2>(words);
    const Words later = mean_of_runs<Run / 2>(words + std::ptrdiff_t{Run / 2} * kVector);
    const Words mean = hn::BitCast(d, hn::AverageRound(hn::BitCast(bytes, hn::ConcatEven(d, later, first)),
                                                       hn::BitCast(bytes, hn::ConcatOdd(d, later, first))));
    return Run > 2 ? hn::Not(mean) : mean;
  }
}

inline HWY_NOINLINE void average_samples(TileMemory& memory) {
  const WordTag d;
  for (int row = 0; row < PixelGrid::kRows; ++row) {
    for (int x = 0; x < kTileWidth; x += kVector) {
      std::array<std::array<Words, PixelGrid::kHeight>, 2> lines;
      for (int y = 0; y < PixelGrid::kHeight; ++y) {
        const int first = (row * PixelGrid::kHeight + y) * SampleGrid::kPitch + x * SampleGrid::kLanes;
        sum_runs<SampleGrid::kLanes>(&memory.color[first], lines[0][y], lines[1][y]);
      }
      for (int pair = 0; pair < 2; ++pair) {
        alignas(64) std::array<std::uint32_t, std::size_t{PixelGrid::kLanes} * kVector> cells;
        hn::StoreInterleaved4(lines[pair][0], lines[pair][1], lines[pair][2], lines[pair][3], d, cells.data());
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
