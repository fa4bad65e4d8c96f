#pragma once

#include "visibility/ink.hpp"

namespace limn {

/// The pieces, less every stretch that another draws just as well: the same line again, or a hidden line under one
/// that shows.
Buffer<InkPiece> without_repeats(const Drawing& drawing, std::span<const InkPiece> pieces);

/// The stretch of a piece that is beside another, and within reach of it.
Interval alongside(const InkPiece& piece, const InkPiece& other, double reach);

/// The range of directions of lines that can stay within reach of half the piece, at an angle whose sine is at most
/// `turn`. It stands for depth in an index, which then keeps the spokes of a fan apart.
inline std::pair<float, float> headings_beside(const InkPiece& piece, float reach, float turn) {
  const glm::vec2 along = magnitudes(piece.to - piece.from) + 1e-9F;
  const float heading = -1 - along.x / (along.x + along.y);
  const float spread = std::min(turn, 4 * reach / std::max(along.x, along.y));
  return {heading - spread, heading + spread};
}

/// The box of a piece's centreline, grown by `reach`, at depth 0.
inline Box box_around(const InkPiece& piece, float reach) {
  return {(piece.from + piece.to) / 2.0F, magnitudes(piece.to - piece.from) / 2.0F + reach, 0, 0};
}

}  // namespace limn
