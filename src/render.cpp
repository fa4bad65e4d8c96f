#include "limn/render.hpp"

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
};

Renderer::Renderer() : stages_(std::make_unique<Stages>()) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::render(const Scene& scene, const Shot& shot, Image& image) {
  Drawing& drawing = stages_->projector.project(scene, shot);
  std::span<const InkPiece> ink = stages_->sight.find_ink(drawing);
  // Repeats matter here only where they would fill each other's gaps, or show through.
  Buffer<InkPiece> dashes;
  if (std::ranges::any_of(drawing.pens, [](const Pen& pen) { return pen.dashed() || pen.draws_hidden; })) {
    ink = dashes = dashed(drawing, without_repeats(drawing, ink), grid_steps(drawing.size));
  }
  stages_->rasteriser.draw(drawing, ink, image);
}

Image render(const Scene& scene, const Shot& shot) {
  Image image;
  Renderer().render(scene, shot, image);
  return image;
}

}  // namespace limn
