// What a draughtsman adds round the views. Coordinates are millimetres on the paper.
#pragma once

#include "limn/sheet.hpp"

namespace limn {

inline constexpr Color kInk(0, 0, 0);
inline constexpr double kTitleHeight = 14;

/// The room that a dimension needs beside its view, with its figures.
inline constexpr double kDimensionRoom = 15;

/// A line of text, centred over a point.
Object caption(std::string_view words, const Vec2& foot);

/// The distance along an axis (0 for x) between two points of a view. It is written beyond `edge`, which is the
/// view's limit on the other axis, on the side that the sign of `outward` gives.
Object dimension(std::string_view figures, int axis, const Vec2& from, const Vec2& to, double edge, double outward);

/// The border along the margins, and the title block in its bottom right corner.
Object border(const Paper& paper, const Sheet& sheet, std::string_view scale, std::string_view unit);

}  // namespace limn
