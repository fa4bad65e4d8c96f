// Solids that a flat figure sweeps out.
#include <set>

#include "base/require.hpp"
#include "geometry/affine.hpp"
#include "shapes/make.hpp"

namespace limn {
namespace {

// Enough that the sides of a small cylinder are no creases.
constexpr int kFewestSides = 16;
constexpr int kMostSides = 1024;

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

using Side = std::array<Vec3, 2>;

// The border of a region's triangles, which its contours need not be if they overlap, and then any open contours.
std::vector<Side> sides_of(const Figure::Region& region, const Elements& flat, double tolerance, bool only_closed) {
  std::set<Ends> border;
  for (const Corners& corners : flat.triangles) {
    for (int i = 0; i < 3; ++i) {
      if (border.erase({corners[(i + 1) % 3], corners[i]}) == 0) border.insert({corners[i], corners[(i + 1) % 3]});
    }
  }
  std::vector<Side> sides;
  sides.reserve(border.size());
  for (const auto [from, to] : border) sides.push_back({flat.points[from], flat.points[to]});
  for (const Curve::Contour& contour : region.outline.contours()) {
    const std::vector<Vec3> line = only_closed && !contour.closed ? flattened(contour, tolerance) : std::vector<Vec3>();
    for (std::size_t i = 1; i < line.size(); ++i) sides.push_back({line[i - 1], line[i]});
  }
  return sides;
}

Vec3 front_of(const Form& form) {
  const Elements flat = faces_of(form.figure(), glm::length(form.bounds().size()) / 100, false);
  Vec3 sum(0);
  for (const auto [a, b, c] : flat.triangles)
    sum += glm::cross(flat.points[b] - flat.points[a], flat.points[c] - flat.points[a]);
  return sum != Vec3(0) ? glm::normalize(sum) : Vec3(0, 0, -1);
}

Elements extrusion(const Figure& figure, const Vec3& half, double tolerance, bool only_closed) {
  Shell shell;
  for (const Figure::Region& region : figure.regions) {
    shell.start_part(region);
    const Elements flat = faces_of({{region}}, tolerance, only_closed);
    shell.add_caps(flat, [&](const Vec3& p) { return p + half; }, [&](const Vec3& p) { return p - half; });
    for (const auto& [a, b] : sides_of(region, flat, tolerance, only_closed))
      shell.add({b + half, a + half, a - half, b - half});
  }
  return std::move(shell).finish();
}

Elements revolution(const Figure& profile, double degrees, double radius, double tolerance) {
  const double needed = std::numbers::pi * std::sqrt(radius / (2 * tolerance));
  const double round = 4 * std::ceil(std::clamp<double>(needed > 0 ? needed : 0, kFewestSides, kMostSides) / 4);
  const int steps = static_cast<int>(std::ceil(round * degrees / 360));
  Shell shell;
  for (const Figure::Region& region : profile.regions) {
    shell.start_part(region);
    const Elements flat = faces_of({{region}}, tolerance, true);
    const std::vector<Side> sides = sides_of(region, flat, tolerance, true);
    // Sweeping from the other end turns the faces over, so that they always look outward.
    double volume = 0;
    for (const auto& [a, b] : sides) volume += (a.x * a.x + a.x * b.x + b.x * b.x) * (b.y - a.y);
    std::vector<Matrix> turns(steps + 1);
    for (int step = 0; step <= steps; ++step)
      turns[volume < 0 ? steps - step : step] = rotation({0, degrees * step / steps, 0});
    // Rounding must not leave a pinhole at the axis.
    const auto turned = [&](int step, const Vec3& p) {
      return turns[step] * Vec3(std::abs(p.x) > 1e-9 * radius ? p.x : 0, p.y, p.z);
    };
    for (const auto& [a, b] : sides) {
      for (int step = 0; step < steps; ++step)
        shell.add({turned(step, b), turned(step, a), turned(step + 1, a), turned(step + 1, b)});
    }
    if (degrees < 360)
      shell.add_caps(
          flat, [&](const Vec3& p) { return turned(0, p); }, [&](const Vec3& p) { return turned(steps, p); });
  }
  return std::move(shell).finish();
}

}  // namespace

Object extruded(const std::shared_ptr<const Form>& flat, double depth) {
  const bool only_closed = flat->kind() == Form::Kind::line;
  for (const Figure::Region& region : flat->figure().regions) color_of(region);
  const Vec3 half = front_of(*flat) * (require_positive("extrude", depth) / 2);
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
