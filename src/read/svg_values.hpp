// The attributes of the plain SVG that Cairo writes.
#pragma once

#include <glm/mat3x3.hpp>
#include <pugixml.hpp>
#include <string_view>
#include <vector>

#include "limn/color.hpp"
#include "limn/space.hpp"

namespace limn::svg {

/// Thrown on meeting something that regions cannot say exactly.
struct Inexact {};

/// From the element's style or its attributes. Empty if it has none.
std::string_view property(pugi::xml_node element, const char* name);

/// All the numbers in a text such as "matrix(1,0,0,1,5,5)".
std::vector<double> numbers_in(std::string_view text);

double number(pugi::xml_node element, const char* name, double otherwise = 0);
Vec2 point(pugi::xml_node element, const char* x, const char* y);
glm::dmat3 matrix(pugi::xml_node element, const char* name);
Color color(pugi::xml_node element, const char* name, double opacity);

inline Vec2 moved(const glm::dmat3& transform, const Vec2& place) { return transform * Vec3(place, 1); }

/// Takes the unit square to the parallelogram at `origin`.
inline glm::dmat3 frame(const Vec2& origin, const Vec2& x, const Vec2& y) {
  return {Vec3(x, 0), Vec3(y, 0), Vec3(origin, 1)};
}

}  // namespace limn::svg
