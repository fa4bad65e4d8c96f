// Everything that a scene can hold. Each shape is centred on its own origin, unless it is given by points.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <string_view>

#include "limn/curve.hpp"
#include "limn/font.hpp"
#include "limn/object.hpp"

namespace limn {

/// Objects that move together and share a style.
Object group(std::vector<Object> objects);

// ---- Lines

Object path(const std::vector<Vec3>& points);

/// A line that returns to its start. It has a face if it is given a fill.
Object closed_path(const std::vector<Vec3>& points);

/// If it is given a fill, its closed contours have a face by the even-odd rule.
Object curved_path(Curve curve);

/// A part of an ellipse, from one angle to another. 0 is along x, and 90 along y.
Object arc(const Vec2& size, double from, double to);

/// Lines in the plane y = 0, `step` apart.
Object grid(const Vec2& size, double step);

// ---- Flat shapes, in the plane z = 0. Each can be extruded or turned on a lathe: see Object.

/// It may be in any plane, be concave, and cross itself.
Object polygon(const std::vector<Vec3>& points, const std::vector<std::vector<Vec3>>& holes = {});
Object rectangle(const Vec2& size, double corner_radius = 0);
Object ellipse(const Vec2& size);
/// With a corner at the top.
Object regular_polygon(int sides, double diameter);
Object star(int tips, double diameter, double inner_diameter);

// ---- Sprites, which face the eye unless sprite(false) lays them flat

/// Always a sprite. For a flat one, use an ellipse.
Object disc(double diameter);

/// `size` is the font's em. The origin is at the text's middle height, and at its left, centre or right.
Object text(std::string_view utf8, double size, const Font& font = Font(), Align align = Align::center);

/// An SVG, PNG or JPEG file. With a width or a height it keeps its proportions; with neither, its own size.
Object artwork(const std::filesystem::path& file, std::optional<double> width = {}, std::optional<double> height = {});

// ---- Solids. The round ones stand upright, about the y axis.

/// A side with no colour here takes the fill.
struct BoxColors {
  std::optional<Color> front{}, back{}, left{}, right{}, top{}, bottom{};
};
Object box(const Vec3& size, const BoxColors& colors = {});
Object sphere(double diameter);
/// A dome, with the middle of its base at the origin.
Object hemisphere(double diameter);
Object cylinder(double diameter, double height);
Object cone(double diameter, double height);
/// `diameter` is of the ring's centreline, and `thickness` is the tube's.
Object torus(double diameter, double thickness);

/// Faces and lines between numbered points: `mesh({.points = {...}, .faces = {{0, 1, 2}}})`.
Object mesh(MeshData data);
Object mesh(Mesh shared);

// ---- Plots. As in mathematics z is up, so a plotted (x, y, z) is at (x, -z, y). Points that are not finite are gaps.

struct Range {
  double from = 0;
  double to = 1;
};

inline constexpr int kCurveSteps = 400;

/// A smooth line through `steps` + 1 points.
Object curve(const std::function<Vec3(double t)>& point, Range t, int steps = kCurveSteps);

struct SurfaceOptions {
  int steps = 60;               ///< Each way.
  std::vector<Color> colors{};  ///< From the lowest point to the highest, in place of the fill.
  int lines = 0;                ///< Lines divide it into this many strips each way.
};
Object surface(const std::function<Vec3(double u, double v)>& point, Range u, Range v,
               const SurfaceOptions& options = {});

/// Three arrows from the origin. An empty label is left out. Labels are by default an eighteenth of the longest.
Object axes(const Vec3& lengths, const std::array<std::string, 3>& labels = {"x", "y", "z"},
            std::optional<double> label_size = {});

}  // namespace limn
