// The sieve's tests, compiled once for each instruction set.
#include "visibility/sieve.hpp"

#include <bit>

#include "base/hash.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "visibility/sieve.cpp"
#include <hwy/foreach_target.h>
#include "base/mask_bits-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, Sieve::kWidth> kFloats;
constexpr hn::RebindToUnsigned<decltype(kFloats)> kWords;
using Floats = hn::Vec<decltype(kFloats)>;
using Mask = hn::Mask<decltype(kFloats)>;

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, value); }

struct Offset {
  Floats x, y;
};

HWY_INLINE Floats cross(const Offset& a, const Offset& b) { return hn::MulSub(a.x, b.y, a.y * b.x); }

// One vector of a block's items.
struct Lanes {
  const Sieve::Block& block;
  std::size_t first;

  [[nodiscard]] HWY_INLINE Floats of(const std::array<float, Sieve::kWidth>& row) const {
    return hn::Load(kFloats, &row[first]);
  }
  [[nodiscard]] HWY_INLINE Offset corner(std::size_t i, const glm::vec2& from) const {
    return {of(block.x[i]) - all(from.x), of(block.y[i]) - all(from.y)};
  }
  [[nodiscard]] HWY_INLINE Mask is_numbered(std::size_t i, Index number) const {
    return hn::RebindMask(kFloats, hn::Load(kWords, &block.number[i][first]) == hn::Set(kWords, number));
  }
};

// The box and the depths that a test can reach.
struct Reach {
  glm::vec3 low, high;

  template <std::size_t kCorners>
  HWY_INLINE static Reach around(const Sieve::Shape<kCorners>& shape, float by, float near, float far) {
    constexpr float kPadding = 0.01F;
    glm::vec2 least = shape.corners[0];
    glm::vec2 most = least;
    for (const glm::vec2& corner : shape.corners) {
      least = {std::min(least.x, corner.x), std::min(least.y, corner.y)};
      most = {std::max(most.x, corner.x), std::max(most.y, corner.y)};
    }
    return {{least - (by + kPadding), near}, {most + (by + kPadding), far}};
  }

  [[nodiscard]] HWY_INLINE Mask meets(const Lanes& lanes) const {
    const Sieve::Block& block = lanes.block;
    return hn::And(hn::And(hn::And(lanes.of(block.left) <= all(high.x), lanes.of(block.right) >= all(low.x)),
                           hn::And(lanes.of(block.top) <= all(high.y), lanes.of(block.bottom) >= all(low.y))),
                   hn::And(lanes.of(block.near) <= all(high.z), lanes.of(block.far) >= all(low.z)));
  }
};

// Writes out the items within reach that the test does not reject, and returns how many. It stops short if
// is_enough(lanes, a bit for each that is kept).
template <class Test, class IsEnough = decltype([](const Lanes&, unsigned) { return false; })>
HWY_INLINE std::size_t sift(const Sieve::Block* blocks, std::size_t size, const Reach reach, const Test test,
                            Index* out, const IsEnough& is_enough = {}) {
  constexpr std::size_t kLanes = hn::MaxLanes(kFloats);
  const auto lanes_at = [&](std::size_t i) HWY_ATTR { return Lanes{blocks[i / Sieve::kWidth], i % Sieve::kWidth}; };
  std::size_t count = 0;
  for (std::size_t first = 0; first < size; first += 64 * kLanes) {
    // Most vectors are out of reach. Listing the rest first spares a branch that would be mispredicted.
    std::uint64_t reached = 0;
    for (std::size_t v = 0; v < 64 && first + v * kLanes < size; ++v)
      reached |= std::uint64_t{!hn::AllFalse(kFloats, reach.meets(lanes_at(first + v * kLanes)))} << v;
    for (; reached != 0; reached &= reached - 1) {
      const std::size_t i = first + kLanes * std::countr_zero(reached);
      const Lanes lanes = lanes_at(i);
      const Mask met = hn::And(reach.meets(lanes), hn::FirstN(kFloats, size - i));
      const unsigned kept = bits_of(kFloats, hn::AndNot(test.rejects(lanes), met));
      for (unsigned rest = kept; rest != 0; rest &= rest - 1)
        out[count++] = lanes.block.item[lanes.first + std::countr_zero(rest)];
      if (kept != 0 && is_enough(lanes, kept)) return count;
    }
  }
  return count;
}

// Two convex shapes are apart if one has a side beyond which lie all the other's corners, but for that side's ends.
template <std::size_t kCorners>
struct Overlap {
  Sieve::Shape<kCorners> shape;

