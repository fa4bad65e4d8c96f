#include "limn/render.hpp"

#include "project/projector.hpp"
#include "raster/rasteriser.hpp"

namespace limn {

struct Renderer::Stages {
  Projector projector;
  Occluders occluders;
  InkFinder ink;
  Rasteriser rasteriser;
};

Renderer::Renderer() : stages_(std::make_unique<Stages>()) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::render(const Scene& scene, const Shot& shot, Image& image) {
  const Drawing& drawing = stages_->projector.project(scene, shot);
  if (!drawing.segments.empty()) stages_->occluders.build(drawing);
  stages_->rasteriser.draw(drawing, stages_->ink.find(drawing, stages_->occluders), image);
}

Image render(const Scene& scene, const Shot& shot) {
  Image image;
  Renderer().render(scene, shot, image);
  return image;
}

}  // namespace limn
