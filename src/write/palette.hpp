#pragma once

#include <span>

#include "base/buffer.hpp"
#include "limn/image.hpp"

namespace limn {

/// A picture in at most 255 colours. Index 0 is for pixels that are left out.
struct Paletted {
  std::vector<std::uint8_t> rgb;
  Buffer<std::uint8_t> indices;
};

/// Leaves out the pixels that are less than half opaque, and those that are as in `before`, if that is given.
/// The colours of flat areas stay exact, the largest areas first.
void reduce_colors(const Image& image, const Image* before, Paletted& reduced);

}  // namespace limn
