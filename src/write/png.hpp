#pragma once

#include <string>

#include "limn/render.hpp"

namespace limn {

/// With a resolution, in pixels to the millimetre, the file has a size in print.
std::string encode_png(const Image& image, double resolution = 0);

}  // namespace limn
