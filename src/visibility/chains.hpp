#pragma once

#include "visibility/ink.hpp"

namespace limn {

/// Pieces end to end: within a chain, each starts where the one before it ends.
struct Chains {
  Buffer<InkPiece> pieces;
  std::vector<Index> ends;

  [[nodiscard]] std::span<const InkPiece> operator[](std::size_t chain) const {
    return {pieces.data() + (chain == 0 ? 0 : ends[chain - 1]), pieces.data() + ends[chain]};
  }
};

/// Joins pieces whose ends meet on a grid with that many steps to the pixel. Where several meet, a chain goes on
/// as straight as it can. Pieces with the same two ends count once.
Chains chained(std::span<const InkPiece> pieces, double steps);

/// The pieces, with those of some pens cut into their dashes. The pattern goes on through changes of tint.
Buffer<InkPiece> dashed(const Drawing& drawing, std::span<const InkPiece> pieces, double steps,
                        const std::function<bool(Index pen)>& cuts);

}  // namespace limn
