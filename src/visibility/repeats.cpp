#include "visibility/repeats.hpp"

#include <optional>
#include <utility>

#include "geometry/affine.hpp"

namespace limn {
namespace {

constexpr double kOnTheLine = 0.02;  // Pixels.
constexpr float kParallel = 0.03F;   // The sine of the angle. Lines that merely cross are also close for a short way.

// A solid piece shorter than this many pixels is not searched for.
constexpr float kShort = 2;

bool is_longer(const InkPiece& piece, float length) {
  const glm::vec2 along = piece.to - piece.from;
  return glm::dot(along, along) > length * length;
}

// Dense meshes have a million short pieces, and chaining drops those that repeat exactly. So where a repeat costs
// only bytes, the more pieces there are, the longer one must be to take part.
float shortest_compared(const Drawing& drawing, std::size_t pieces) {
  const auto shows_repeats = [](const Pen& pen) { return pen.dashed() || pen.draws_hidden || pen.opacity < 1; };
  constexpr std::size_t kFew = 30'000;
  if (pieces < kFew || std::ranges::any_of(drawing.pens, shows_repeats)) return 0;
  return std::sqrt(static_cast<float>(pieces)) / 16;
}

bool has_several_colors(const Drawing& drawing, std::span<const InkPiece> pieces) {
  std::optional<Rgb> color;
  return std::ranges::any_of(pieces, [&](const InkPiece& piece) {
    return !drawing.pens[piece.pen].draws_hidden &&
           std::exchange(color, piece.color).value_or(piece.color) != piece.color;
  });
}

class Repeats {
 public:
  Repeats(const Drawing& drawing, std::span<const InkPiece> pieces, bool several_colors)
      : drawing_(drawing), several_colors_(several_colors) {
    const float shortest = std::ranges::any_of(drawing.pens, &Pen::dashed) ? 0 : kShort;
    for (const InkPiece& piece : pieces) {
      if (is_longer(piece, shortest)) indexed_.push_back(&piece);
    }
    const std::size_t count = indexed_.size();
    Buffer<Box> boxes(count);
    parallel_for(count, [&](std::size_t i) {
      boxes[i] = box_around(*indexed_[i], kOnTheLine);
      std::tie(boxes[i].near, boxes[i].far) = headings_of(*indexed_[i]);
    });
    tree_.build(boxes);
  }

  [[nodiscard]] const BoxTree& tree() const { return tree_; }
  [[nodiscard]] bool empty() const { return indexed_.empty(); }

  template <class Found>
  void find(const Probe& probe, const Found& found) const {
    tree_.find(probe, std::cref(found));
  }

  [[nodiscard]] float turn_of(const InkPiece& piece) const {
    return kParallel * (drawing_.pens[piece.pen].dashed() ? 8.0F : 1.0F);
  }

  [[nodiscard]] std::pair<float, float> headings_of(const InkPiece& piece) const {
    return headings_beside(piece, static_cast<float>(reach_of(piece)), turn_of(piece));
  }

  [[nodiscard]] Outline<3> outline_of(Index item) const {
    const InkPiece& piece = *indexed_[item];
    const auto [first, last] = headings_of(piece);
    return {{Vec3(piece.from, first), Vec3(piece.to, last), Vec3(piece.to, last)}, {}};
  }

  // Dashes that overlap at all fill each other's gaps, as the near and far rims of a hole would.
  [[nodiscard]] double reach_of(const InkPiece& piece) const {
    const Pen& pen = drawing_.pens[piece.pen];
    return pen.dashed() ? std::max<double>(pen.width, kOnTheLine) : kOnTheLine;
  }

