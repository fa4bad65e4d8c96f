// The Drawing's surfaces, shaders and pens, from an object's style.
#include <glm/matrix.hpp>

#include "base/overloaded.hpp"
#include "geometry/slice.hpp"
#include "project/lower.hpp"

namespace limn {
namespace {

// Angles that are equal but for rounding fall on one side: a twelve-sided prism has no creases at 30 degrees.
constexpr double kCreaseSlack = 0.03;

bool shows(const std::optional<Stroke>& stroke) { return stroke && stroke->color.shows() && stroke->width > 0; }

// Coordinates in a flat shape's plane: the two axes that it lies most along.
struct Chart {
  Chart(const Vec3& point, const Vec3& normal) {
    const Vec3 size = glm::abs(normal);
    const int depth = size.z >= std::max(size.x, size.y) ? 2 : size.y >= size.x ? 1 : 0;
    axes = {depth == 0 ? 2 : 0, depth == 1 ? 2 : 1};
    for (const int i : {0, 1}) {
      to_shape[i][axes[i]] = 1;
      to_shape[i][depth] = -normal[axes[i]] / normal[depth];
    }
    to_shape[2][depth] = glm::dot(point, normal) / normal[depth];
  }

  // From the unit square.
  [[nodiscard]] Matrix box_of(const Bounds& bounds) const {
    return {bounds.size()[axes[0]], 0, 0, 0, bounds.size()[axes[1]], 0, bounds.low[axes[0]], bounds.low[axes[1]], 1};
  }

