#include "limn/page.hpp"
#include "project/projector.hpp"
#include "vector/fills.hpp"
#include "vector/strokes.hpp"
#include "visibility/sight.hpp"

namespace limn {

Page vectorize(const Scene& scene, const Shot& shot, const Progress& progress) {
  const auto stage = [&](double from, double to) -> Progress {
    if (progress) progress(from);
    return [&progress, from, to](double done) {
      if (progress) progress(from + done * (to - from));
    };
  };
  Projector projector;
  Drawing& drawing = projector.project(scene, shot);
  Sight sight;
  const std::span<const InkPiece> ink = sight.find_ink(drawing);
  Composer composer(drawing);
  if (!drawing.only_hides()) {
    Stacking stacking = stack_fills(drawing, sight.occluders(drawing), stage(0.1, 0.6));
    add_fills(drawing, std::move(stacking), composer, stage(0.6, 0.9));
  }
  stage(0.9, 1);
  add_strokes(drawing, ink, composer);
  return std::move(composer).finish();
}

}  // namespace limn
