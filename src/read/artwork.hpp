#pragma once

#include <filesystem>

#include "geometry/figure.hpp"
#include "limn/load.hpp"

namespace limn {

/// A piece of artwork. Its page runs from (0, 0) to `size`, in pixels of the file, with y down.
struct Artwork {
  Figure figure;
  Vec2 size;
};

/// Reads an SVG, PNG or JPEG file.
Artwork read_artwork(const std::filesystem::path& file, const OnFile& on_file = {});

/// What `artwork()` makes of a file, once that is read.
Object artwork_object(Artwork art, std::optional<double> width, std::optional<double> height);

}  // namespace limn
