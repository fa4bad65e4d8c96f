#include "visibility/sight.hpp"

#include <utility>

#include "visibility/intersections.hpp"
#include "visibility/near_ink.hpp"

namespace limn {

std::span<const InkPiece> Sight::find_ink(Drawing& drawing, const Progress& progress) {
  indexed_ = false;
  if (wants_intersections(drawing))
    add_intersections(drawing, [&]() -> const Occluders& { return occluders(drawing); });
  if (drawing.segments.empty()) return {};
  const std::optional<Buffer<Index>> near = indexed_ ? std::nullopt : items_near_ink(drawing);
  if (near) occluders_.build(drawing, *near);
  return finder_.find(drawing, near ? occluders_ : occluders(drawing), progress);
}

void Sight::trim() {
  occluders_ = Occluders();
  indexed_ = false;
  finder_.trim();
}

const Occluders& Sight::occluders(const Drawing& drawing) {
  if (!std::exchange(indexed_, true)) occluders_.build(drawing);
  return occluders_;
}

}  // namespace limn
