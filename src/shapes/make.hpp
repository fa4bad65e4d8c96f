#pragma once

#include "geometry/form.hpp"
#include "limn/object.hpp"

namespace limn {

template <class... Args>
Object form_object(Args&&... args) {
  return Object(std::make_shared<const Form>(std::forward<Args>(args)...));
}

inline Figure figure_of(Curve outline) {
  Figure figure;
  figure.regions.push_back({std::move(outline), true});
  return figure;
}

/// A figure after a change of scale and place, in its plane.
Figure moved(Figure figure, const Vec2& scale, const Vec2& offset);

/// The solid that a flat form sweeps out along its normal, centred on it.
Object extruded(const std::shared_ptr<const Form>& flat, double depth);

/// The solid or surface that a figure sweeps out about the y axis.
Object lathed(Figure profile, double degrees, Form::Kind kind = Form::Kind::solid);

}  // namespace limn
