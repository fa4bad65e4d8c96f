#pragma once

#include "base/gather.hpp"
#include "visibility/line_sight.hpp"
#include "visibility/survey.hpp"

namespace limn {

/// A part of a segment that shows. Back ends paint these over all faces and circles.
struct InkPiece {
  glm::vec2 from;
  glm::vec2 to;
  Index segment;
  Index pen;
  Rgb color;  ///< The pen's, tinted.

  /// The part between two fractions of its length.
  [[nodiscard]] InkPiece part(double start, double end) const {
    const auto at = [&](double t) { return t >= 1 ? to : from + static_cast<float>(t) * (to - from); };
    return {at(start), at(end), segment, pen, color};
  }
};

/// Cuts every segment into the pieces that show.
class InkFinder {
 public:
  /// The pieces are in the order of their segments, and valid until the next call.
  std::span<const InkPiece> find(const Drawing& drawing, const Occluders& occluders, const Progress& progress);

  /// Frees all but the pieces.
  void trim() {
    InkFinder bare;
    bare.pieces_ = std::move(pieces_);
    *this = std::move(bare);
  }

 private:
  struct alignas(64) Worker {
    LineSight sight;
  };
  std::vector<Worker> workers_;
  MortonOrder order_;
  Survey<InkPiece> survey_;
  Gatherer<InkPiece> gatherer_;
  Buffer<InkPiece> pieces_;
};

/// Where the piece comes closest to a point on the canvas.
double depth_at(const Drawing& drawing, const InkPiece& piece, const Vec2& point);

inline double depth_of(const Drawing& drawing, const InkPiece& piece) {
  return depth_at(drawing, piece, (piece.from + piece.to) / 2.0F);
}

/// Whether `a` is painted over `b` where the two overlap near a point: the nearer is, or else the later.
bool is_over(const Drawing& drawing, const InkPiece& a, const InkPiece& b, const Vec2& point);

/// The same for all their overlap, if their centrelines clearly cross.
std::optional<bool> crosses_over(const Drawing& drawing, const InkPiece& a, const InkPiece& b);

}  // namespace limn