  std::array<int, 2> axes{};
  Matrix to_shape{0};  // From (u, v, 1).
};

constexpr double kPenWidth = 0.35 * kMm;

// A pale fill has a black outline, which its own colour would not give on white paper.
Stroke outline_in(const Color& color) {
  constexpr float kPale = 215;
  const bool is_pale = glm::dot(channels_of(rgb_of(color)), glm::vec3(0.3, 0.6, 0.1)) > kPale;
  return {is_pale ? Color() : Color(color.red, color.green, color.blue), kPenWidth};
}

bool has_faces(const Shape& shape, const Style& style) {
  const bool is_seen = is_filled(style, kPlainFill) || (style.back && style.back->shows());
  return std::visit(Overloaded{
                        [](const Group&) { return false; },
                        [&](const Disc&) { return is_seen; },
                        [&](const Mesh& mesh) { return is_seen && mesh.triangle_count() > 0; },
                        [&](const std::shared_ptr<const Form>& form) {
                          return form->kind() == Form::Kind::line ? is_filled(style, kNoFill) : is_seen;
                        },
                    },
                    shape);
}

}  // namespace

void Lowering::add_faces(Instance& instance, const Item& item, Color plain_fill, Shading plain_shading,
                         bool keeps_colors, Index crossing_pen) {
  const Style& style = item.style;
  if (crossing_pen != kNoIndex && drawing_.pens[crossing_pen].body != kNoIndex) crossing_pen = kNoIndex;
  const bool has_color = is_filled(style, kPlainFill) || keeps_colors || style.back || is_hatched(style);
  instance.occludes = style.occlude.value_or(is_hatched(style)) && item.opacity > 0;
  if (!has_color && !instance.occludes && crossing_pen == kNoIndex) return;
  instance.shading = has_color ? style.shading.value_or(plain_shading) : Shading::none;
  if (is_hatched(style)) {
    plain_fill = kNoFill;
    add_hatching(instance, item);
  }
  instance.bands = style.bands.value_or(3);
  instance.mirror = glm::determinant(item.to_view.linear) < 0 ? -1 : 1;
  const auto add_surface = [&](Color fill, std::string_view part) {
    drawing_.surfaces.push_back({.source = item.source,
                                 .color = rgb_of(fill),
                                 .opacity = static_cast<float>(fill.alpha * item.opacity),
                                 .pen = crossing_pen,
                                 .part = part});
  };
  instance.surfaces = drawing_.surfaces.size();
  for (const MeshPart& part : instance.geometry->parts) {
    add_surface(keeps_colors && part.color ? *part.color : style.fill.value_or(part.color.value_or(plain_fill)),
                part.name);
  }
  if (!style.back) return;
  instance.back = drawing_.surfaces.size();
  add_surface(*style.back, "");
}

void Lowering::add_decals(const Instance& instance, const Item& item, const Form& form) {
  const Geometry& geometry = *instance.geometry;
  const Style& style = item.style;
  if (geometry.triangles.empty() || instance.surfaces == kNoIndex) return;
  // With `stencil`, the surface keeps its own colour and takes only the texture's alpha.
  const auto lay = [&](const Decal& decal, bool in_box, bool stencil, Surface& surface) {
    const glm::vec3 normal = geometry.normals()[0];
    if (normal == glm::vec3(0)) return;
    const Chart chart(geometry.points[geometry.triangles[0][0]], normal);
    Matrix to_view = item.to_view.linear * chart.to_shape;
    to_view[2] += item.to_view.offset;
    const Matrix from_canvas = glm::inverse(lens_.homography(to_view) *
                                            (in_box ? chart.box_of(form.bounds()) * decal.to_shape : decal.to_shape));
    if (!std::isfinite(stretch(from_canvas))) return;  // It is edge-on.

    const float light = instance.shading != Shading::none && !is_hatched(style)
                            ? lighting_.brightness(normal_matrix(item.to_view.linear) * normal)
                            : 1;
    const Haze& haze = drawing_.haze;
    const float fog = haze.thickness(band_of(lens_.depth_at(item.to_view(form.bounds().center()).z), haze.depths));
    const float gain = light * (1 - fog);
    if (!stencil) surface.opacity = static_cast<float>(item.opacity);
    surface.patchy = !decal.texture->opaque();
    surface.shader = drawing_.shaders.size();
    drawing_.shaders.push_back({decal.texture, from_canvas, stencil ? 0 : gain,
                                haze.color * fog + channels_of(surface.color) * (stencil ? gain : 0)});
  };
  const auto& regions = form.figure().regions;
  for (std::size_t part = 0; part < regions.size(); ++part) {
    const Decal& own = regions[part].decal;
    const bool is_cut_out = own.texture && own.texture->image() != nullptr && !own.texture->opaque();
    Surface& surface = drawing_.surfaces[instance.surfaces + part];
    if (is_cut_out || (own.texture && !style.fill)) {
      lay(own, false, style.fill.has_value(), surface);
    } else if (style.gradient) {
      lay(*style.gradient, true, false, surface);
    }
    if (is_cut_out && regions.size() == 1 && instance.back != kNoIndex)
      lay(own, false, true, drawing_.surfaces[instance.back]);
  }
}

void Lowering::add_ink(Instance& instance, const Item& item, const Color& plain) {
  const Stroke stroke = item.style.stroke.value_or(Stroke{plain});
  instance.hidden_lines = shows(item.style.hidden_stroke);
  instance.arrow = item.style.arrow.value_or(Arrow::none);
  if (shows(stroke) || instance.hidden_lines) instance.pens = add_pen(item, stroke);
}

void Lowering::add_mesh_ink(Instance& instance, const Item& item) {
  const Style& style = item.style;
  const Geometry& geometry = *instance.geometry;
  instance.arrow = style.arrow.value_or(Arrow::none);
  if (!style.stroke && !style.crease_stroke && !style.hidden_stroke) {
    if (geometry.segments.empty()) return;
    instance.pens = drawing_.pens.size();
    if (instance.arrow != Arrow::none) return add_ink(instance, item, Color());
    instance.pen_per_part = true;
    for (const MeshPart& part : geometry.parts) add_pen(item, {part.color.value_or(Color())});
    return;
  }
  // With only a crease or hidden stroke, its edges get only those.
  const Stroke stroke = style.stroke.value_or(Stroke{kNoFill});
  instance.hidden_lines = shows(style.hidden_stroke);
  if (!shows(stroke) && !shows(style.crease_stroke) && !instance.hidden_lines) return;
  instance.edge_pen = add_pen(item, stroke);
  instance.pens = style.stroke ? instance.edge_pen : add_pen(item, {});
  instance.crease_pen = style.crease_stroke ? add_pen(item, *style.crease_stroke) : instance.edge_pen;
  if (geometry.triangles.empty()) return;
  if (std::ranges::any_of(geometry.parts, &MeshPart::fine)) {
    // Hatching and contours are half as wide as the outline, and are not among the hidden lines.
    Stroke fine = shows(style.stroke) ? stroke : style.crease_stroke.value_or(Stroke{});
    fine.width /= 2;
    instance.fine_pen = add_pen(item, fine);
    drawing_.pens[instance.fine_pen].hidden = kNoIndex;
  }
  for (const Index pen : {instance.edge_pen, instance.crease_pen})
    drawing_.pens[pen].flush_lines = style.flush_lines.value_or(true);
  instance.edges = style.edges.value_or(Edges::outline);
  const double crease = std::min(style.crease_angle.value_or(30) + kCreaseSlack, 180.0);
  instance.crease_flatness = static_cast<float>(direction(crease).x);
}

// An object's pens share one pen for hidden lines.
Index Lowering::add_pen(const Item& item, const Stroke& stroke) {
  const auto pen_for = [&](const Stroke& given) {
    const double unit = given.solid ? stretch(item.to_view.linear) : lens_.ink();
    return Pen{item.source, rgb_of(given.color),
               shows(given) ? static_cast<float>(given.color.alpha * item.opacity) : 0,
               static_cast<float>(given.width * unit), Vec2(given.dash.on, given.dash.off) * unit};
  };
  std::vector<Pen>& pens = drawing_.pens;
  Pen pen = pen_for(stroke);
  if (shows(item.style.hidden_stroke)) {
    const bool is_first = pens.empty() || pens.back().source != item.source;
    pen.hidden = is_first ? pens.size() : pens.back().hidden;
    if (is_first) pens.emplace_back(pen_for(*item.style.hidden_stroke)).draws_hidden = true;
  }
  if (!stroke.solid && item.style.arrow.value_or(Arrow::none) != Arrow::none) {
    constexpr double kLeastBarb = 6;
    pen.head = pens.size();
    pens.push_back({.source = pen.source,
                    .color = pen.color,
                    .opacity = pen.opacity,
                    .width = pen.width,
                    .barb = static_cast<float>(kBarb * pen.width + kLeastBarb * lens_.ink())});
  }
  if (stroke.solid) {
    // The round ends would fill so small a gap anyway.
    if (pen.dash[1] < pen.width / 8) pen.dash = {};
    pen.body = drawing_.surfaces.size();
    drawing_.surfaces.push_back({.source = item.source, .color = pen.color, .opacity = pen.opacity, .unites = true});
  }
  pens.push_back(pen);
  return pens.size() - 1;
}

// A mesh's marks get dots even if the style has none.
void Lowering::add_dots(Instance& instance, const Style& style, bool only_at_marks) {
  const Geometry& geometry = *instance.geometry;
  if (!style.dots && geometry.marks.empty()) return;
  const double size = glm::length(geometry.bounds().size());
  Dots dots = style.dots.value_or(
      Dots{style.fill && style.fill->shows() ? *style.fill : Color(), size > 0 ? size / 200 : Dots().diameter});
  dots.diameter *= stretch(instance.to_view.linear);
  dots.color.alpha *= static_cast<float>(style.opacity);
  instance.dots = dots;
  instance.only_marks = only_at_marks || !style.dots;
  if (!style.dots && !(style.fill && style.fill->shows())) instance.own_dot_opacity = style.opacity;
  instance.fade = style.fade;
}

Style Lowering::for_pens(const Placed& placed) const {
  Style style = placed.style;
  const double pixels = stretch(placed.transform.linear) * lens_.pixels_at(placed.transform.offset.z) / lens_.ink();
  for (std::optional<Stroke>* stroke : {&style.stroke, &style.crease_stroke}) {
    if (!*stroke || !(*stroke)->solid || (*stroke)->width == 0) continue;
    const Dash dash{(*stroke)->dash.on * pixels, (*stroke)->dash.off * pixels};
    *stroke = Stroke{(*stroke)->color, kPenWidth, dash.off >= 1 ? dash : Dash{}};
  }
  if (!shows(style.stroke) && has_faces(placed.object.shape(), style)) {
    style.stroke = outline_in(style.fill.value_or(Color()));
    if (style.edges == Edges::none) style.edges.reset();
  }
  return style;
}

void Lowering::add_dot_rims(Instance& instance) {
  if (!instance.dots || !instance.dots->color.shows()) return;
  const Stroke stroke = outline_in(instance.dots->color);
  instance.dot_pen = drawing_.pens.size();
  drawing_.pens.push_back({instance.source, rgb_of(stroke.color), 1, static_cast<float>(stroke.width * lens_.ink())});
}

void Lowering::add_hatching(Instance& instance, const Item& item) {
  const Hatch hatch = item.style.hatch.value_or(Hatch{});
  const Stroke stroke = item.style.stroke.value_or(Stroke{});
  const Color color = hatch.color.value_or(stroke.color.shows() ? stroke.color : Color());
  if (!color.shows() || hatch.width == 0) return;
  // The lines keep their place on an object that moves.
  Vec3 middle = item.to_view(instance.geometry->bounds().center());
  if (lens_.scale_at(middle.z) > 4) middle = Vec3(0);
  instance.hatching = {static_cast<Index>(drawing_.pens.size()), lens_(middle),
                       std::max(hatch.spacing * lens_.ink(), 0.25), hatch.angle};
  drawing_.pens.push_back({item.source, rgb_of(color), static_cast<float>(color.alpha * item.opacity),
                           static_cast<float>(hatch.width * lens_.ink())});
}

}  // namespace limn
