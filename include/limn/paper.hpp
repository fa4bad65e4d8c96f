// Pictures of a physical size. Lengths here are millimetres.
#pragma once

#include <optional>
#include <string_view>

#include "limn/space.hpp"

namespace limn {

/// A millimetre of ink, as in `stroke("black", 0.35 * kMm)`. A pixel of ink is 1/96 inch on any paper.
inline constexpr double kMm = 96 / 25.4;

/// The millimetres in `um`, `mm`, `cm`, `m`, `in`, `ft`, `pt` or `px`.
double unit_named(std::string_view name);

/// A length such as `0.5in`, in millimetres, which a bare number also is.
double length_named(std::string_view text);

/// `a0` to `a10`, likewise the `b` and `c` series, `letter`, `legal`, `tabloid`, `ansi-a` to `ansi-e`, `arch-a` to
/// `arch-e`, or a size such as `300x200mm`.
Vec2 paper_named(std::string_view name);

/// A ratio such as `5:1` or `1:20`, or one number.
double scale_named(std::string_view text);

enum class Orientation { portrait, landscape };

Orientation orientation_named(std::string_view name);

/// How to put a picture on paper.
struct Layout {
  std::optional<Vec2> paper{};               ///< Default: just large enough at the scale, or A4 without one.
  std::optional<Orientation> orientation{};  ///< Default: as the paper is given. Named ones are upright.
  double margin = 10;
  std::optional<double> scale{};  ///< Length on paper over true length. Default: whatever fills the margins.
  double unit = 1;                ///< The true length of a scene unit.
};

/// A sheet of paper, and where a canvas lies on it. on_paper() works it out.
struct Paper {
  Vec2 size{210, 297};
  double margin = 0;  ///< Nothing is drawn in it.
  Vec2 center{0};     ///< The point of the canvas that is in the middle of the paper.
  double pixel = 1;   ///< The length of a canvas pixel. Ink is not scaled by it.
};

struct Scene;

/// The scene, centred on paper. A scale needs an orthographic camera. If the drawing does not fit at that scale, the
/// Error says which would.
Scene on_paper(Scene scene, const Layout& layout = {});

}  // namespace limn
