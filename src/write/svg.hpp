#pragma once

#include <string>

#include "limn/page.hpp"

namespace limn {

std::string encode_svg(const Page& page);

}  // namespace limn
