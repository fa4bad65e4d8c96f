#include "project/lower.hpp"

#include <bit>
#include <glm/matrix.hpp>

#include "base/fail.hpp"
#include "base/overloaded.hpp"
#include "geometry/contours.hpp"
#include "project/light.hpp"

namespace limn {
namespace {

constexpr Color kPlainFill(0xa8, 0xcc, 0xf8);
constexpr Color kNoFill(0, 0, 0, 0);

// Below this, finding a mesh's closed shells costs more than drawing their inner sides.
constexpr std::size_t kFewTriangles = 32;

// Angles that are equal but for rounding fall on one side: a twelve-sided prism has no creases at 30 degrees.
constexpr double kCreaseSlack = 0.03;

const Geometry& rim_for(double radius, Rims& rims) {
  constexpr double kSag = 0.04;  // Pixels between a side and the true circle.
  const double needed = std::clamp(std::numbers::pi * std::sqrt(radius / (2 * kSag)), 8.0, 16'384.0);
  const auto sides = static_cast<int>(std::bit_ceil(static_cast<unsigned>(needed)));
  if (const auto known = rims.find(sides); known != rims.end()) return known->second;
  Elements rim;
  for (int i = 0; i < sides; ++i) {
    rim.points.emplace_back(direction(360.0 * i / sides), 0);
    rim.segments.push_back({static_cast<Index>(i), static_cast<Index>((i + 1) % sides)});
  }
  return rims.try_emplace(sides, std::move(rim)).first->second;
}

bool is_before_near_plane(const Instance& instance, const Lens& lens) {
  for (int corner = 0; corner < 8; ++corner) {
    if (instance.to_view(instance.geometry->bounds().corner(corner)).z < lens.near()) return false;
  }
  return true;
}

}  // namespace

void Lowering::add(const Placed& placed) {
  drawing_.sources.push_back({placed.object.name(), placed.group});
  constexpr double kHugest = 1e30;
  if (!(stretch(placed.transform.linear) < kHugest && glm::length(placed.transform.offset) < kHugest * kHugest)) {
    fail("the scales of nested groups multiply to more than {:g}", kHugest);
  }
  if (placed.style.opacity == 0) return;
  std::visit(Overloaded{
                 [&](const Group&) {},
                 [&](const Disc& disc) { add_disc(placed, disc); },
                 [&](const Polygon& polygon) { add_contours(placed, *polygon.contours, kPlainFill); },
                 [&](const Path& path) { add_contours(placed, *path.contours, kNoFill); },
                 [&](const Mesh& mesh) { add_mesh(placed, mesh.geometry()); },
             },
             placed.object.shape());
}

void Lowering::add_disc(const Placed& placed, const Disc& disc) {
  const Style& style = placed.style;
  const Vec3& center = placed.transform.offset;
  const double radius = disc.diameter / 2 * stretch(placed.transform.linear);
  if (center.z < lens_.near() || radius == 0) return;
  const double pixels = radius * lens_.pixels_at(center.z);
  const double opacity = style.opacity * faded(style.fade, lens_.scale_at(center.z));
  const Color fill = style.fill.value_or(kPlainFill);
  const bool occludes = style.occlude.value_or(false);
  const float light = style.shading == Shading::flat ? brightness({0, 0, 1}) : 1;
  const Circle circle{lens_(center), pixels, rounded_rgb(channels_of(rgb_of(fill)) * light),
                      static_cast<float>(fill.alpha * opacity), placed.number};
  if (!circle.unseen() || (occludes && !fill.shows())) drawing_.circles.push_back(circle);

  if (!style.stroke && (fill.shows() || occludes)) return;
  Instance& rim = instances_.emplace_back(Instance{&rim_for(pixels, rims_), {Matrix(radius), center}, placed.number});
  add_ink(rim, style.stroke.value_or(Stroke{}), opacity);
}

void Lowering::add_contours(const Placed& placed, const Contours& contours, Color plain_fill) {
  const Style& style = placed.style;
  const double opacity = opacity_of(placed, contours.outline());
  const bool has_face = contours.closed() && (style.fill.value_or(plain_fill).shows() || style.occlude.value_or(false));
  if (has_face) {
    Style filled = style;
    filled.fill = style.fill.value_or(plain_fill);
    add_faces(instances_.emplace_back(Instance{&contours.face(), placed.transform, placed.number}), filled, opacity,
              Shading::none);
  }
  if (has_face && !style.stroke && !style.dots) return;
  Instance& outline = instances_.emplace_back(Instance{&contours.outline(), placed.transform, placed.number});
  if (style.stroke || !has_face) add_ink(outline, style.stroke.value_or(Stroke{}), opacity);
  add_dots(outline, style);
}

void Lowering::add_mesh(const Placed& placed, const Geometry& geometry) {
  if (geometry.points.empty()) return;
  const Style& style = placed.style;
  const double opacity = opacity_of(placed, geometry);
  Instance& instance = instances_.emplace_back(Instance{&geometry, placed.transform, placed.number});
  if (!geometry.triangles.empty()) add_faces(instance, style, opacity, Shading::flat);
  if (style.stroke) {
    add_ink(instance, *style.stroke, opacity);
    if (instance.pens != kNoIndex) instance.edges = style.edges.value_or(Edges::outline);
    const double crease = std::min(style.crease_angle.value_or(30) + kCreaseSlack, 180.0);
    instance.crease_flatness = static_cast<float>(direction(crease).x);
  } else if (!geometry.segments.empty()) {
    instance.pens = drawing_.pens.size();
    instance.pen_per_part = true;
    for (const MeshPart& part : geometry.parts) {
      const Color color = part.color.value_or(Color());
      drawing_.pens.push_back({instance.source, rgb_of(color), static_cast<float>(color.alpha * opacity),
                               static_cast<float>(Stroke().width * lens_.enlargement())});
    }
  }
  add_dots(instance, style);
}

double Lowering::opacity_of(const Placed& placed, const Geometry& geometry) const {
  if (!placed.style.fade) return placed.style.opacity;
  return placed.style.opacity *
         faded(placed.style.fade, lens_.scale_at(placed.transform(geometry.bounds().center()).z));
}

void Lowering::add_faces(Instance& instance, const Style& style, double opacity, Shading plain) {
  instance.occludes = style.occlude.value_or(false) && opacity > 0;
  if (style.fill && !style.fill->shows() && !instance.occludes) return;
  instance.surfaces = drawing_.surfaces.size();
  instance.shaded = style.shading.value_or(plain) == Shading::flat && (!style.fill || style.fill->shows());
  bool hides = true;
  for (const MeshPart& part : instance.geometry->parts) {
    const Color fill = style.fill.value_or(part.color.value_or(kPlainFill));
    const Surface surface{instance.source, rgb_of(fill), static_cast<float>(fill.alpha * opacity)};
    hides &= surface.unseen() ? instance.occludes : surface.hides();
    drawing_.surfaces.push_back(surface);
  }
  if (hides && instance.geometry->triangles.size() > kFewTriangles && is_before_near_plane(instance, lens_)) {
    instance.inner_side = static_cast<int>(glm::sign(glm::determinant(instance.to_view.linear)));
  }
}

void Lowering::add_ink(Instance& instance, const Stroke& stroke, double opacity) {
  const Pen pen{instance.source, rgb_of(stroke.color), static_cast<float>(stroke.color.alpha * opacity),
                static_cast<float>(stroke.width * lens_.enlargement())};
  if (pen.opacity == 0 || pen.width == 0) return;
  instance.pens = drawing_.pens.size();
  drawing_.pens.push_back(pen);
}

void Lowering::add_dots(Instance& instance, const Style& style) {
  instance.dots = dots_of(*instance.geometry, style, style.fill && style.fill->shows() ? *style.fill : Color());
  if (!instance.dots) return;
  instance.dots->diameter *= stretch(instance.to_view.linear);
  instance.dots->color.alpha *= static_cast<float>(style.opacity);
  instance.only_marks = !style.dots;
  instance.fade = style.fade;
}

}  // namespace limn
