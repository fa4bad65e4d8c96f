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

double median_of(std::vector<double> values) {
  if (values.empty()) return 0;
  std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
  return values[values.size() / 2];
}

// Whether the gap between two values of t stays as wide, however often it is halved.
bool jumps(const std::function<Vec3(double)>& point, double from, double to) {
  constexpr int kHalvings = 16;
  const double gap = glm::distance(point(from), point(to));
  for (int i = 0; i < kHalvings; ++i) {
    const double middle = (from + to) / 2;
    (glm::distance(point(from), point(middle)) > glm::distance(point(middle), point(to)) ? to : from) = middle;
  }
  return !(glm::distance(point(from), point(to)) < gap / 2);
}

// Ends that meet but for rounding, as after a whole turn, become equal, and so are welded.
Bounds tidy(std::vector<Vec3>& points) {
  Bounds bounds;
  for (const Vec3& point : points) {
    if (is_sane(point)) bounds.add(point);
  }
  if (bounds.empty()) fail("the formula has no finite value in its range");
  // The typical size, since a pole can make the bounds as large as it likes.
  std::vector<double> sizes;
  for (const Vec3& point : points) {
    if (is_sane(point)) sizes.push_back(glm::length(point));
  }
  const double size = median_of(std::move(sizes));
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
  std::vector<double> gaps;
  for (int i = 0; i < steps; ++i) {
    if (is_sane(points[i]) && is_sane(points[i + 1])) gaps.push_back(glm::distance(points[i], points[i + 1]));
  }
  const double suspect = 4 * median_of(std::move(gaps));
  // Whether each point is joined to the one before it.
  std::vector<bool> joined(steps + 2);
  for (int i = 1; i <= steps; ++i) {
    joined[i] = is_sane(points[i - 1]) && is_sane(points[i]) &&
                (glm::distance(points[i - 1], points[i]) <= suspect ||
                 !jumps(point, along(t, i - 1, steps), along(t, i, steps)));
  }
  const bool closed = steps > 2 && points.front() == points.back() && joined[1] && joined[steps];
  // A Catmull-Rom spline. A handle is no longer than the shorter side allows, so that it cannot overshoot.
  const auto handle_at = [&](int i) {
    const Vec3 before = points[i] - points[joined[i] ? i - 1 : closed && i == 0 ? steps - 1 : i];
    const Vec3 after = points[joined[i + 1] ? i + 1 : closed && i == steps ? 1 : i] - points[i];
    const auto [shorter, longer] = std::minmax({glm::length(before), glm::length(after)});
    return (before + after) * (shorter > 0 ? std::min(1.0 / 6, shorter / (2 * longer)) : 1.0 / 3);
  };
  Curve line;
  for (int i = 0; i <= steps; ++i) {
    if (joined[i]) line.bezier_to(points[i - 1] + handle_at(i - 1), points[i] - handle_at(i), points[i]);
    if (!joined[i] && is_sane(points[i])) line.move_to(points[i]);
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
