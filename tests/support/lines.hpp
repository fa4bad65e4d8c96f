// Plots and pictures as bare lines, to measure them.
#pragma once

#include <array>
#include <vector>

#include <limn/limn.hpp>

namespace limn::test {

using Line = std::array<Vec2, 2>;
using Lines = std::vector<Line>;

Lines lines_of(const Plot::Pen& pen);
Lines lines_of(const Plot& plot);

/// Each dark pixel, as a line of no length.
Lines ink_in(const Image& image, double pixels_to_the_mm);

Bounds bounds_of(const Lines& lines);
double length_of(const Lines& lines);
double distance_to(const Lines& lines, const Vec2& point);

}  // namespace limn::test
