#pragma once

#include <string_view>

#include "limn/object.hpp"

namespace limn {

/// A line of text whose capitals are one unit high. Its origin is at the left end of its baseline.
struct Lettering {
  Object object;
  double width;
};

/// Capitals in single strokes, as a pen writes them; give the object a stroke. Text with characters that they lack
/// is set in the system's font instead.
Lettering lettering(std::string_view text);

}  // namespace limn
