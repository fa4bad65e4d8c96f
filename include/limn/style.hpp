#pragma once

#include <optional>

#include "limn/color.hpp"

namespace limn {

/// Ink: a pen line with round ends, hidden where its centreline is behind something opaque.
struct Stroke {
  Color color{};
  double width = 1;  ///< In canvas pixels, whatever the depth.
};

/// A round dot at every point of a shape.
struct Dots {
  Color color{};
  double diameter = 4;  ///< In scene units.
};

enum class Shading {
  none,  ///< The fill as it is.
  flat,  ///< Each face darkens as it turns from the light.
};

/// Which edges of a mesh get the stroke. Combine with `|`.
enum class Edges : unsigned {
  none = 0,
  silhouette = 1,  ///< Where the surface turns away from the eye.
  boundary = 2,    ///< Edges without exactly two faces.
  crease = 4,      ///< Where two faces meet at more than the crease angle.
  outline = 7,     ///< All of the above.
  all = 16,        ///< Every edge of every face.
};

constexpr Edges operator|(Edges a, Edges b) { return Edges{static_cast<unsigned>(a) | static_cast<unsigned>(b)}; }
constexpr bool has(Edges set, Edges kind) { return (static_cast<unsigned>(set) & static_cast<unsigned>(kind)) != 0; }

/// How an object looks. What it leaves unset comes from its group, or else from its shape's defaults.
struct Style {
  std::optional<Color> fill{};
  std::optional<Stroke> stroke{};
  std::optional<Dots> dots{};
  std::optional<Shading> shading{};
  std::optional<Edges> edges{};
  std::optional<double> crease_angle{};
  std::optional<bool> occlude{};
  std::optional<double> fade{};
  double opacity = 1;  ///< Multiplies with the group's.
};

}  // namespace limn
