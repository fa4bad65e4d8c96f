#include "base/require.hpp"
#include "geometry/slice.hpp"
#include "limn/shapes.hpp"
#include "shapes/make.hpp"

namespace limn {
namespace {

constexpr int kMostCurveSteps = 1'000'000;
constexpr int kMostSurfaceSteps = 1000;
constexpr int kBands = 48;

Vec3 upright(const Vec3& point) { return {point.x, -point.z, point.y}; }

double along(const Range& range, int step, int steps) {
  return std::lerp(require_sane("a range", range.from), require_sane("a range", range.to), 1.0 * step / steps);
}

// Ends that meet but for rounding, as after a whole turn, become equal, and so are welded.
Bounds tidy(std::vector<Vec3>& points) {
  Bounds bounds;
  for (const Vec3& point : points) {
    if (is_sane(point)) bounds.add(point);
  }
  if (bounds.empty()) fail("the formula has no finite value in its range");
  const double size = glm::length(bounds.size());
  const double grain = size > 0 ? std::ldexp(1, std::ilogb(size) - 32) : 0;
  for (Vec3& point : points) point = grain > 0 ? glm::round(point / grain) * grain : point;
  return bounds;
}

// A grid of points, of which some may be missing.
class Sheet {
 public:
  Sheet(std::vector<Vec3> points, int steps) : steps_(steps), points_(std::move(points)), bounds_(tidy(points_)) {}

  [[nodiscard]] const Bounds& bounds() const { return bounds_; }

  // With colours, each band of height is a part.
  [[nodiscard]] MeshData mesh(const std::vector<Color>& colors, int strips) const {
    std::vector<double> levels;
    for (int band = 1; band < kBands && colors.size() > 1; ++band)
      levels.push_back(-std::lerp(bounds_.high.y, bounds_.low.y, 1.0 * band / kBands));
    MeshData data;
    std::vector<IndexLists> bands(levels.size() + 1);
    const auto add_to = [&](IndexLists& lists, std::span<const Vec3> corners) {
      for (const Vec3& corner : corners) {
        lists.indices.push_back(data.points.size());
        data.points.push_back(corner);
      }
      lists.ends.push_back(lists.indices.size());
    };
    for_each_triangle([&](const std::array<Vec3, 3>& p) {
      for_each_slice(p, -Vec3(p[0].y, p[1].y, p[2].y), levels,
                     [&](std::size_t band, std::span<const Vec3> piece) { add_to(bands[band], piece); });
    });
    for (int strip = 0; strips > 0 && strip <= strips; ++strip) {
      const int line = strip * steps_ / strips;
      for (int i = 0; i < steps_; ++i) {
        for (const std::array<Vec3, 2>& ends :
             {std::array{at(line, i), at(line, i + 1)}, {at(i, line), at(i + 1, line)}}) {
          if (is_sane(ends[0]) && is_sane(ends[1])) add_to(data.lines, ends);
        }
      }
    }
    // The lines have a part of their own, so that they take no band's colour.
    data.parts.emplace_back();
    for (std::size_t band = 0; band < bands.size(); ++band) {
      data.parts.push_back({"", std::nullopt, data.faces.size(), data.lines.size()});
      if (!colors.empty())
        data.parts.back().color = color_along(linear_gradient(colors).stops, static_cast<double>(band) / (kBands - 1));
      for (std::size_t face = 0; face < bands[band].size(); ++face) data.faces.add(bands[band][face]);
    }
    return data;
  }

 private:
  [[nodiscard]] const Vec3& at(int u, int v) const { return points_[v * (steps_ + 1) + u]; }

  template <class Visit>
  void for_each_triangle(const Visit& visit) const {
    for (int v = 0; v < steps_; ++v) {
      for (int u = 0; u < steps_; ++u) {
        // Folding along the shorter diagonal follows a ridge better.
        std::array quad{at(u, v), at(u + 1, v), at(u + 1, v + 1), at(u, v + 1)};
        if (!(glm::distance(quad[0], quad[2]) <= glm::distance(quad[1], quad[3])) && is_sane(quad[1]) &&
            is_sane(quad[3])) {
          std::ranges::rotate(quad, quad.begin() + 1);
        }
        for (const std::array<Vec3, 3>& corners :
             {std::array{quad[0], quad[1], quad[2]}, {quad[0], quad[2], quad[3]}}) {
          if (std::ranges::all_of(corners, [](const Vec3& p) { return is_sane(p); })) visit(corners);
        }
      }
    }
  }

  int steps_;
  std::vector<Vec3> points_;
  Bounds bounds_;
};

}  // namespace

Object curve(const std::function<Vec3(double)>& point, Range t, int steps) {
  require_between("steps", steps, 1, kMostCurveSteps);
  std::vector<Vec3> points;
  for (int i = 0; i <= steps; ++i) points.push_back(upright(point(along(t, i, steps))));
  tidy(points);
  const bool closed = steps > 2 && points.front() == points.back();
  // A Catmull-Rom spline.
  const auto handle_at = [&](int i) {
    const Vec3& before = points[i > 0 ? i - 1 : closed ? steps - 1 : i];
    const Vec3& after = points[i < steps ? i + 1 : closed ? 1 : i];
    const bool has_both = is_sane(before) && is_sane(after) && before != points[i] && after != points[i];
    return ((is_sane(after) ? after : points[i]) - (is_sane(before) ? before : points[i])) / (has_both ? 6.0 : 3.0);
  };
  Curve line;
  for (int i = 0; i <= steps; ++i) {
    if (!is_sane(points[i])) continue;
    i > 0 && is_sane(points[i - 1])
        ? line.bezier_to(points[i - 1] + handle_at(i - 1), points[i] - handle_at(i), points[i])
        : line.move_to(points[i]);
  }
  if (closed && line.contours().size() == 1) line.close();
  return curved_path(std::move(line));
}

Object surface(const std::function<Vec3(double, double)>& point, Range u, Range v, const SurfaceOptions& options) {
  require_between("steps", options.steps, 1, kMostSurfaceSteps);
  require_between("lines", options.lines, 0, kMostSurfaceSteps);
  // The lines must fall on the grid.
  const int steps =
      options.lines > 0 ? (options.steps + options.lines - 1) / options.lines * options.lines : options.steps;
  std::vector<Vec3> points;
  for (int j = 0; j <= steps; ++j) {
    for (int i = 0; i <= steps; ++i) points.push_back(upright(point(along(u, i, steps), along(v, j, steps))));
  }
  const Sheet sheet(std::move(points), steps);
  return form_object(
      Form::Kind::solid, sheet.bounds(), false,
      [=](double) { return elements_of(sheet.mesh(options.colors, options.lines)); }, true);
}

}  // namespace limn
