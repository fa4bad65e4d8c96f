#pragma once

#include "raster/tile.hpp"

namespace limn {

/// Puts the triangles of solid strokes, which end a tile's list, roughly in order from near to far, so that more of
/// them are found hidden and skipped. Those that lie in one plane keep their order, which decides between them.
void put_near_rods_first(Tile& tile, TileMemory& memory);

}  // namespace limn
