#pragma once

#include "visibility/ink.hpp"

namespace limn {

/// What both back ends need to know of a Drawing's lines. It keeps its memory from frame to frame.
class Sight {
 public:
  /// Adds the lines where faces intersect, then returns the ink that shows. It is valid until the next call.
  std::span<const InkPiece> find_ink(Drawing& drawing, const Progress& progress = [](double) {});

  /// The index for the Drawing last given to find_ink(), built when first needed.
  const Occluders& occluders(const Drawing& drawing);

  /// Frees all but the ink.
  void trim();

 private:
  Occluders occluders_;
  bool indexed_ = false;
  InkFinder finder_;
};

/// Ends that round to the same point of a grid with this many steps to the pixel are joined. It gives the longer
/// side of a picture between 10,000 and 100,000 steps, and vector output is written on it.
inline double grid_steps(const Size& size) {
  double steps = 1;
  while (std::max(size.width, size.height) * steps < 10'000) steps *= 10;
  return std::max(steps, 10.0);
}

}  // namespace limn
