// None of these holds any text from the scene: a layer is named after its pen.
#pragma once

#include <string>

#include "limn/plot.hpp"

namespace limn {

/// Strokes only, in millimetres, with an Inkscape layer for each pen.
std::string encode_plotter_svg(const Plot& plot);

/// HP-GL as the 7475A knows it, with the origin at the paper's bottom left corner.
std::string encode_hpgl(const Plot& plot);

/// DXF R12, which every CAD and laser program reads. Its origin is that corner too.
std::string encode_dxf(const Plot& plot);

}  // namespace limn
