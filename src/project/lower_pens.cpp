// What a pen draws in place of shading, fills and bodies.
#include "base/overloaded.hpp"
#include "project/lower.hpp"

namespace limn {
namespace {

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

Style Lowering::for_pens(const Placed& placed) const {
  Style style = placed.style;
  const double pixels = stretch(placed.transform.linear) * lens_.pixels_at(placed.transform.offset.z) / lens_.ink();
  for (std::optional<Stroke>* stroke : {&style.stroke, &style.crease_stroke}) {
    if (!*stroke || !(*stroke)->solid || (*stroke)->width == 0) continue;
    const Dash dash{(*stroke)->dash.on * pixels, (*stroke)->dash.off * pixels};
    *stroke = Stroke{(*stroke)->color, kPenWidth, dash.off >= 1 ? dash : Dash{}};
  }
  const bool has_ink = style.stroke && style.stroke->color.shows() && style.stroke->width > 0;
  if (!has_ink && has_faces(placed.object.shape(), style)) {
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
