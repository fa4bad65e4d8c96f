#pragma once

#include "limn/plot.hpp"
#include "visibility/ink.hpp"

namespace limn {

/// The ink of all a scene's layers as bare pieces, in pixels: dashes are cut, tints are gone, and no two overlap.
struct PenStrokes {
  Vec2 extent{};
  std::vector<Plot::Pen> pens;  ///< With no lines yet.
  Buffer<InkPiece> pieces;      ///< Their pens are these.
};

PenStrokes pen_strokes(const Scene& scene, const Shot& shot, const Progress& progress);

}  // namespace limn
