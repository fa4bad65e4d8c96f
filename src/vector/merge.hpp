#pragma once

#include "project/drawing.hpp"

namespace limn {

/// Finds the Drawing's facets. Where two discs overlap, that leaves one pair of polygons to compare in place of
/// hundreds of pairs of slivers. Ink is traced against triangles, so that must be done first.
void merge_facets(Drawing& drawing);

}  // namespace limn
