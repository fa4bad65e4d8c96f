#pragma once

#include <map>

#include "limn/page.hpp"
#include "vector/facet.hpp"

namespace limn {

inline Color color_of(Rgb rgb, float alpha) {
  return {static_cast<std::uint8_t>(rgb), static_cast<std::uint8_t>(rgb >> 8), static_cast<std::uint8_t>(rgb >> 16),
          alpha};
}

/// Whether a gradient that is right at the middle of a rectangle is good enough in all of it. SVG and PDF know
/// nothing of perspective, so a gradient under it is painted in patches.
bool is_even_in(const Shader& shader, const Rect& rect);

/// A gradient is right at the given point.
Page::Paint paint_for(const Drawing& drawing, const Wash& wash, const Vec2& point);

/// Turns washes into a Page's paints, and makes each picture only once.
class Palette {
 public:
  explicit Palette(const Drawing& drawing) : drawing_(drawing) {}

  /// For washes that lie on each other, from the bottom up. Plain ones go into a gradient's colours if there is just
  /// one, because each further coat would show in the smoothed edge of the next.
  std::vector<Page::Paint> paints_for(std::span<const Wash> washes, const Vec2& point);

 private:
  const Drawing& drawing_;
  std::map<Wash, Page::Paint> pictures_;
};

}  // namespace limn
