#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "limn/animate.hpp"
#include "limn/gradient.hpp"
#include "limn/mesh.hpp"
#include "limn/space.hpp"
#include "limn/style.hpp"

namespace limn {

/// Circles the object's position. The object itself does not turn.
struct Orbit {
  Axis axis = Axis::y;
  double radius = 0;
  double speed = 0;  ///< Degrees a second.
  double phase = 0;  ///< Degrees at time 0.
};

/// One coordinate starts at the object's position, heads for `to` and reflects at both ends.
struct Bounce {
  Axis axis = Axis::z;
  double from = 0;
  double to = 0;
  double speed = 0;  ///< Units a second.
};

/// Where an object is and how it moves: parent point = position + Rz Ry Rx (scale * point).
struct Placement {
  Vec3 position{0};
  Vec3 rotate{0};
  Vec3 scale{1};
  Vec3 spin{0};
  std::optional<Orbit> orbit{};
  std::optional<Bounce> bounce{};
  int repeat = 1;
  std::optional<bool> sprite{};
};

class Object;
class Form;

struct Group {
  std::vector<Object> objects;
};
struct Disc {
  double diameter = 0;
};
/// Form is the engine's own, and stands for every other shape.
using Shape = std::variant<Group, Disc, Mesh, std::shared_ptr<const Form>>;

/// A shape with its place, motion and style. Each setter is named after its key in scene files, returns the
/// object so that calls chain, and throws Error for a value that makes no sense.
class Object {
 public:
  explicit Object(Shape shape) : shape_(std::move(shape)) {}

  /// Vector output gives each named object a layer.
  Object& name(std::string name);

  Object& at(const Vec3& position);
  Object& rotate(const Vec3& degrees);
  Object& scale(double factor);
  Object& scale(const Vec3& factors);

  /// Degrees a second, added to the rotation.
  Object& spin(const Vec3& speeds);
  Object& orbit(const Orbit& orbit);
  Object& bounce(const Bounce& bounce);
  /// That many copies, evenly spaced along the orbit.
  Object& repeat(int copies);

  /// Calls change(object, moment) on a fresh copy of the object, for each frame and each `repeat`. It may use any
  /// setter but `repeat`, or assign another object.
  Object& animate(Change<Object> change);
  /// The same, for a change that does not use the time.
  Object& vary(Change<Object>::Function change) { return animate(Change<Object>::timeless(std::move(change))); }

  /// Makes it face the eye, however its groups and the camera turn.
  Object& sprite(bool faces_eye = true);

  /// Makes a flat shape, a path, a text or vector artwork into a solid of that thickness.
  Object& extrude(double depth);
  /// Turns such a shape about the y axis into a solid or a surface.
  Object& lathe(double degrees = 360);

  /// Replaces the own colours of a model or of artwork.
  Object& fill(Color color);
  /// For flat shapes and sprites.
  Object& fill(const Gradient& gradient);
  /// The colour of the side that faces away at first, or of a mesh's inside.
  Object& back(Color color);
  Object& stroke(Color color, double width = 1);
  Object& stroke(const Stroke& stroke);
  /// For creases and intersections, in place of the stroke.
  Object& crease_stroke(const Stroke& stroke);
  /// For the parts of lines that are behind something opaque.
  Object& hidden_stroke(const Stroke& stroke);
  /// Whether an edge is drawn where the faces on both sides of it lie in one plane. By default it is.
  Object& flush_lines(bool shown);
  /// Arrowheads on the ends of lines.
  Object& arrow(Arrow arrow);
  Object& dots(Color color, double diameter);
  Object& shading(Shading shading);
  /// How many shades `Shading::toon` has.
  Object& bands(int count);
  /// Sets the shading to `Shading::hatch`, with these lines.
  Object& hatch(const Hatch& hatch = {});
  Object& edges(Edges edges);
  Object& crease_angle(double degrees);
  /// Makes faces with no fill still hide what lies behind them.
  Object& occlude(bool hides = true);
  Object& opacity(double opacity);
  /// Multiplies the opacity by min(1, strength * s), where s is the scale of perspective.
  Object& fade(double strength);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const Placement& placement() const { return placement_; }
  [[nodiscard]] const Style& style() const { return style_; }
  [[nodiscard]] const Change<Object>& change() const { return change_; }

 private:
  std::string name_;
  Shape shape_;
  Placement placement_;
  Style style_;
  Change<Object> change_;
};

}  // namespace limn
