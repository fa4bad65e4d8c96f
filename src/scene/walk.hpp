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
  int copy;            ///< As in Moment.
};

/// Holds the changed copies of animated objects, which a Drawing points into. It reuses their memory.
class Poses {
 public:
  const Object& add(const Object& object, const Moment& moment);
  void clear() {
    used_ = 0;
    elements_ = 0;
  }

 private:
  std::deque<Object> objects_;
  std::size_t used_ = 0;
  std::int64_t elements_ = 0;
};

inline Style inherited(Style style, const Style& group) {
  if (!style.fill) style.gradient = group.gradient;
  const auto inherit = [&](auto... keys) { ((style.*keys = style.*keys ? style.*keys : group.*keys), ...); };
  inherit(&Style::fill, &Style::back, &Style::arrow, &Style::bands, &Style::stroke, &Style::crease_stroke,
          &Style::hidden_stroke, &Style::flush_lines, &Style::dots, &Style::shading, &Style::hatch, &Style::edges,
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

/// How many numbers one copy of an object takes, with its members.
Index numbers_in(const Object& object);

/// Calls visit(placed) for every copy of every object, a group before its members. It clears the poses first. If no
/// object has a Change, it can keep to the numbers from `numbers[0]` up to `numbers[1]`.
template <class Visit>
void walk(const std::deque<Object>& objects, const Moment& start, const Affine& view, Poses& poses, const Visit& visit,
          const Ends& numbers = {0, kNoIndex}) {
  poses.clear();
  Index count = 0;
  const auto place = [&](this const auto& self, const Object& given, const Affine& outer, const Style& outer_style,
                         Index group, Moment moment) -> void {
    if (count >= numbers[1]) return;
    const int copies = given.placement().repeat;
    int copy = 0;
    if (count < numbers[0]) {
      const Index each = numbers_in(given);
      copy = std::min(copies, static_cast<int>((numbers[0] - count) / each));
      count += copy * each;
    }
    if (copy == copies) return;
    if (copies > 1) moment = {moment.time, 0, copies, moment.copy, moment.controls};
    Style style = inherited(given.style(), outer_style);
    for (; copy < copies && count < numbers[1]; ++copy) {
      if (copies > 1) moment.copy = copy;
      const Object& object = given.change() ? poses.add(given, moment) : given;
      if (given.change()) style = inherited(object.style(), outer_style);
      const Affine own = transform_at(object.placement(), 1.0 * copy / copies, moment.time);
      const Placed placed{object, within(outer, own, is_sprite(object)), style, count++, group, moment.copy};
      if (placed.number >= numbers[0]) visit(placed);
      if (const auto* members = std::get_if<Group>(&object.shape())) {
        for (const Object& member : members->objects) self(member, placed.transform, style, placed.number, moment);
      }
    }
  };
  for (const Object& object : objects) place(object, view, Style{}, kNoIndex, start);
}

}  // namespace limn
