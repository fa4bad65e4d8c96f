#pragma once

#include <memory>
#include <optional>

#include "limn/color.hpp"

namespace limn {

/// Lengths along a line, in canvas pixels. The round ends of each dash reach into the gaps.
struct Dash {
  double on = 0;
  double off = 0;  ///< 0 for an unbroken line.

  bool operator==(const Dash&) const = default;
};

/// Ink: a pen line with round ends, hidden where its centreline is behind something opaque.
struct Stroke {
  Color color{};
  double width = 1;  ///< In canvas pixels, whatever the depth.
  Dash dash{};
  /// Makes it a body and not ink: its width and dashes are in scene units and scale with depth, and it covers and is
  /// covered point by point, as if half its width nearer than its centreline.
  bool solid = false;

  bool operator==(const Stroke&) const = default;
};

enum class Arrow { none, start, end, both };

/// A round dot at every point of a shape.
struct Dots {
  Color color{};
  double diameter = 4;  ///< In scene units.
};

enum class Shading {
  none,   ///< The fill as it is.
  flat,   ///< Each face darkens as it turns from the light.
  toon,   ///< A few shades with smooth borders.
  hatch,  ///< Ink lines, closer and then crossed where there is less light. By default the faces only hide.
};

/// The lines of `Shading::hatch`. Lengths are those of ink.
struct Hatch {
  std::optional<Color> color{};  ///< Default: the stroke's, or black.
  double width = 0.7;
  double spacing = 3.5;  ///< In the deepest shade. The lightest has twice that.
  double angle = 45;     ///< Anticlockwise from level.
};

/// Which edges of a mesh get the stroke. Combine with `|`.
enum class Edges : unsigned {
  none = 0,
  silhouette = 1,    ///< Where the surface turns away from the eye.
  boundary = 2,      ///< Edges without exactly two faces.
  crease = 4,        ///< Where two faces meet at more than the crease angle.
  intersection = 8,  ///< Where the surface cuts through itself or another.
  outline = 15,      ///< All of the above.
  all = 16,          ///< Every edge of every face.
};

constexpr Edges operator|(Edges a, Edges b) { return Edges{static_cast<unsigned>(a) | static_cast<unsigned>(b)}; }
constexpr bool has(Edges set, Edges kind) { return (static_cast<unsigned>(set) & static_cast<unsigned>(kind)) != 0; }

struct Decal;

/// How an object looks. What it leaves unset comes from its group, or else from its shape's defaults.
struct Style {
  std::optional<Color> fill{};
  std::shared_ptr<const Decal> gradient{};  ///< If the fill is one; `fill` is then its middle colour.
  std::optional<Color> back{};
  std::optional<Stroke> stroke{};
  std::optional<Arrow> arrow{};
  std::optional<int> bands{};
  std::optional<Stroke> crease_stroke{};
  std::optional<Stroke> hidden_stroke{};
  std::optional<bool> flush_lines{};
  std::optional<Dots> dots{};
  std::optional<Shading> shading{};
  std::optional<Hatch> hatch{};
  std::optional<Edges> edges{};
  std::optional<double> crease_angle{};
  std::optional<bool> occlude{};
  std::optional<double> fade{};
  double opacity = 1;  ///< Multiplies with the group's.
};

}  // namespace limn
