#include "visibility/repeats.hpp"

#include "geometry/affine.hpp"

namespace limn {
namespace {

constexpr double kOnTheLine = 0.02;  // Pixels.

// Whether a makes b needless where they coincide. Of two that are alike, the longer does, so that it stays whole.
bool stands_in_for(const Drawing& drawing, const InkPiece& a, const InkPiece& b) {
  const Pen& first = drawing.pens[a.pen];
  const Pen& second = drawing.pens[b.pen];
  if (first.draws_hidden != second.draws_hidden) return second.draws_hidden;
  if (a.color != b.color || first.dash != second.dash) return false;
  if (a.pen != b.pen && (first.opacity < 1 || second.opacity < 1)) return false;
  const auto rank = [](const InkPiece& piece, const Pen& pen) {
    return std::tuple(pen.width, glm::dot(piece.to - piece.from, piece.to - piece.from), piece.pen, &piece);
  };
  return rank(a, first) > rank(b, second);
}

// The stretch of a piece that lies on another.
Interval shared_with(const InkPiece& piece, const InkPiece& other) {
  const Vec2 along = other.to - other.from;
  const Vec2 from = piece.from - other.from;
  const Vec2 to = piece.to - other.from;
  const double squared = glm::dot(along, along);
  const double start = glm::dot(from, along);
  const double end = glm::dot(to, along);
  Interval shared;
  shared.keep_positive(start, end);
  shared.keep_positive(squared - start, squared - end);
  if (shared.empty()) return shared;
  const auto is_on_it = [&](double t) {
    const double aside = cross2(along, from + t * (to - from));
    return aside * aside <= kOnTheLine * kOnTheLine * squared;
  };
  // Lines that merely cross are also close, for a short way, but not parallel.
  const double turn = cross2(along, to - from);
  const bool parallel = turn * turn <= 1e-3 * (end - start) * (end - start);
  return parallel && is_on_it(shared.from) && is_on_it(shared.to) ? shared : Interval{1, 0};
}

}  // namespace

Buffer<InkPiece> without_repeats(const Drawing& drawing, std::span<const InkPiece> pieces) {
  Buffer<Box> boxes(pieces.size());
  parallel_for(pieces.size(), [&](std::size_t i) { boxes[i] = box_around(pieces[i], kOnTheLine); });
  BoxTree tree;
  tree.build(boxes);

  Buffer<InkPiece> kept;
  Gatherer<InkPiece>().run(pieces.size(), 1024, kept, [&](std::size_t, std::size_t begin, std::size_t end, Buffer<InkPiece>& out) {
    IntervalSet covered;
    for (const InkPiece& piece : pieces.subspan(begin, end - begin)) {
      const double crack = kOnTheLine / std::max<double>(glm::distance(piece.from, piece.to), kOnTheLine);
      covered.clear();
      Probe probe = probe_along(drawing, Vec3(piece.from, 0), Vec3(piece.to, 0));
      probe.far = kAnyDepth;
      tree.for_each(probe, [&](Index i) {
        const Interval shared = shared_with(piece, pieces[i]);
        if (shared.to - shared.from >= crack && stands_in_for(drawing, pieces[i], piece)) covered.add(shared, crack);
      });
      double from = 0;
      for (const Interval& gap : covered.intervals()) {
        if (gap.from - from > crack) out.push_back(piece.part(from, gap.from));
        from = gap.to;
      }
      if (from == 0 || 1 - from > crack) out.push_back(piece.part(from, 1));
    }
  });
  return kept;
}

}  // namespace limn
