#pragma once

#include <optional>

#include "geometry/texture.hpp"
#include "limn/curve.hpp"

namespace limn {

class Form;

/// A flat form that recurs, such as a letter, at some size and place.
struct Stamp {
  std::shared_ptr<const Form> form;
  Vec2 place{0};
  Vec2 scale{1};

  [[nodiscard]] Vec3 operator()(const Vec3& own) const { return {Vec2(own) * scale + place, own.z}; }
};

/// Flat art: what a flat shape, a text or a piece of artwork is made of.
struct Figure {
  /// An area with one paint. With neither colour nor texture, it takes the object's fill.
  struct Region {
    Curve outline;
    bool even_odd = false;  ///< Otherwise it is filled by the non-zero rule.
    std::optional<Color> color{};
    Decal decal{};
    std::vector<Stamp> stamps{};  ///< In place of the outline. They do not overlap.
  };

  std::vector<Region> regions;  ///< Later ones cover earlier ones.
};

/// A contour as a polyline that is within the tolerance of it. A closed one does not repeat its first point.
std::vector<Vec3> flattened(const Curve::Contour& contour, double tolerance);

/// Right to about a thousandth of its size.
Bounds bounds_of(const Curve& curve);

}  // namespace limn
