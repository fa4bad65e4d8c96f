#include "visibility/repeats.hpp"

#include <optional>
#include <utility>

#include "geometry/affine.hpp"

namespace limn {
namespace {

constexpr double kOnTheLine = 0.02;  // Pixels.
constexpr float kParallel = 0.03F;   // The sine of the angle. Lines that merely cross are also close for a short way.

// A solid piece shorter than this many pixels is not searched for. Dense meshes have a million of them, and
// chaining drops those that repeat exactly.
constexpr float kShort = 2;

class Repeats {
 public:
  Repeats(const Drawing& drawing, std::span<const InkPiece> pieces) : drawing_(drawing) {
    const bool any_dashed = std::ranges::any_of(drawing.pens, &Pen::dashed);
    Buffer<Box> boxes;
    std::optional<Rgb> color;
    for (const InkPiece& piece : pieces) {
      if (!drawing.pens[piece.pen].draws_hidden)
        several_colors_ |= std::exchange(color, piece.color).value_or(piece.color) != piece.color;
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
      const Interval shared = alongside(piece, *other, std::numeric_limits<float>::max());
      if (shared.to - shared.from < crack) return;
      const Interval close = alongside(piece, *other, reach);
      if (close.from <= shared.from && close.to >= shared.to && stands_in_for(*other, piece, shared))
        covered.add(shared, crack);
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
  // Whether a makes b needless where they coincide. Ranking them keeps three from standing in for each other. Of two
  // that are alike the longer wins, so that it stays whole. Where depth matters the nearer does, which also lets one
  // dashed curve keep all its pieces and their rhythm.
  [[nodiscard]] bool stands_in_for(const InkPiece& a, const InkPiece& b, Interval of_b) const {
    const Pen& first = drawing_.pens[a.pen];
    const Pen& second = drawing_.pens[b.pen];
    if (first.draws_hidden != second.draws_hidden) return second.draws_hidden;
    if (a.color != b.color || first.dash != second.dash) return false;
    if (a.pen != b.pen && (first.opacity < 1 || second.opacity < 1)) return false;
    const auto rank = [&](const InkPiece& piece, const Pen& pen) {
      const double merit =
          several_colors_ || pen.dashed() ? -depth_of(drawing_, piece) : glm::distance(piece.from, piece.to);
      return std::tuple(pen.width, merit, piece.pen, &piece);
    };
    if (rank(a, first) <= rank(b, second)) return false;
    // Ink of another colour could pass between the two.
    const InkPiece shared = b.part(of_b.from, of_b.to);
    const auto is_behind = [&](const Vec2& point) {
      const double depth = depth_at(drawing_, b, point);
      return depth_at(drawing_, a, point) - depth > first.width * drawing_.depth_of_pixel(depth);
    };
    return !several_colors_ || first.draws_hidden || (!is_behind(shared.from) && !is_behind(shared.to));
  }

  struct Indexed {
    glm::vec2 direction;
    const InkPiece* piece;
  };

  const Drawing& drawing_;
  bool several_colors_ = false;
  Buffer<Indexed> indexed_;
  BoxTree tree_;
};

}  // namespace

Interval alongside(const InkPiece& piece, const InkPiece& other, double reach) {
  const Vec2 along = other.to - other.from;
  const Vec2 from = piece.from - other.from;
  const Vec2 to = piece.to - other.from;
  const double length = glm::length(along);
  const Vec2 ahead(glm::dot(from, along), glm::dot(to, along));
  const Vec2 aside(cross2(along, from), cross2(along, to));
  Interval shared;
  for (const Vec2& room : {ahead, length * length - ahead, reach * length - aside, reach * length + aside})
    shared.keep_positive(room[0], room[1]);
  return shared;
}

Buffer<InkPiece> without_repeats(const Drawing& drawing, std::span<const InkPiece> pieces) {
  const Repeats repeats(drawing, pieces);
  Buffer<InkPiece> kept;
  Gatherer<InkPiece>().run(pieces.size(), 1024, kept,
                           [&](std::size_t, std::size_t begin, std::size_t end, Buffer<InkPiece>& out) {
                             IntervalSet covered;
                             out.reserve(end - begin);
                             for (const InkPiece& piece : pieces.subspan(begin, end - begin))
                               repeats.add_rest(piece, covered, out);
                           });
  return kept;
}

}  // namespace limn
