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

bool shows(const std::optional<Stroke>& stroke) { return stroke && stroke->color.shows() && stroke->width > 0; }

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
  add_ink(rim, style, opacity);
  if (rim.pens != kNoIndex) drawing_.pens[rim.pens].round = true;
}

void Lowering::add_contours(const Placed& placed, const Contours& contours, Color plain_fill) {
  Style style = placed.style;
  style.fill = style.fill.value_or(plain_fill);
  const double opacity = opacity_of(placed, contours.outline());
  const bool has_face = contours.closed() && (style.fill->shows() || style.occlude.value_or(false));
  Instance outline{&contours.outline(), placed.transform, placed.number};
  if (style.stroke || !has_face) add_ink(outline, style, opacity);
  add_dots(outline, style);
  if (outline.pens != kNoIndex || outline.dots) instances_.push_back(outline);
  if (!has_face) return;
  if (outline.pens != kNoIndex) drawing_.pens[outline.pens].flush_lines = style.flush_lines.value_or(true);
  const bool inks_crossings = has(style.edges.value_or(Edges::none), Edges::intersection);
  add_faces(instances_.emplace_back(Instance{&contours.face(), placed.transform, placed.number}), style, opacity,
            Shading::none, inks_crossings ? outline.pens : kNoIndex);
}

void Lowering::add_mesh(const Placed& placed, const Geometry& geometry) {
  if (geometry.points.empty()) return;
  const Style& style = placed.style;
  const double opacity = opacity_of(placed, geometry);
  Instance& instance = instances_.emplace_back(Instance{&geometry, placed.transform, placed.number});
  add_mesh_ink(instance, style, opacity);
  const Index crossing_pen = has(instance.edges, Edges::intersection) ? instance.crease_pen : kNoIndex;
  if (!geometry.triangles.empty()) add_faces(instance, style, opacity, Shading::flat, crossing_pen);
  add_dots(instance, style);
}

double Lowering::opacity_of(const Placed& placed, const Geometry& geometry) const {
  if (!placed.style.fade) return placed.style.opacity;
  return placed.style.opacity *
         faded(placed.style.fade, lens_.scale_at(placed.transform(geometry.bounds().center()).z));
}

void Lowering::add_faces(Instance& instance, const Style& style, double opacity, Shading plain, Index crossing_pen) {
  instance.occludes = style.occlude.value_or(false) && opacity > 0;
  if (style.fill && !style.fill->shows() && !instance.occludes && crossing_pen == kNoIndex) return;
  instance.surfaces = drawing_.surfaces.size();
  instance.shaded = style.shading.value_or(plain) == Shading::flat && (!style.fill || style.fill->shows());
  bool hides = true;
  for (const MeshPart& part : instance.geometry->parts) {
    const Color fill = style.fill.value_or(part.color.value_or(kPlainFill));
    const Surface surface{instance.source, rgb_of(fill), static_cast<float>(fill.alpha * opacity), crossing_pen,
                          part.name};
    hides &= surface.unseen() ? instance.occludes : surface.hides();
    drawing_.surfaces.push_back(surface);
  }
  if (hides && !instance.hidden_lines && instance.geometry->triangles.size() > kFewTriangles &&
      is_before_near_plane(instance, lens_)) {
    instance.inner_side = static_cast<int>(glm::sign(glm::determinant(instance.to_view.linear)));
  }
}

void Lowering::add_ink(Instance& instance, const Style& style, double opacity) {
  const Stroke stroke = style.stroke.value_or(Stroke{});
  instance.hidden_lines = shows(style.hidden_stroke);
  if (shows(stroke) || instance.hidden_lines) instance.pens = add_pen(instance.source, stroke, style, opacity);
}

void Lowering::add_mesh_ink(Instance& instance, const Style& style, double opacity) {
  const Geometry& geometry = *instance.geometry;
  if (!style.stroke && !style.crease_stroke && !style.hidden_stroke) {
    if (geometry.segments.empty()) return;
    instance.pens = drawing_.pens.size();
    instance.pen_per_part = true;
    for (const MeshPart& part : geometry.parts)
      add_pen(instance.source, {part.color.value_or(Color())}, style, opacity);
    return;
  }
  // A mesh with only a crease or hidden stroke gets only those.
  const Stroke stroke = style.stroke.value_or(Stroke{geometry.triangles.empty() ? Color() : kNoFill});
  instance.hidden_lines = shows(style.hidden_stroke);
  if (!shows(stroke) && !shows(style.crease_stroke) && !instance.hidden_lines) return;
  instance.pens = add_pen(instance.source, stroke, style, opacity);
  instance.crease_pen =
      style.crease_stroke ? add_pen(instance.source, *style.crease_stroke, style, opacity) : instance.pens;
  if (geometry.triangles.empty()) return;
  for (const Index pen : {instance.pens, instance.crease_pen})
    drawing_.pens[pen].flush_lines = style.flush_lines.value_or(true);
  instance.edges = style.edges.value_or(Edges::outline);
  const double crease = std::min(style.crease_angle.value_or(30) + kCreaseSlack, 180.0);
  instance.crease_flatness = static_cast<float>(direction(crease).x);
}

// An object's pens share one pen for hidden lines.
Index Lowering::add_pen(Index source, const Stroke& stroke, const Style& style, double opacity) {
  const auto pen_for = [&](const Stroke& given) {
    return Pen{source, rgb_of(given.color), shows(given) ? static_cast<float>(given.color.alpha * opacity) : 0,
               static_cast<float>(given.width * lens_.enlargement()),
               Vec2(given.dash.on, given.dash.off) * lens_.enlargement()};
  };
  std::vector<Pen>& pens = drawing_.pens;
  Pen pen = pen_for(stroke);
  if (shows(style.hidden_stroke)) {
    const bool is_first = pens.empty() || pens.back().source != source;
    pen.hidden = is_first ? pens.size() : pens.back().hidden;
    if (is_first) pens.emplace_back(pen_for(*style.hidden_stroke)).draws_hidden = true;
  }
  pens.push_back(pen);
  return pens.size() - 1;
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
