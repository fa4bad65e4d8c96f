#pragma once

#include "project/drawing.hpp"

namespace limn {

/// Adds segments round the circles that have a pen for their rim. Most dots of a dense cloud are buried under others;
/// those are removed first, since each would become a dozen segments to trace.
void add_dot_rims(Drawing& drawing);

}  // namespace limn
