#pragma once

#include "base/require.hpp"
#include "limn/scene.hpp"

namespace limn {

/// In millimetres each way: the largest canvas, at 96 pixels to the inch.
inline constexpr double kLargestPaper = static_cast<int>(limits::kCanvasSide / kMm);

inline void check(const Paper& paper) {
  for (const double side : {paper.size.x, paper.size.y})
    require_between("a paper's side in mm", side, 1, kLargestPaper);
  if (2 * require_not_negative("the margin", paper.margin) >= std::min(paper.size.x, paper.size.y)) {
    fail("a margin of {:g} mm leaves no room on paper of {:g} x {:g} mm; make it narrower", paper.margin, paper.size.x,
         paper.size.y);
  }
  require_sane("the paper's centre", Vec3(paper.center, 0));
  require_positive("the length of a pixel on paper", paper.pixel);
}

/// The size of a picture that asks for none. Paper has 96 pixels to the inch, rounded up.
inline Size own_size(const Canvas& canvas) {
  if (!canvas.paper) return {canvas.width, canvas.height};
  check(*canvas.paper);
  const glm::ivec2 pixels(glm::ceil(canvas.paper->size * kMm - 1e-6));
  return {pixels.x, pixels.y};
}

/// Where the paper is in a picture of it. At its own size that is exact, and vector output leaves off the spare part
/// of a pixel.
struct PaperFrame {
  Vec2 middle;
  double millimetre;  ///< In pixels.
  Vec2 low;           ///< The corners within the margins.
  Vec2 high;

  PaperFrame(const Canvas& canvas, Size output) {
    const Paper& paper = *canvas.paper;
    const Vec2 extent = output == own_size(canvas) ? paper.size * kMm : Vec2(output.width, output.height);
    middle = extent / 2.0;
    millimetre = std::min(extent.x / paper.size.x, extent.y / paper.size.y);
    high = middle + (paper.size / 2.0 - paper.margin) * millimetre;
    low = extent - high;
  }
};

}  // namespace limn
