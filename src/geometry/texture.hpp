#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <variant>

#include "limn/gradient.hpp"
#include "limn/image.hpp"

namespace limn {

/// A gradient in its own space. A linear one runs from x = 0 to x = 1, a radial one from its focus to the unit
/// circle. The end colours go on beyond that. As in SVG, colour and alpha are interpolated apart.
struct Ramp {
  std::vector<Gradient::Stop> stops;  ///< At least one.
  bool radial = false;
  Vec2 focus{0};  ///< Inside the unit circle.

  bool operator==(const Ramp&) const = default;
};

Color color_along(const std::vector<Gradient::Stop>& stops, double t);

/// Paint that varies across a face: a ramp, or an image that fills the unit square. It never changes.
class Texture {
 public:
  explicit Texture(Ramp ramp);
  explicit Texture(Image image);

  [[nodiscard]] const Ramp* ramp() const { return std::get_if<Ramp>(&source_); }
  [[nodiscard]] const Image* image() const { return std::get_if<Image>(&source_); }
  [[nodiscard]] bool opaque() const { return opaque_; }

  /// Premultiplied pixels. A ramp is one row. An image is followed by ever smaller copies, each half the last.
  [[nodiscard]] const std::vector<Image>& levels() const { return levels_; }

  /// The nearest of the first level's pixels.
  [[nodiscard]] Pixel at(const Vec2& point) const;

 private:
  std::variant<Ramp, Image> source_;
  std::vector<Image> levels_;
  bool opaque_ = true;
};

/// A texture laid on a flat shape.
struct Decal {
  std::shared_ptr<const Texture> texture{};  ///< Null for none.
  glm::dmat3 to_shape{1};                    ///< From (x, y, 1) in the texture's space to the shape's.
};

}  // namespace limn
