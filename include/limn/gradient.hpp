#pragma once

#include <vector>

#include "limn/color.hpp"
#include "limn/space.hpp"

namespace limn {

/// Colours that run across a flat shape. Points are fractions of its box: (0, 0) top left, (1, 1) bottom right.
struct Gradient {
  struct Stop {
    double at;  ///< From 0 to 1, in rising order.
    Color color;

    bool operator==(const Stop&) const = default;
  };

  std::vector<Stop> stops{};
  bool radial = false;
  Vec2 from{0.5, 0};  ///< Where 0 is; the centre if radial.
  Vec2 to{0.5, 1};    ///< Where 1 is.
};

/// Evenly spaced colours, from top to bottom by default.
Gradient linear_gradient(const std::vector<Color>& colors, const Vec2& from = {0.5, 0}, const Vec2& to = {0.5, 1});

/// Evenly spaced colours, from the centre out.
Gradient radial_gradient(const std::vector<Color>& colors, const Vec2& center = {0.5, 0.5}, double radius = 0.5);

}  // namespace limn
