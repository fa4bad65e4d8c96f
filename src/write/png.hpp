#pragma once

#include <string>

#include "limn/render.hpp"

namespace limn {

std::string encode_png(const Image& image);

}  // namespace limn
