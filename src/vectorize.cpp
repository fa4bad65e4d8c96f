#include "limn/page.hpp"
#include "project/projector.hpp"
#include "vector/fills.hpp"
#include "vector/strokes.hpp"
#include "visibility/sight.hpp"

namespace limn {

Page vectorize(const Scene& scene, const Shot& shot, const Progress& progress) {
  const std::vector<Pass> passes = passes_of(scene);
  Page page{.background = scene.canvas.background};
  Projector projector;
  Sight sight;
  for (const Pass& pass : passes) {
    // The flat layers take no time to speak of.
    const auto stage = [&](double from, double to) -> Progress {
      if (!progress || pass.objects != &scene.objects) return [](double) {};
      progress(from);
      return [&progress, from, to](double done) { progress(from + done * (to - from)); };
    };
    Drawing& drawing = projector.project(scene, pass, shot);
    const std::span<const InkPiece> ink = sight.find_ink(drawing);
    Composer composer(drawing, page);
    if (!drawing.only_hides()) {
      const Stacking stacking = stack_fills(drawing, sight.occluders(drawing), stage(0.1, 0.6));
      add_fills(drawing, stacking, composer, stage(0.6, 0.9));
    }
    stage(0.9, 1);
    add_strokes(drawing, ink, composer);
  }
  return page;
}

}  // namespace limn
