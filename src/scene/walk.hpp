#pragma once

#include "geometry/form.hpp"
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
  if (!style.fill) style.gradient = group.gradient;
  const auto inherit = [&](auto... keys) { ((style.*keys = style.*keys ? style.*keys : group.*keys), ...); };
  inherit(&Style::fill, &Style::back, &Style::arrow, &Style::bands, &Style::stroke, &Style::crease_stroke,
          &Style::hidden_stroke, &Style::flush_lines, &Style::dots, &Style::shading, &Style::edges,
          &Style::crease_angle, &Style::occlude, &Style::fade);
  style.opacity *= group.opacity;
  return style;
}

inline bool is_sprite(const Object& object) {
  const auto* form = std::get_if<std::shared_ptr<const Form>>(&object.shape());
  return object.placement().sprite.value_or(form != nullptr && (*form)->is_sprite());
}

/// A sprite takes its place and size from outside, but no turn.
inline Affine within(const Affine& outer, const Affine& own, bool sprite) {
  return sprite ? Affine{own.linear * stretch(outer.linear), outer(own.offset)} : outer * own;
}

/// Calls visit(placed) for every copy of every object, a group before its members.
template <class Visit>
void walk(const std::deque<Object>& objects, double time, const Affine& view, const Visit& visit) {
  Index count = 0;
  const auto place = [&](const auto& self, const Object& object, const Affine& outer, const Style& outer_style,
                         Index group) -> void {
    const Style style = inherited(object.style(), outer_style);
    for (int copy = 0; copy < object.placement().repeat; ++copy) {
      const Placed placed{object, within(outer, transform_at(object.placement(), copy, time), is_sprite(object)), style,
                          count++, group};
      visit(placed);
      if (const auto* members = std::get_if<Group>(&object.shape())) {
        for (const Object& member : members->objects) self(self, member, placed.transform, style, placed.number);
      }
    }
  };
  for (const Object& object : objects) place(place, object, view, Style{}, kNoIndex);
}

}  // namespace limn
