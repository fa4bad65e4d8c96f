#pragma once

#include "vector/regions.hpp"

namespace limn {

/// Something that is painted whole, over what is behind it and under what is in front: a circle or a sheet.
struct Loose {
  Index item;               ///< The circle, or the first of the faces.
  std::vector<Loop> loops;  ///< None for a circle.
};

/// Faces that are painted as one: a plain ball, a texture, a solid stroke, a label, or translucent faces of one paint
/// that touch.
struct FaceSheet : Loose {
  std::vector<Index> faces{};
  bool abuts = false;  ///< It runs along one of another paint.
};

inline bool is_plain_label(const Surface& surface) {
  return surface.is_label && surface.opacity == 1 && surface.shader == kNoIndex;
}

/// Joins the faces into sheets, and keeps those with a face that shows.
std::vector<FaceSheet> sheets_of(const Drawing& drawing, std::span<const Index> faces,
                                 std::span<const std::uint8_t> shows);

}  // namespace limn
