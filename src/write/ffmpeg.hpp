#pragma once

#include "limn/save.hpp"
#include "write/filter.hpp"

namespace limn {

/// The command that turns raw frames into an MP4, a WebM or a WebP. It holds nothing that a user wrote but numbers.
std::vector<std::string> ffmpeg_command(Format format, Size size, double fps, bool see_through);

}  // namespace limn
