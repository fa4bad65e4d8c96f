#include "limn/render.hpp"

#include <utility>

#include "paper/margins.hpp"
#include "project/projector.hpp"
#include "raster/rasteriser.hpp"
#include "visibility/chains.hpp"
#include "visibility/repeats.hpp"
#include "visibility/sight.hpp"

namespace limn {

struct Renderer::Stages {
  Projector projector;
  Sight sight;
  Rasteriser rasteriser;
  Image layer;
  Image picture;
  bool picture_is_as_left = false;  // By the rasteriser.

  void draw(const Scene& scene, const Pass& pass, const Shot& shot, Image& image) {
    const bool is_as_left = std::exchange(picture_is_as_left, false) && &image == &picture;
    Drawing& drawing = projector.project(scene, pass, shot);
    std::span<const InkPiece> ink = sight.find_ink(drawing);
    // Repeats matter here only where they would fill each other's gaps, or show through.
    Buffer<InkPiece> dashes;
    if (std::ranges::any_of(drawing.pens, [](const Pen& pen) { return pen.dashed() || pen.draws_hidden; })) {
      ink = dashes = dashed(drawing, without_repeats(drawing, ink), grid_steps(drawing.size),
                            [&](Index pen) { return drawing.pens[pen].dashed(); });
    }
    rasteriser.draw(drawing, ink, image, is_as_left);
    picture_is_as_left = &image == &picture && !scene.canvas.paper;
  }
};

Renderer::Renderer() : stages_(std::make_unique<Stages>()) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::render(const Scene& scene, const Shot& shot, Image& image) {
  const std::vector<Pass> passes = passes_of(scene, shot);
  stages_->draw(scene, passes[0], shot, image);
  for (const Pass& pass : std::span(passes).subspan(1)) {
    stages_->draw(scene, pass, shot, stages_->layer);
    lay_over(stages_->layer, image);
  }
  clear_margins(scene, shot.time, image);
}

const Image& Renderer::render(const Scene& scene, const Shot& shot) {
  render(scene, shot, stages_->picture);
  return stages_->picture;
}

Image render(const Scene& scene, const Shot& shot) {
  Image image;
  Renderer().render(scene, shot, image);
  return image;
}

}  // namespace limn
