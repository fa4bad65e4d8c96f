// Keeping a paper's margins clear.
#pragma once

#include "limn/page.hpp"
#include "scene/paper_size.hpp"
#include "scene/pixel.hpp"

namespace limn {

/// The page's true size in pixels, which on paper need not be whole.
inline Vec2 extent_of(const Page& page) {
  return page.paper ? page.paper->size * kMm : Vec2(page.size.width, page.size.height);
}

/// Whether anything reaches into the margins. Only then does a file need a clip, which gets in an editor's way.
inline bool overflows(const Page& page) {
  if (!page.paper || page.paper->margin == 0) return false;
  constexpr double kSlack = 0.1;
  const Vec2 middle = extent_of(page) / 2.0;
  const Vec2 room = middle - page.paper->margin * kMm + kSlack;
  const auto is_out = [&](const Vec2& point, double reach) {
    return std::abs(point.x - middle.x) + reach > room.x || std::abs(point.y - middle.y) + reach > room.y;
  };
  for (const Page::Mark& mark : page.marks) {
    if (const auto* ellipse = std::get_if<Page::Ellipse>(&mark.shape)) {
      if (is_out(ellipse->center, std::max(ellipse->radii.x, ellipse->radii.y))) return true;
      continue;
    }
    for (const Page::Polyline& line : std::get<Page::Path>(mark.shape)) {
      for (const Vec2& point : line.points) {
        if (is_out(point, 0)) return true;
      }
    }
  }
  return false;
}

/// Paints the background over the margins, if the scene has any.
inline void clear_margins(const Scene& scene, double time, Image& image) {
  if (!scene.canvas.paper) return;
  const PaperFrame frame(scene.canvas, {image.width, image.height});
  const glm::ivec2 low(glm::max(glm::floor(frame.low), 0.0));
  const glm::ivec2 high(glm::min(glm::ceil(frame.high), Vec2(image.width, image.height)));
  const Pixel blank = pixel_of(stage_at(scene, time).background);
  for (int y = 0; y < image.height; ++y) {
    Pixel* row = &image.pixels[static_cast<std::size_t>(y) * image.width];
    std::fill(row, row + (y < low.y || y >= high.y ? image.width : low.x), blank);
    std::fill(row + high.x, row + image.width, blank);
  }
}

}  // namespace limn
