#include "project/lower.hpp"

#include <glm/matrix.hpp>

#include "base/fail.hpp"
#include "base/overloaded.hpp"
#include "geometry/slice.hpp"

namespace limn {
namespace {

// Pixels between a true curve and the sides that stand in for it, at most.
constexpr double kFlatSag = 0.04;
constexpr double kSolidSag = 0.12;

bool keeps_shapes(const Matrix& m) {
  const Matrix squared = glm::transpose(m) * m;
  const double scale = squared[0][0];
  return scale > 0 && stretch(squared - Matrix(scale)) < 1e-9 * scale;
}

// A rotation that takes the y axis to a direction of length 1.
Matrix with_pole(const Vec3& pole) {
  const Vec3 side = glm::normalize(glm::cross(pole, std::abs(pole.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
  return {side, pole, glm::cross(side, pole)};
}

}  // namespace

void Lowering::add(const Placed& placed) {
  drawing_.sources.push_back({placed.object.name(), placed.group});
  constexpr double kHugest = 1e30;
  if (!(stretch(placed.transform.linear) < kHugest && glm::length(placed.transform.offset) < kHugest * kHugest)) {
    fail("the scales of nested groups multiply to more than {:g}", kHugest);
  }
  if (placed.style.opacity == 0) return;
  if (medium_ == Medium::picture) return add_shape(placed, placed.style);
  const std::size_t first = instances_.size();
  add_shape(placed, for_pens(placed));
  for (Instance& instance : std::span(instances_).subspan(first)) add_dot_rims(instance);
}

void Lowering::add_shape(const Placed& placed, const Style& style) {
  Item item{style, placed.transform, placed.number, style.opacity};
  std::visit(Overloaded{
                 [&](const Group&) {},
                 [&](const Disc& disc) { add_disc(item, disc); },
                 [&](const std::shared_ptr<const Form>& form) { add_form(item, *form); },
                 [&](const Mesh& mesh) {
                   if (mesh.bounds().empty()) return;
                   fade(item, mesh.bounds().center());
                   add_mesh(item, mesh.geometry(), false);
                 },
             },
             placed.object.shape());
}

void Lowering::fade(Item& item, const Vec3& center) const {
  if (item.style.fade) item.opacity *= faded(item.style.fade, lens_.scale_at(item.to_view(center).z));
}

double Lowering::tolerance_for(const Item& item, const Form& form) const {
  if (!form.is_curved()) return 0;
  const double scale = stretch(item.to_view.linear);
  const Vec3 depths = glm::abs(glm::transpose(item.to_view.linear)[2]);
  const double nearest = item.to_view(form.bounds().center()).z - glm::dot(depths, form.bounds().size()) / 2;
  // What passes the eye is mostly off the canvas, where it does not need the detail.
  constexpr double kMostScale = 8;
  const double pixels =
      std::min(lens_.pixels_at(nearest), kMostScale * lens_.pixels_at(item.to_view(form.bounds().center()).z));
  return (form.is_flat() ? kFlatSag : kSolidSag) / (scale * pixels);
}

void Lowering::add_disc(Item item, const Disc& disc) {
  const Style& style = item.style;
  const Vec3 center = item.to_view.offset;
  const double radius = disc.diameter / 2 * stretch(item.to_view.linear);
  if (center.z < lens_.near() || radius == 0) return;
  fade(item, Vec3(0));
  const bool is_polygon = style.gradient || is_hatched(style);
  const bool has_face = is_polygon || is_filled(style, kPlainFill) || style.occlude.value_or(false);
  if (is_polygon || style.stroke || style.hidden_stroke || !has_face) {
    // The unit disc is scaled to size, and a solid stroke must not be.
    Style rim = style;
    rim.dots.reset();
    if (rim.stroke && rim.stroke->solid) {
      rim.stroke = Stroke{rim.stroke->color,
                          2 * rim.stroke->width / disc.diameter,
                          {2 * rim.stroke->dash.on / disc.diameter, 2 * rim.stroke->dash.off / disc.diameter},
                          true};
    }
    if (!style.stroke && has_face) rim.stroke = Stroke{kNoFill};
    const std::size_t pens = drawing_.pens.size();
    add_flat({rim, {Matrix(radius), center}, item.source, item.opacity}, unit_disc_, is_polygon);
    if (drawing_.pens.size() > pens && !is_hatched(style)) drawing_.pens.back().round = true;
  }
  if (is_polygon || !has_face) return;
  const Color fill = style.fill.value_or(kPlainFill);
  const float light = style.shading.value_or(Shading::none) != Shading::none ? lighting_.brightness({0, 0, 1}) : 1;
  const Vec3 place = lens_(center);
  const Rgb color =
      drawing_.haze.over(rounded_rgb(channels_of(rgb_of(fill)) * light), band_of(place.z, drawing_.haze.depths));
  const Circle circle{place,       radius * lens_.pixels_at(center.z),
                      color,       static_cast<float>(fill.alpha * item.opacity),
                      item.source, kNoIndex};
  if (!circle.unseen() || !fill.shows()) drawing_.circles.push_back(circle);
}

void Lowering::add_form(Item item, const Form& form) {
  if (form.bounds().empty()) return;
  fade(item, form.bounds().center());
  if (form.kind() == Form::Kind::ball && keeps_shapes(item.to_view.linear)) return add_ball(item, form);
  if (!form.is_flat()) return add_mesh(item, form.faces(tolerance_for(item, form)), form.keeps_colors());
  const Style& style = item.style;
  const bool is_line = form.kind() == Form::Kind::line;
  const bool can_have_face =
      !is_line || std::ranges::any_of(form.figure().regions[0].outline.contours(), &Curve::Contour::closed);
  const bool has_back = style.back && style.back->shows();
  add_flat(item, form,
           can_have_face && (is_filled(style, is_line ? kNoFill : kPlainFill) || has_back || is_hatched(style) ||
                             style.occlude.value_or(false)));
}

void Lowering::add_flat(const Item& item, const Form& form, bool has_face) {
  const Style& style = item.style;
  const double tolerance = tolerance_for(item, form);
  Index pen = kNoIndex;
  if (style.stroke || style.hidden_stroke || style.dots || !has_face) {
    Instance& outline = instances_.emplace_back(Instance{&form.outline(tolerance), item.to_view, item.source});
    add_ink(outline, item, has_face ? kNoFill : Color());
    if (style.dots) add_dots(outline, style, true);
    pen = outline.pens;
  }
  if (!has_face) return;
  if (pen != kNoIndex) drawing_.pens[pen].flush_lines = style.flush_lines.value_or(true);
  const Color plain = form.kind() == Form::Kind::line    ? kNoFill
                      : form.kind() == Form::Kind::label ? Color()
                                                         : kPlainFill;
  Instance& face = instances_.emplace_back(Instance{&form.faces(tolerance), item.to_view, item.source});
  add_faces(face, item, plain, Shading::none, false,
            has(style.edges.value_or(Edges::none), Edges::intersection) ? pen : kNoIndex);
  add_decals(face, item, form);
  if (face.surfaces == kNoIndex) return;
  for (Surface& surface : std::span(drawing_.surfaces).subspan(face.surfaces, face.geometry->parts.size()))
    surface.is_figure = true;
  drawing_.surfaces[face.surfaces].is_label =
      form.kind() == Form::Kind::label && drawing_.haze.depths.empty() && face.shading != Shading::toon;
}

void Lowering::add_mesh(const Item& item, const Geometry& geometry, bool keeps_colors) {
  Instance& instance = instances_.emplace_back(Instance{&geometry, item.to_view, item.source});
  add_mesh_ink(instance, item);
  const Index crossing_pen = has(instance.edges, Edges::intersection) ? instance.crease_pen : kNoIndex;
  if (!geometry.triangles.empty()) add_faces(instance, item, kPlainFill, Shading::flat, keeps_colors, crossing_pen);
  add_dots(instance, item.style, false);

  constexpr std::size_t kFewestClosed = 4;
  if (instance.surfaces == kNoIndex || instance.hidden_lines || geometry.triangles.size() < kFewestClosed) return;
  if (glm::determinant(item.to_view.linear) == 0 || (item.style.stroke && item.style.stroke->solid)) return;
  for (int corner = 0; corner < 8; ++corner) {
    if (item.to_view(geometry.bounds().corner(corner)).z < lens_.near()) return;
  }
  instance.culls = std::ranges::all_of(
      std::span(drawing_.surfaces).subspan(instance.surfaces),
      [&](const Surface& surface) { return surface.unseen() ? instance.occludes : surface.hides(); });
}

void Lowering::add_ball(Item item, const Form& form) {
  const Style& style = item.style;
  const double scale = stretch(item.to_view.linear);
  // With its pole toward the light, each ring of its faces has one shade, and they merge into a few round bands.
  if (!style.dots && !has(style.edges.value_or(Edges::none), Edges::all))
    item.to_view.linear = with_pole(lighting_.direction) * scale;
  add_mesh(item, form.faces(tolerance_for(item, form)), false);

  const Instance& ball = instances_.back();
  if (!ball.culls || ball.shading != Shading::none || drawing_.surfaces[ball.surfaces].unseen()) return;
  Surface& surface = drawing_.surfaces[ball.surfaces];
  surface.color =
      drawing_.haze.over(surface.color, band_of(lens_.depth_at(item.to_view.offset.z), drawing_.haze.depths));
  surface.ellipse = drawing_.ellipses.size();
  drawing_.ellipses.push_back(lens_.outline_of_ball(item.to_view.offset, form.bounds().high.y * scale));
}

}  // namespace limn
