#pragma once

#include <string>

#include "limn/page.hpp"

namespace limn {

/// One page, at 96 pixels to the inch as in SVG.
std::string encode_pdf(const Page& page);

}  // namespace limn
