// Solids that a flat figure sweeps out.
#include <set>

#include "base/require.hpp"
#include "geometry/affine.hpp"
#include "shapes/make.hpp"

namespace limn {
namespace {

// Enough that the sides of a small cylinder are no creases.
constexpr int kFewestSides = 16;

// A solid's faces have one colour each, so a gradient gives its middle one.
std::optional<Color> color_of(const Figure::Region& region) {
  if (!region.decal.texture) return region.color;
  const Ramp* ramp = region.decal.texture->ramp();
  if (ramp == nullptr) fail("only vector art can be made solid, and this has an image in it or effects that need one");
  return color_along(ramp->stops, 0.5);
}

// Points are given afresh for each face, and welded in the end.
class Shell {
 public:
  void start_part(const Figure::Region& region) {
    data_.parts.push_back({.color = color_of(region), .first_face = data_.faces.size()});
  }

  void add(std::initializer_list<Vec3> corners) {
    std::array<Index, 4> face{};
    std::size_t count = 0;
    for (Vec3 last = *std::prev(corners.end()); const Vec3& corner : corners) {
      if (std::exchange(last, corner) == corner) continue;
      face[count++] = data_.points.size();
      data_.points.push_back(corner);
    }
    if (count >= 3) data_.faces.add(std::span(face).first(count));
  }

  // A flat region at each end of the sweep.
  template <class Start, class End>
  void add_caps(const Elements& flat, const Start& start, const End& end) {
    for (const auto [a, b, c] : flat.triangles) {
      add({start(flat.points[a]), start(flat.points[b]), start(flat.points[c])});
      add({end(flat.points[c]), end(flat.points[b]), end(flat.points[a])});
    }
  }

  Elements finish() && { return elements_of(std::move(data_)); }

 private:
  MeshData data_;
};

Vec3 front_of(const Elements& flat) {
  Vec3 sum(0);
  for (const auto [a, b, c] : flat.triangles)
    sum += glm::cross(flat.points[b] - flat.points[a], flat.points[c] - flat.points[a]);
  return sum != Vec3(0) ? glm::normalize(sum) : Vec3(0, 0, -1);
}

Elements extrusion(const Figure& figure, const Vec3& half, double tolerance, bool only_closed) {
  Shell shell;
  const auto add_wall = [&](const Vec3& a, const Vec3& b) { shell.add({b + half, a + half, a - half, b - half}); };
  for (const Figure::Region& region : figure.regions) {
    shell.start_part(region);
    const Elements flat = faces_of({{region}}, tolerance, only_closed);
    shell.add_caps(
        flat, [&](const Vec3& p) { return p + half; }, [&](const Vec3& p) { return p - half; });
    // The walls follow the triangles and not the contours, which may overlap.
    std::set<Ends> border;
    for (const Corners& corners : flat.triangles) {
      for (int i = 0; i < 3; ++i) {
        if (border.erase({corners[(i + 1) % 3], corners[i]}) == 0) border.insert({corners[i], corners[(i + 1) % 3]});
      }
    }
    for (const auto [from, to] : border) add_wall(flat.points[from], flat.points[to]);
    for (const Curve::Contour& contour : region.outline.contours()) {
      const std::vector<Vec3> line =
          only_closed && !contour.closed ? flattened(contour, tolerance) : std::vector<Vec3>();
      for (std::size_t i = 1; i < line.size(); ++i) add_wall(line[i - 1], line[i]);
    }
  }
  return std::move(shell).finish();
}

Elements revolution(const Figure& profile, double degrees, double radius, double tolerance) {
  const double needed = std::numbers::pi * std::sqrt(radius / (2 * tolerance));
  const double round = 4 * std::ceil(std::max<double>(needed > 0 ? needed : 0, kFewestSides) / 4);
  const int steps = static_cast<int>(std::ceil(round * degrees / 360));
  std::vector<Matrix> turns;
  for (int step = 0; step <= steps; ++step) turns.push_back(rotation({0, degrees * step / steps, 0}));
  Shell shell;
  for (const Figure::Region& region : profile.regions) {
    shell.start_part(region);
    for (const Curve::Contour& contour : region.outline.contours()) {
      std::vector<Vec3> line = flattened(contour, tolerance);
      if (contour.closed) line.push_back(line[0]);
      // Rounding must not leave a pinhole at the axis.
      for (Vec3& point : line) point.x = std::abs(point.x) > 1e-9 * radius ? point.x : 0;
      for (std::size_t i = 1; i < line.size(); ++i) {
        for (int step = 0; step < steps; ++step) {
          shell.add({turns[step] * line[i - 1], turns[step] * line[i], turns[step + 1] * line[i],
                     turns[step + 1] * line[i - 1]});
        }
      }
    }
    if (degrees < 360)
      shell.add_caps(faces_of({{region}}, tolerance, true), std::identity(),
                     [&](const Vec3& p) { return turns.back() * p; });
  }
  return std::move(shell).finish();
}

}  // namespace

Object extruded(const std::shared_ptr<const Form>& flat, double depth) {
  const bool only_closed = flat->kind() == Form::Kind::line;
  for (const Figure::Region& region : flat->figure().regions) color_of(region);
  const Vec3 half =
      front_of(flat->faces(glm::length(flat->bounds().size()))) * (require_positive("extrude", depth) / 2);
  const Bounds bounds{flat->bounds().low - glm::abs(half), flat->bounds().high + glm::abs(half)};
  return form_object(Form::Kind::solid, bounds, flat->is_curved(),
                     [=](double tolerance) { return extrusion(flat->figure(), half, tolerance, only_closed); });
}

Object lathed(Figure profile, double degrees, Form::Kind kind) {
  require_between("lathe", require_positive("lathe", degrees), 0, 360);
  for (const Figure::Region& region : profile.regions) color_of(region);
  const Bounds flat = Form(Form::Kind::flat, profile).bounds();
  const Vec3 reach = flat.empty() ? Vec3(0) : glm::max(-flat.low, flat.high);
  const double radius = std::hypot(reach.x, reach.z);
  const Bounds bounds = flat.empty() ? flat : Bounds{{-radius, flat.low.y, -radius}, {radius, flat.high.y, radius}};
  return form_object(kind, bounds, true, [=, figure = std::move(profile)](double tolerance) {
    return revolution(figure, degrees, radius, tolerance);
  });
}

}  // namespace limn