  void add_rest(const InkPiece& piece, Neighbours& neighbours, IntervalSet& covered, Buffer<InkPiece>& out) const {
    const double reach = reach_of(piece);
    const glm::vec2 along = piece.to - piece.from;
    const float length = glm::length(along);
    const float turn = turn_of(piece);
    const double crack = kOnTheLine / std::max<double>(length, kOnTheLine);
    covered.clear();
    const auto cover_with = [&](Index i) {
      const InkPiece* other = indexed_[i];
      const glm::vec2 theirs = other->to - other->from;
      if (other == &piece || std::abs(cross2(theirs, along)) > turn * length * glm::length(theirs)) return;
      const Interval shared = alongside(piece, *other, std::numeric_limits<float>::max());
      if (shared.to - shared.from < crack) return;
      const Interval close = alongside(piece, *other, reach);
      if (close.from <= shared.from && close.to >= shared.to && stands_in_for(*other, piece, shared))
        covered.add(shared, crack);
    };
    const Outline<2> line{{Vec3(piece.from, 0), Vec3(piece.to, 0)}, {}};
    const std::pair headings = headings_of(piece);
    const auto make_probe = [&] {
      Probe probe = probe_along(drawing_, line.corners[0], line.corners[1], reach);
      std::tie(probe.near, probe.far) = headings;
      return probe;
    };
    neighbours.find(
        *this, make_probe,
        [&](const Sieve& sieve, Index* room) {
          return sieve.beside(line, static_cast<float>(reach), turn, headings.first, headings.second, room);
        },
        [&](std::span<const Index> found) {
          return std::ranges::none_of(found, [&](Index i) {
            cover_with(i);
            return covered.is_whole();
          });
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

  const Drawing& drawing_;
  bool several_colors_;
  std::vector<const InkPiece*> indexed_;
  BoxTree tree_;
};

Buffer<InkPiece> rest_of(const Drawing& drawing, std::span<const InkPiece> pieces, bool several_colors) {
  const Repeats repeats(drawing, pieces, several_colors);
  if (repeats.empty()) return {pieces.begin(), pieces.end()};
  const auto bounds_of = [&](Index i) {
    const double reach = repeats.reach_of(pieces[i]);
    const auto [first, last] = repeats.headings_of(pieces[i]);
    return Bounds{{Vec2(glm::min(pieces[i].from, pieces[i].to)) - reach, first},
                  {Vec2(glm::max(pieces[i].from, pieces[i].to)) + reach, last}};
  };
  MortonOrder order;
  order.sort(pieces.size(), [&](Index i) { return glm::vec3(pieces[i].from + pieces[i].to, 0); });
  struct alignas(64) Worker {
    IntervalSet covered;
  };
  std::vector<Worker> workers(worker_count());
  Buffer<InkPiece> kept;
  Survey<InkPiece>().run(drawing, repeats, order, bounds_of, kept,
                         [&](std::size_t worker, Neighbours& neighbours, Index i, Buffer<InkPiece>& out) {
                           repeats.add_rest(pieces[i], neighbours, workers[worker].covered, out);
                         });
  return kept;
}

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
  const bool several_colors = has_several_colors(drawing, pieces);
  const float shortest = shortest_compared(drawing, pieces.size());
  if (shortest <= 0) return rest_of(drawing, pieces, several_colors);
  constexpr std::size_t kJob = 8192;
  Buffer<InkPiece> compared;
  Gatherer<InkPiece> longer;
  longer.run(pieces.size(), kJob, compared,
             [&](std::size_t, std::size_t begin, std::size_t end, Buffer<InkPiece>& out) {
               for (const InkPiece& piece : pieces.subspan(begin, end - begin)) {
                 if (is_longer(piece, shortest)) out.push_back(piece);
               }
             });
  const Buffer<InkPiece> rest = rest_of(drawing, compared, several_colors);
  Buffer<InkPiece> kept(pieces.size() - compared.size() + rest.size());
  parallel_chunks(pieces.size(), kJob, [&](std::size_t job, std::size_t begin, std::size_t end) {
    std::ranges::remove_copy_if(pieces.subspan(begin, end - begin), kept.data() + begin - longer.start_of(job),
                                [&](const InkPiece& piece) { return is_longer(piece, shortest); });
  });
  std::ranges::copy(rest, kept.end() - std::ssize(rest));
  return kept;
}

}  // namespace limn
