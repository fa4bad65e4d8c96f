#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "limn/render.hpp"

namespace limn {

/// A picture as plain 2D art, with all overlap resolved. Coordinates are pixels, x right and y down.
struct Page {
  struct Polyline {
    std::vector<Vec2> points;
    bool closed = false;
  };
  /// Filled by the non-zero rule. It has at most 30,000 points, because editors refuse more.
  using Path = std::vector<Polyline>;

  struct Ellipse {
    Vec2 center;
    Vec2 radii;
    double degrees = 0;  ///< Of the first radius.
  };

  /// Where a paint's own point (u, v) is on the page: at origin + u x + v y.
  struct Frame {
    Vec2 origin;
    Vec2 x;
    Vec2 y;

    bool operator==(const Frame&) const = default;
  };

  /// A gradient from u = 0 to u = 1, or from the focus to the unit circle.
  struct Ramp {
    std::vector<Gradient::Stop> stops;
    bool radial;
    Vec2 focus;
    Frame frame;

    bool operator==(const Ramp&) const = default;
  };

  /// An image on the unit square.
  struct Picture {
    std::shared_ptr<const Image> image;
    Frame frame;
    float opacity = 1;

    bool operator==(const Picture&) const = default;
  };

  /// A stroke with round joins.
  struct Ink {
    Stroke stroke;
    bool round_ends = true;  ///< Otherwise they are cut off square.

    bool operator==(const Ink&) const = default;
  };

  using Paint = std::variant<Color, Ink, Ramp, Picture>;

  struct Mark {
    std::variant<Path, Ellipse> shape;
    Paint paint;
    std::optional<std::size_t> layer{};  ///< Into `layers`.
  };

  /// A named object, or a named part of a model.
  struct Layer {
    std::string name;
    std::optional<std::size_t> parent;
  };

  Size size{};
  Color background{};
  int decimals = 2;           ///< Points are rounded to this many.
  std::vector<Mark> marks{};  ///< In painting order. One layer's marks need not be adjacent.
  std::vector<Layer> layers{};
  std::optional<Paper> paper{};  ///< If so, there are 96 pixels to the inch and `size` is rounded up.
};

/// Told what fraction of some work is done, on the calling thread. It may throw to stop the work.
using Progress = std::function<void(double)>;

/// Draws the picture that render() draws, as vector art. Paper keeps its size, whatever the shot says.
Page vectorize(const Scene& scene, const Shot& shot = {}, const Progress& progress = {});

}  // namespace limn
