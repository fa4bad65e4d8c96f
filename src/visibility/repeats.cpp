#include "visibility/repeats.hpp"

#include "geometry/affine.hpp"

namespace limn {
namespace {

constexpr double kOnTheLine = 0.02;  // Pixels.
constexpr float kParallel = 0.03F;   // The sine of the angle. Lines that merely cross are also close for a short way.

// A solid piece shorter than this many pixels is not searched for. Dense meshes have a million of them, and
// chaining drops those that repeat exactly.
constexpr float kShort = 2;

// Whether a makes b needless where they coincide. Of two that are alike the longer does, so that it stays whole; of
// dashed ones the nearer, so that one curve keeps all its pieces and their rhythm.
bool stands_in_for(const Drawing& drawing, const InkPiece& a, const InkPiece& b) {
  const Pen& first = drawing.pens[a.pen];
  const Pen& second = drawing.pens[b.pen];
  if (first.draws_hidden != second.draws_hidden) return second.draws_hidden;
  if (a.color != b.color || first.dash != second.dash) return false;
  if (a.pen != b.pen && (first.opacity < 1 || second.opacity < 1)) return false;
  const auto rank = [&](const InkPiece& piece, const Pen& pen) {
    return std::tuple(pen.width, pen.dashed() ? -depth_of(drawing, piece) : glm::distance(piece.from, piece.to), piece.pen, &piece);
  };
  return rank(a, first) > rank(b, second);
}

// The stretch of a piece that lies within reach of another.
Interval shared_with(const InkPiece& piece, const InkPiece& other, double reach) {
  const Vec2 along = other.to - other.from;
  const Vec2 from = piece.from - other.from;
  const Vec2 to = piece.to - other.from;
  const double squared = glm::dot(along, along);
  const double start = glm::dot(from, along);
  const double end = glm::dot(to, along);
  Interval shared;
  shared.keep_positive(start, end);
  shared.keep_positive(squared - start, squared - end);
  const auto is_on_it = [&](double t) {
    const double aside = cross2(along, from + t * (to - from));
    return aside * aside <= reach * reach * squared;
  };
  return !shared.empty() && is_on_it(shared.from) && is_on_it(shared.to) ? shared : Interval{1, 0};
}

class Repeats {
 public:
  Repeats(const Drawing& drawing, std::span<const InkPiece> pieces) : drawing_(drawing) {
    const bool any_dashed = std::ranges::any_of(drawing.pens, &Pen::dashed);
    Buffer<Box> boxes;
    for (const InkPiece& piece : pieces) {
      const float length = glm::distance(piece.from, piece.to);
      if (length <= (any_dashed ? 0 : kShort)) continue;
      indexed_.push_back({(piece.to - piece.from) / length, &piece});
      boxes.push_back(box_around(piece, kOnTheLine));
    }
    tree_.build(boxes);
  }

  void add_rest(const InkPiece& piece, IntervalSet& covered, Buffer<InkPiece>& out) const {
    // Dashes that overlap at all fill each other's gaps, as the near and far rims of a hole would.
    const Pen& pen = drawing_.pens[piece.pen];
    const double reach = pen.dashed() ? std::max<double>(pen.width, kOnTheLine) : kOnTheLine;
    const glm::vec2 along = piece.to - piece.from;
    const float length = glm::length(along);
    const float most_turn = length * kParallel * (pen.dashed() ? 8.0F : 1.0F);
    const double crack = kOnTheLine / std::max<double>(length, kOnTheLine);
    covered.clear();
    Probe probe = probe_along(drawing_, Vec3(piece.from, 0), Vec3(piece.to, 0), reach);
    probe.far = kAnyDepth;
    tree_.for_each(probe, [&](Index i) {
      const auto& [direction, other] = indexed_[i];
      if (std::abs(cross2(direction, along)) > most_turn || other == &piece) return;
      const Interval shared = shared_with(piece, *other, reach);
      if (shared.to - shared.from >= crack && stands_in_for(drawing_, *other, piece)) covered.add(shared, crack);
    });
    const double shortest = crack * reach / kOnTheLine;
    double from = 0;
    for (const Interval& gap : covered.intervals()) {
      if (gap.from - from > shortest) out.push_back(piece.part(from, gap.from));
      from = gap.to;
    }
    if (from == 0 || 1 - from > shortest) out.push_back(piece.part(from, 1));
  }

 private:
  struct Indexed {
    glm::vec2 direction;
    const InkPiece* piece;
  };

  const Drawing& drawing_;
  Buffer<Indexed> indexed_;
  BoxTree tree_;
};

}  // namespace

Buffer<InkPiece> without_repeats(const Drawing& drawing, std::span<const InkPiece> pieces) {
  const Repeats repeats(drawing, pieces);
  Buffer<InkPiece> kept;
  Gatherer<InkPiece>().run(pieces.size(), 1024, kept, [&](std::size_t, std::size_t begin, std::size_t end, Buffer<InkPiece>& out) {
    IntervalSet covered;
    out.reserve(end - begin);
    for (const InkPiece& piece : pieces.subspan(begin, end - begin)) repeats.add_rest(piece, covered, out);
  });
  return kept;
}

}  // namespace limn
