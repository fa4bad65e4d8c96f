#pragma once

#include <string_view>

#include "limn/image.hpp"

namespace limn {

/// Decodes a PNG or JPEG file, and turns it the way up that its camera noted. Errors do not name the file.
Image decode_bitmap(std::string_view bytes);

}  // namespace limn