  [[nodiscard]] HWY_INLINE Mask rejects(const Lanes& lanes) const {
    const Floats beyond = all(-shape.doubt) - lanes.of(lanes.block.doubt);
    const Floats exempt = all(-std::numeric_limits<float>::infinity());
    std::array<Floats, 3> their_sides{exempt, exempt, exempt};
    Floats clearest = hn::Zero(kFloats);
    HWY_UNROLL(3)
    for (std::size_t k = 0; k < kCorners; ++k) {
      const std::size_t next = (k + 1) % kCorners;
      const glm::vec2 side = shape.corners[next] - shape.corners[k];
      Floats own_side = exempt;
      HWY_UNROLL(3)
      for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t j = (i + 1) % 3;
        const Offset corner = lanes.corner(i, shape.corners[k]);
        const Mask shared = lanes.is_numbered(i, shape.numbers[k]);
        own_side = hn::IfThenElse(hn::Or(shared, lanes.is_numbered(i, shape.numbers[next])), own_side,
                                  hn::Max(own_side, cross({all(side.x), all(side.y)}, corner)));
        their_sides[i] = hn::IfThenElse(hn::Or(shared, lanes.is_numbered(j, shape.numbers[k])), their_sides[i],
                                        hn::Max(their_sides[i], cross(corner, lanes.corner(j, shape.corners[k]))));
      }
      clearest = hn::Min(clearest, own_side);
    }
    clearest = hn::Min(hn::Min(clearest, their_sides[0]), hn::Min(their_sides[1], their_sides[2]));
    return clearest < beyond;
  }
};

template <std::size_t kCorners>
HWY_INLINE void add_sides(Veil& veil, const Sieve::Shape<kCorners>& shape, const Lanes& lanes, unsigned faces) {
  const Floats doubt = all(shape.doubt) + lanes.of(lanes.block.doubt);
  Floats around_first = all(kAnyDepth);
  HWY_UNROLL(3)
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    Floats shape_inside = all(kAnyDepth);
    Floats side_outside = all(0);
    HWY_UNROLL(3)
    for (std::size_t k = 0; k < kCorners; ++k) {
      const glm::vec2 own = shape.corners[k] - shape.corners[(k + 1) % kCorners];
      const Offset back{all(own.x), all(own.y)};
      const Offset from = lanes.corner(i, shape.corners[k]);
      const Offset to = lanes.corner(j, shape.corners[k]);
      shape_inside = hn::Min(shape_inside, cross(from, to));
      if (k == 0) around_first = hn::Min(around_first, shape_inside);
      side_outside = hn::Max(side_outside, hn::Min(cross(back, from), cross(back, to)));
    }
    unsigned passing = faces & ~bits_of(kFloats, hn::Max(shape_inside, side_outside) > doubt);
    for (; passing != 0; passing &= passing - 1) {
      const std::size_t lane = lanes.first + std::countr_zero(passing);
      const std::uint64_t ends = std::uint64_t{lanes.block.number[i][lane]} << 32 | lanes.block.number[j][lane];
      veil.loose_sides += scramble(ends) - scramble(std::rotl(ends, 32));
    }
  }
  veil.hides_a_point |= (faces & bits_of(kFloats, around_first > doubt)) != 0;
}

HWY_INLINE void add_parts(Veil& veil, const Sieve::Shape<2>& line, const Lanes& lanes, unsigned faces) {
  const Floats doubt = all(line.doubt) + lanes.of(lanes.block.doubt);
  Floats first = all(0);
  Floats last = all(Veil::kParts);
  HWY_UNROLL(3)
  for (std::size_t i = 0; i < 3; ++i) {
    const auto room_at = [&](const glm::vec2& end)
                             HWY_ATTR { return cross(lanes.corner(i, end), lanes.corner((i + 1) % 3, end)) - doubt; };
    const Floats start = room_at(line.corners[0]);
    const Floats end = room_at(line.corners[1]);
    const Floats crossing = all(Veil::kParts) * (hn::Abs(start) / (hn::Abs(start) + hn::Abs(end)));
    first = hn::IfThenElse(start < all(0), hn::Max(first, crossing + all(1)), first);
    last = hn::IfThenElse(end < all(0), hn::Min(last, crossing), last);
  }
  const auto bit_at = [](Floats part) HWY_ATTR {
    return hn::Set(kWords, 1) << hn::BitCast(kWords, hn::ConvertTo(hn::RebindToSigned<decltype(kFloats)>(), part));
  };
  alignas(64) std::array<std::uint32_t, Sieve::kWidth> parts;
  hn::Store(bit_at(hn::Max(first, last)) - bit_at(first), kWords, parts.data());
  for (; faces != 0; faces &= faces - 1) veil.parts |= parts[std::countr_zero(faces)];
}

