#pragma once

#include <filesystem>

#include "geometry/figure.hpp"

namespace limn {

/// A piece of artwork. Its page runs from (0, 0) to `size`, in pixels of the file, with y down.
struct Artwork {
  Figure figure;
  Vec2 size;
};

/// Reads an SVG, PNG or JPEG file.
Artwork read_artwork(const std::filesystem::path& file);

}  // namespace limn
