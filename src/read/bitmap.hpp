#pragma once

#include <string>
#include <string_view>

#include "limn/image.hpp"

namespace limn {

/// What an address such as `data:image/png;base64,iVBO...` holds.
std::string embedded_bytes(std::string_view address);

/// Whether the bytes start as a PNG or JPEG file does.
bool is_bitmap(std::string_view bytes);

/// Throws if its header is damaged, or past the limits.
void check_bitmap(std::string_view bytes);

/// Decodes a PNG or JPEG file, and turns it the way up that its camera noted. Errors do not name the file.
Image decode_bitmap(std::string_view bytes);

}  // namespace limn
