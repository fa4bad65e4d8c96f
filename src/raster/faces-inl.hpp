// Faces, sample by sample: coverage, depth, and the average that makes a pixel.
#if defined(LIMN_RASTER_FACES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMN_RASTER_FACES_INL
#undef LIMN_RASTER_FACES_INL
#else
#define LIMN_RASTER_FACES_INL
#endif

#include "geometry/affine.hpp"
#include "raster/textures-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {

/// How much farther than a face that is already drawn a later one may be, and still show.
HWY_INLINE double sample_slack(const Tile& tile, double depth, double slope, double magnitude) {
  constexpr double kFloatError = 3e-7;
  return tie_slack(tile.drawing->depth_of_pixel(depth), slope) + kFloatError * magnitude;
}

/// A triangle as linear functions of a tile's coordinates (Pineda, 1988). They are worked out in double from corners
/// that are not snapped to any grid, so a triangle may be of any size.
class FaceScan {
 public:
  /// An opaque face grows by a hair, which closes the cracks at T-junctions and edge-on neighbours. Otherwise a
  /// sample on a shared edge belongs to exactly one side.
  HWY_INLINE FaceScan(const Tile& tile, const Triangle& triangle, bool opaque) {
    const Vec3 origin(tile.origin, tile.base_depth);
    const Vec3* points = tile.drawing->points.data();
    const Vec3 a = points[triangle.corners[0]] - origin;
    const Vec3 b = points[triangle.corners[1]] - origin;
    const Vec3 c = points[triangle.corners[2]] - origin;
    const Vec3 low = glm::min(a, glm::min(b, c));
    const Vec3 high = glm::max(a, glm::max(b, c));
    course_.patch = patch_around(low, high);
    sides_ = {side_from(a, b, opaque), side_from(b, c, opaque), side_from(c, a, opaque)};

    const Vec3 normal = glm::cross(b - a, c - a);
    const Vec2 slope = Vec2(normal) * (-1 / normal.z);
    const double at_origin = a.z - slope.x * a.x - slope.y * a.y;
    plane_ = {slope, at_origin};
    nearest_ = static_cast<float>(low.z);
    const double in_tile = std::min(std::max(at_origin, low.z), high.z);
    slack_ = static_cast<float>(
        sample_slack(tile, in_tile + tile.base_depth, std::abs(slope.x) + std::abs(slope.y), std::abs(in_tile)));
    if (course_.wants_rails()) lay_rails();
  }

  [[nodiscard]] const Patch& patch() const { return course_.patch; }
  [[nodiscard]] float slack() const { return slack_; }

  /// Calls visit(index, inside, depth).
  template <class Visit>
  HWY_INLINE void scan(const Patch& within, const Visit& visit) {
    course_.patch = course_.patch.rows_of(within);
    const auto value = [](const glm::vec3& f, Floats x, Floats y)
                           HWY_ATTR { return hn::MulAdd(all(f.x), x, hn::MulAdd(all(f.y), y, all(f.z))); };
    const auto sides = sides_;
    const glm::vec3 plane = plane_;
    const Floats nearest = all(nearest_);
    sweep<SampleGrid>(course_, [&](int index, Floats x, Floats y) HWY_ATTR {
      const auto inside = [&](const glm::vec4& side) HWY_ATTR { return value(side, x, y) > all(side.w); };
      visit(index, hn::And(inside(sides[0]), hn::And(inside(sides[1]), inside(sides[2]))),
            hn::Max(value(plane, x, y), nearest));
    });
  }

 private:
  // The coefficients of x, y and 1, and the value above which a sample is inside.
  static HWY_INLINE glm::vec4 side_from(const Vec3& p, const Vec3& q, bool opaque) {
    const glm::vec3 side(p.y - q.y, q.x - p.x, cross2(p, q));
    if (opaque) return {side, static_cast<float>(-2 * kEdgeOn) * (std::abs(side.x) + std::abs(side.y))};
    const bool owned = side.x > 0 || (side.x == 0 && side.y > 0);
    return {side, owned ? -std::numeric_limits<float>::min() : 0};
  }

  HWY_INLINE void lay_rails() {
    constexpr float kFlattest = 1e-4F;
    constexpr float kSafety = 0.25F;
    course_.railed = true;
    int lefts = 0;
    int rights = 0;
    for (const glm::vec4& side : sides_) {
      if (std::abs(side.x) <= kFlattest * std::abs(side.y)) continue;
      const float slope = -side.y / side.x;
      const float at_top = (side.w - side.z) / side.x;
      if (side.x > 0) {
        course_.left[lefts++ & 1] = {at_top + std::min(slope, 0.0F) - kSafety, slope};
      } else {
        course_.right[rights++ & 1] = {at_top + std::max(slope, 0.0F) + kSafety, slope};
      }
    }
  }

  Course course_{};
  std::array<glm::vec4, 3> sides_{};
  glm::vec3 plane_{};
  float nearest_ = 0;
  float slack_ = 0;
};

/// Leaves the nearest opaque face's depth and colour in each sample. Its source matters only to layers that tie.
template <bool NoteSource>
inline HWY_NOINLINE void draw_opaque_faces(const Tile& tile, TileMemory& memory) {
  fill(memory.depth, std::numeric_limits<float>::infinity());
  fill(memory.color, 0);
  for (const Index index : tile.triangles) {
    const Triangle& triangle = tile.drawing->triangles[index];
    const Surface& surface = tile.drawing->surfaces[triangle.surface];
    if (!surface.hides()) continue;
    FaceScan face(tile, triangle, true);
    const Floats slack = all(face.slack());
    const auto draw = [&](const auto& color_at) HWY_ATTR {
      face.scan(kWholeTile, [&](int i, Mask inside, Floats depth) HWY_ATTR {
        const Mask shows = hn::And(inside, depth - slack < load(memory.depth, i));
        store_where(shows, memory.depth, i, depth);
        store_where(shows, memory.color, i, color_at(i));
        if constexpr (NoteSource)
          store_where(shows, memory.source, i, hn::Set(IntTag(), static_cast<int>(surface.source)));
      });
    };
    if (surface.shader == kNoIndex) {
      draw([color = hn::Set(WordTag(), surface.unseen() ? 0 : triangle.color | 0xff000000)](int)
               HWY_ATTR { return color; });
    } else {
      shade(tile, tile.drawing->shaders[surface.shader], face.patch(), memory);
      draw([&](int i) HWY_ATTR { return texels_for(memory, i); });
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
