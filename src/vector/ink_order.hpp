#pragma once

#include "visibility/ink.hpp"

namespace limn {

/// Reorders the pieces for painting: each pen and colour together as far as possible, and where two colours cross,
/// the upper one later. Cuts pieces that weave over and under each other.
void order_ink(const Drawing& drawing, Buffer<InkPiece>& pieces, const Progress& progress);

}  // namespace limn
