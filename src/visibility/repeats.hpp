#pragma once

#include "visibility/ink.hpp"

namespace limn {

/// The pieces, less every stretch that another draws just as well: the same line again, or a hidden line under one
/// that shows.
Buffer<InkPiece> without_repeats(const Drawing& drawing, std::span<const InkPiece> pieces);

/// The stretch of a piece that is beside another, and within reach of it.
Interval alongside(const InkPiece& piece, const InkPiece& other, double reach);

/// The box of a piece's centreline, grown by `reach`, at depth 0.
inline Box box_around(const InkPiece& piece, float reach) {
  return {(piece.from + piece.to) / 2.0F, glm::abs(piece.to - piece.from) / 2.0F + reach, 0, 0};
}

}  // namespace limn
