// Keeping a paper's margins clear.
#pragma once

#include "limn/page.hpp"

namespace limn {

/// The page's true size in pixels, which on paper need not be whole.
inline Vec2 extent_of(const Page& page) {
  return page.paper ? page.paper->size * kMm : Vec2(page.size.width, page.size.height);
}

/// Whether anything reaches into the margins. Only then does a file need a clip, which gets in an editor's way.
bool overflows(const Page& page);

/// Paints the background over the margins, if the scene has any.
void clear_margins(const Scene& scene, double time, Image& image);

}  // namespace limn
