#include "limn/page.hpp"
#include "project/projector.hpp"
#include "vector/fills.hpp"
#include "vector/merge.hpp"
#include "vector/strokes.hpp"
#include "visibility/sight.hpp"

namespace limn {

Page vectorize(const Scene& scene, const Shot& shot, const Progress& progress) {
  if (scene.canvas.paper && shot.size) return vectorize(scene, {shot.time, {}, shot.camera}, progress);
  const std::vector<Pass> passes = passes_of(scene, shot);
  Page page{.background = passes[0].stage.background, .paper = scene.canvas.paper};
  // Some steps run twice, but progress never goes back.
  double reached = 0;
  const auto report = [&](double done) { progress(reached = std::max(reached, done)); };
  Projector projector;
  Sight sight;
  for (const Pass& pass : passes) {
    // The flat layers take no time to speak of.
    const auto stage = [&](double from, double to) -> Progress {
      if (!progress || pass.objects != &scene.objects) return [](double) {};
      report(from);
      return [&report, from, to](double done) { report(from + done * (to - from)); };
    };
    Drawing& drawing = projector.project(scene, pass, shot);
    projector.trim();
    const std::span<const InkPiece> ink = sight.find_ink(drawing, stage(0, 0.25));
    sight.trim();
    Composer composer(drawing, page);
    if (!drawing.only_hides()) {
      merge_facets(drawing);
      const Stacking stacking = stack_fills(drawing, stage(0.25, 0.6));
      add_fills(drawing, stacking, composer, stage(0.6, 0.8));
    }
    add_strokes(drawing, ink, composer, stage(0.8, 1));
  }
  return page;
}

}  // namespace limn
