// Scenes to test with, and ways to judge their pictures.
#pragma once

#include <gtest/gtest.h>

#include <limn/limn.hpp>

namespace limn::test {

/// 200x200 and orthographic, with scene coordinates equal to pixels.
Scene flat_scene();

using limn::rectangle;
Object rectangle(double left, double top, double right, double bottom, double z = 0);

/// Each side is `cuts` by `cuts` quads, wound outward.
MeshData cube(double half, int cuts = 1);

int difference(const Pixel& a, const Pixel& b);
testing::AssertionResult shows(const Image& image, int x, int y, Color color, int tolerance = 2);
int count_differing(const Image& a, const Image& b, int tolerance = 0);

/// How many pixels' worth of black there is on white.
double darkness(const Image& image);

/// How many pixels are further than the tolerance from every colour that `wanted` has within a pixel.
int count_unlike(const Image& image, const Image& wanted, int tolerance);

}  // namespace limn::test
