#pragma once

#include "vector/composer.hpp"
#include "visibility/ink.hpp"

namespace limn {

/// Puts the ink on the page as long polylines, with no line drawn twice.
void add_strokes(const Drawing& drawing, std::span<const InkPiece> ink, Composer& composer, const Progress& progress);

}  // namespace limn