template <std::size_t kCorners>
HWY_INLINE std::size_t sift_until_veiled(const Sieve::Block* blocks, std::size_t size,
                                         const Sieve::Shape<kCorners>& shape, float far, Veil& veil, Index* out) {
  const auto is_enough = [&](const Lanes& lanes, unsigned kept) HWY_ATTR {
    const unsigned faces = kept & bits_of(kFloats, lanes.of(lanes.block.hides_beyond) < all(veil.depth));
    if (faces == 0) return false;
    if constexpr (kCorners == 2) add_parts(veil, shape, lanes, faces);
    if (!veil.is_whole()) add_sides(veil, shape, lanes, faces);
    return veil.is_whole();
  };
  return sift(blocks, size, Reach::around(shape, 0, -kAnyDepth, far), Overlap<kCorners>{shape}, out, is_enough);
}

struct Beside {
  Sieve::Shape<2> shape;
  float reach, turn;

  [[nodiscard]] HWY_INLINE Mask rejects(const Lanes& lanes) const {
    const glm::vec2 side = shape.corners[1] - shape.corners[0];
    const float length = std::abs(side.x) + std::abs(side.y);
    const Offset along{all(side.x), all(side.y)};
    const Offset from = lanes.corner(0, shape.corners[0]);
    const Offset to = lanes.corner(1, shape.corners[0]);
    const Floats doubt = all(shape.doubt) + lanes.of(lanes.block.doubt);
    const Floats start = cross(along, from);
    const Floats end = cross(along, to);
    const Floats their_length = hn::Abs(to.x - from.x) + hn::Abs(to.y - from.y);
    const Mask turns = hn::Abs(end - start) > hn::MulAdd(their_length, all(turn * length), doubt);
    const Offset across{along.y, hn::Neg(along.x)};
    const Floats start_ahead = cross(across, from);
    const Floats end_ahead = cross(across, to);
    const Floats first = hn::Min(start_ahead, end_ahead);
    const Floats last = hn::Max(start_ahead, end_ahead);
    const Floats whole = all(glm::dot(side, side));
    const Floats most = all(reach * length) + doubt;
    const Floats aside = hn::Max(hn::Min(start, end), hn::Neg(hn::Max(start, end)));
    const Mask is_far = hn::Max(aside, hn::Max(first - whole, hn::Neg(last))) > most;
    // It must be within reach at both ends of the stretch that they share, which the spokes of a fan are not. The exact
    // test measures from the other line, hence the margin.
    const auto aside_at = [&](Floats ahead) HWY_ATTR {
      return hn::Abs(hn::MulAdd(start, end_ahead - ahead, end * (ahead - start_ahead)));
    };
    const Floats widest =
        hn::Max(aside_at(hn::Min(hn::Max(first, all(0)), last)), aside_at(hn::Max(hn::Min(last, whole), first)));
    return hn::Or(hn::Or(turns, is_far), widest > all(1.25F) * most * (last - first));
  }
};

}  // namespace

std::size_t sift_by_line(const Sieve::Block* blocks, std::size_t size, const Sieve::Shape<2>& line, float far,
                         Veil& veil, Index* out) {
  return sift_until_veiled(blocks, size, line, far, veil, out);
}

std::size_t sift_over_triangle(const Sieve::Block* blocks, std::size_t size, const Sieve::Shape<3>& triangle, float far,
                               Veil& veil, Index* out) {
  return sift_until_veiled(blocks, size, triangle, far, veil, out);
}

std::size_t sift_by_triangle(const Sieve::Block* blocks, std::size_t size, const Sieve::Shape<3>& triangle, float near,
                             float far, Index* out) {
  return sift(blocks, size, Reach::around(triangle, 0, near, far), Overlap<3>{triangle}, out);
}

std::size_t sift_beside(const Sieve::Block* blocks, std::size_t size, const Sieve::Shape<2>& line, float reach,
                        float turn, float near, float far, Index* out) {
  return sift(blocks, size, Reach::around(line, reach, near, far), Beside{line, reach, turn}, out);
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "base/simd.hpp"

namespace limn {

void Sieve::grow() { blocks_.emplace_back(); }

std::span<const Index> Sieve::overlapping(const Outline<2>& line, float far, Veil& veil, Index* room) const {
  return {room, LIMN_DISPATCH(sift_by_line)(blocks_.data(), size_, shape_of(line), far, veil, room)};
}

std::span<const Index> Sieve::overlapping(const Outline<3>& triangle, float near, float far, Index* room) const {
  return {room, LIMN_DISPATCH(sift_by_triangle)(blocks_.data(), size_, shape_of(triangle), near, far, room)};
}

std::span<const Index> Sieve::overlapping(const Outline<3>& triangle, float far, Veil& veil, Index* room) const {
  return {room, LIMN_DISPATCH(sift_over_triangle)(blocks_.data(), size_, shape_of(triangle), far, veil, room)};
}

std::span<const Index> Sieve::beside(const Outline<2>& line, float reach, float turn, float near, float far,
                                     Index* room) const {
  return {room, LIMN_DISPATCH(sift_beside)(blocks_.data(), size_, shape_of(line), reach, turn, near, far, room)};
}

}  // namespace limn
#endif
