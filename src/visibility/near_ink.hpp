#pragma once

#include <optional>

#include "project/drawing.hpp"

namespace limn {

/// All the items that may cover a segment, and a few more. Most of a dense model is nowhere near its outlines, and
/// need not be indexed. Nothing if the segments are too many for that to pay.
std::optional<Buffer<Index>> items_near_ink(const Drawing& drawing);

}  // namespace limn
