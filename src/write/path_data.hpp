#pragma once

#include <string>

#include "limn/page.hpp"

namespace limn {

/// A path in SVG's notation, as short as it can be: relative moves, and no digit or space that is not needed.
std::string path_data(const Page::Path& path, int decimals);

/// One number, rounded in the same way.
std::string short_number(double value, int decimals);

}  // namespace limn
