#include "visibility/chains.hpp"

#include "base/buckets.hpp"
#include "base/sort_few.hpp"
#include "geometry/grid_point.hpp"

namespace limn {
namespace {

// An end is numbered twice its piece's number, plus one for `to`.
class Chainer {
 public:
  Chainer(std::span<const InkPiece> pieces, double steps)
      : pieces_(pieces), joint_of_(2 * pieces.size()), used_(pieces.size(), 0) {
    constexpr Index kAhead = 32;
    GridNumbering joints(pieces.size());
    for (Index end = 0; end < joint_of_.size(); ++end) {
      if (end + kAhead < joint_of_.size()) joints.expect(on_grid(point_of(end + kAhead), steps));
      joint_of_[end] = joints(on_grid(point_of(end), steps));
    }
    ends_at_ = Buckets<Index>(joints.values().size(), [&](const auto& file) {
      for (Index end = 0; end < joint_of_.size(); ++end) {
        if (!is_dot(end)) file(joint_of_[end], end);
      }
    });
    free_.resize(ends_at_.size());
    unsorted_.resize(ends_at_.size());
    parallel_for(free_.size(),
                 [&](std::size_t joint) { unsorted_[joint] = free_[joint] = drop_repeats(ends_at_[joint]); });
    chains_.pieces.reserve(pieces.size());
  }

  Chains run() && {
    // A piece too short for the grid matters only if it stands alone.
    std::vector<bool> dotted(ends_at_.size());
    for (Index end = 0; end < joint_of_.size(); end += 2) {
      if (!is_dot(end) || !ends_at_[joint_of_[end]].empty() || dotted[joint_of_[end]]) continue;
      dotted[joint_of_[end]] = true;
      chains_.pieces.push_back(pieces_[end / 2]);
      chains_.ends.push_back(chains_.pieces.size());
    }
    // A chain must end wherever an odd number of pieces meet, so starting there makes the fewest. The rest are loops.
    for (Index joint = 0; joint < free_.size(); ++joint) {
      if (free_[joint] % 2 == 1) follow(joint);
    }
    for (Index joint = 0; joint < free_.size(); ++joint) {
      while (free_[joint] > 0) follow(joint);
    }
    return std::move(chains_);
  }

 private:
  [[nodiscard]] const glm::vec2& point_of(Index end) const {
    return end % 2 == 0 ? pieces_[end / 2].from : pieces_[end / 2].to;
  }
  [[nodiscard]] bool is_dot(Index end) const { return joint_of_[end] == joint_of_[end ^ 1]; }

  // Of pieces between the same two joints, keeps the first; its other joint does the same. Returns how many are left.
  std::size_t drop_repeats(std::span<Index> ends) const {
    const auto far_joint = [&](Index end) { return joint_of_[end ^ 1]; };
    sort_few(ends, far_joint);
    return ends.size() - std::ranges::unique(ends, {}, far_joint).size();
  }

  void follow(Index joint) {
    glm::vec2 heading(0);
    while (free_[joint] > 0) {
      const Index end = straightest(joint, heading);
      used_[end / 2] = 1;
      --free_[joint];
      joint = joint_of_[end ^ 1];
      --free_[joint];
      InkPiece& piece = chains_.pieces.emplace_back(pieces_[end / 2]);
      if (end % 2 == 1) std::swap(piece.from, piece.to);
      heading = piece.to - piece.from;
    }
    chains_.ends.push_back(chains_.pieces.size());
  }

  // Looks at only so many, and moves the used ones out of the way, so that the hub of a fan does not take forever.
  Index straightest(Index joint, const glm::vec2& heading) {
    constexpr std::size_t kMostTried = 16;
    const std::span<Index> ends = ends_at_[joint];
    Index best = kNoIndex;
    float best_score = -std::numeric_limits<float>::infinity();
    Index& spare = unsorted_[joint];
    for (std::size_t i = 0; i < std::min<std::size_t>(free_[joint], kMostTried); ++i) {
      while (used_[ends[i] / 2] != 0) std::swap(ends[i], ends[--spare]);
      const glm::vec2 along = point_of(ends[i] ^ 1) - point_of(ends[i]);
      const float ahead = glm::dot(along, heading);
      if (const float score = ahead * std::abs(ahead) / glm::dot(along, along);
          best == kNoIndex || score > best_score) {
        best = ends[i];
        best_score = score;
      }
    }
    return best;
  }

  std::span<const InkPiece> pieces_;
  Buffer<Index> joint_of_;
  Buffer<std::uint8_t> used_;
  Buckets<Index> ends_at_;
  Buffer<Index> free_;      // How many of a joint's ends are unused.
  Buffer<Index> unsorted_;  // Its ends from here on are known to be used.
  Chains chains_;
};

void add_dashes(std::span<const InkPiece> chain, const Vec2& dash, Buffer<InkPiece>& out) {
  const double period = dash[0] + dash[1];
  double start = 0;  // Of the current dash, from the start of the current piece.
  for (const InkPiece& piece : chain) {
    const double length = std::max<double>(glm::distance(piece.from, piece.to), kTouching);
    for (; start <= length; start += period) {
      out.push_back(piece.part(std::max(start, 0.0) / length, (start + dash[0]) / length));
      if (start + dash[0] > length) break;
    }
    start -= length;
  }
}

}  // namespace

Chains chained(std::span<const InkPiece> pieces, double steps) { return Chainer(pieces, steps).run(); }

Buffer<InkPiece> dashed(const Drawing& drawing, std::span<const InkPiece> pieces, double steps,
                        const std::function<bool(Index)>& cuts) {
  Buffer<InkPiece> all = those_where(pieces, [&](const InkPiece& piece) { return !cuts(piece.pen); });
  const Buckets<InkPiece> by_pen(drawing.pens.size(), pieces.size(), [&](std::size_t i, const auto& file) {
    if (cuts(pieces[i].pen)) file(pieces[i].pen, pieces[i]);
  });
  const auto cut = [&](std::size_t, std::size_t begin, std::size_t end, Buffer<InkPiece>& out) {
    for (std::size_t pen = begin; pen < end; ++pen) {
      if (by_pen[pen].empty()) continue;
      const Chains chains = chained(by_pen[pen], steps);
      for (std::size_t i = 0; i < chains.ends.size(); ++i) add_dashes(chains[i], drawing.pens[pen].dash, out);
    }
  };
  Buffer<InkPiece> dashes;
  Gatherer<InkPiece>().run(by_pen.size(), 1 + by_pen.size() / 64, dashes, cut);
  all.append_range(dashes);
  return all;
}

}  // namespace limn
