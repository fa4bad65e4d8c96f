#include "visibility/sight.hpp"

#include <utility>

#include "visibility/intersections.hpp"

namespace limn {

std::span<const InkPiece> Sight::find_ink(Drawing& drawing, const Progress& progress) {
  indexed_ = false;
  if (wants_intersections(drawing))
    add_intersections(drawing, [&]() -> const Occluders& { return occluders(drawing); });
  if (drawing.segments.empty()) return {};
  return finder_.find(drawing, occluders(drawing), progress);
}

const Occluders& Sight::occluders(const Drawing& drawing) {
  if (!std::exchange(indexed_, true)) occluders_.build(drawing);
  return occluders_;
}

}  // namespace limn
