#pragma once

#include "vector/composer.hpp"
#include "vector/stacking.hpp"

namespace limn {

/// Merges the cells into seamless paths, and puts them and the loose things on the page.
void add_fills(const Drawing& drawing, const Stacking& stacking, Composer& composer, const Progress& progress);

}  // namespace limn
