#pragma once

#include "write/svg_paints.hpp"

namespace limn {

/// The text of each mark. A group that marks share opens in the first one's and closes in the last one's.
std::vector<std::string> svg_marks(const Page& page, const SvgPaints& paints);

}  // namespace limn
