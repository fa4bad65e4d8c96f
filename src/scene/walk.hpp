#pragma once

#include "geometry/geometry.hpp"
#include "limn/scene.hpp"
#include "scene/motion.hpp"

namespace limn {

/// One copy of an object at one time.
struct Placed {
  const Object& object;
  Affine transform;    ///< From the object's space.
  const Style& style;  ///< With what it inherits.
  Index number;        ///< Its place in the scene's order.
  Index group;         ///< The number of the group that holds it, or kNoIndex.
};

inline Style inherited(Style style, const Style& group) {
  const auto inherit = [&](auto... keys) { ((style.*keys = style.*keys ? style.*keys : group.*keys), ...); };
  inherit(&Style::fill, &Style::stroke, &Style::crease_stroke, &Style::hidden_stroke, &Style::flush_lines, &Style::dots,
          &Style::shading, &Style::edges, &Style::crease_angle, &Style::occlude, &Style::fade);
  style.opacity *= group.opacity;
  return style;
}

/// Calls visit(placed) for every copy of every object, a group before its members.
template <class Visit>
void walk(const Scene& scene, double time, const Affine& view, const Visit& visit) {
  Index count = 0;
  const auto place = [&](const auto& self, const Object& object, const Affine& outer, const Style& outer_style,
                         Index group) -> void {
    const Style style = inherited(object.style(), outer_style);
    for (int copy = 0; copy < object.placement().repeat; ++copy) {
      const Placed placed{object, outer * transform_at(object.placement(), copy, time), style, count++, group};
      visit(placed);
      if (const auto* members = std::get_if<Group>(&object.shape())) {
        for (const Object& member : members->objects) self(self, member, placed.transform, style, placed.number);
      }
    }
  };
  for (const Object& object : scene.objects) place(place, object, view, Style{}, kNoIndex);
}

}  // namespace limn
