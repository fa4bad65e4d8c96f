#pragma once

#include <map>

#include "project/drawing.hpp"
#include "project/instance.hpp"
#include "project/lens.hpp"
#include "scene/walk.hpp"

namespace limn {

/// Outlines of the unit circle, by their number of sides.
using Rims = std::map<int, Geometry>;

/// Decides how each shape is drawn. It fills in the Drawing's tables and sprites, and lists the rest as instances.
class Lowering {
 public:
  Lowering(const Lens& lens, Drawing& drawing, std::vector<Instance>& instances, Rims& rims)
      : lens_(lens), drawing_(drawing), instances_(instances), rims_(rims) {}

  void add(const Placed& placed);

 private:
  void add_disc(const Placed& placed, const Disc& disc);
  void add_contours(const Placed& placed, const Contours& contours, Color plain_fill);
  void add_mesh(const Placed& placed, const Geometry& geometry);

  [[nodiscard]] double opacity_of(const Placed& placed, const Geometry& geometry) const;
  void add_faces(Instance& instance, const Style& style, double opacity, Shading plain, Index crossing_pen);
  void add_ink(Instance& instance, const Style& style, double opacity);
  void add_mesh_ink(Instance& instance, const Style& style, double opacity);
  Index add_pen(Index source, const Stroke& stroke, const Style& style, double opacity);
  static void add_dots(Instance& instance, const Style& style);

  const Lens& lens_;
  Drawing& drawing_;
  std::vector<Instance>& instances_;
  Rims& rims_;
};

}  // namespace limn
