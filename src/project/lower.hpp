#pragma once

#include "project/drawing.hpp"
#include "project/instance.hpp"
#include "project/lens.hpp"
#include "project/light.hpp"
#include "scene/walk.hpp"

namespace limn {

/// What a Drawing is for. Pens cannot fill, so they get outlines.
enum class Medium { picture, pens };

/// Decides how each shape is drawn. It fills in the Drawing's tables and discs, and lists the rest as instances.
class Lowering {
 public:
  /// `unit_disc` is an ellipse of radius 1, for the discs that a Circle cannot draw.
  Lowering(const Lens& lens, const Lighting& lighting, const Form& unit_disc, Medium medium, Drawing& drawing,
           std::vector<Instance>& instances)
      : lens_(lens),
        lighting_(lighting),
        unit_disc_(unit_disc),
        medium_(medium),
        drawing_(drawing),
        instances_(instances) {}

  void add(const Placed& placed);

 private:
  /// A shape on its way to becoming instances.
  struct Item {
    const Style& style;
    Affine to_view;
    Index source;
    double opacity;
  };

  void add_shape(const Placed& placed, const Style& style);
  void add_disc(Item item, const Disc& disc);
  void add_form(Item item, const Form& form);
  void add_flat(const Item& item, const Form& form, bool has_face);
  void add_mesh(const Item& item, const Geometry& geometry, bool keeps_colors);
  void add_ball(Item item, const Form& form);
  [[nodiscard]] double tolerance_for(const Item& item, const Form& form) const;
  void fade(Item& item, const Vec3& center) const;

  // In lower_paint.cpp.
  void add_faces(Instance& instance, const Item& item, Color plain_fill, Shading plain_shading, bool keeps_colors,
                 Index crossing_pen);
  void add_decals(const Instance& instance, const Item& item, const Form& form);
  void add_ink(Instance& instance, const Item& item, const Color& plain);
  void add_mesh_ink(Instance& instance, const Item& item);
  Index add_pen(const Item& item, const Stroke& stroke);
  static void add_dots(Instance& instance, const Style& style, bool only_at_marks);
  void add_hatching(Instance& instance, const Item& item);
  /// What a pen draws in place of fills and bodies.
  [[nodiscard]] Style for_pens(const Placed& placed) const;
  void add_dot_rims(Instance& instance);

  const Lens& lens_;
  const Lighting& lighting_;
  const Form& unit_disc_;
  Medium medium_;
  Drawing& drawing_;
  std::vector<Instance>& instances_;
};

inline constexpr Color kPlainFill(0xa8, 0xcc, 0xf8);
inline constexpr Color kNoFill(0, 0, 0, 0);

/// Whether the style gives a face any colour, if by default it has this one.
inline bool is_filled(const Style& style, const Color& plain) {
  return style.gradient || style.fill.value_or(plain).shows();
}

inline bool is_hatched(const Style& style) { return style.shading == Shading::hatch; }

}  // namespace limn
