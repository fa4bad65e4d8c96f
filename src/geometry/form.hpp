#pragma once

#include <functional>
#include <glm/geometric.hpp>
#include <mutex>

#include "geometry/figure.hpp"
#include "geometry/geometry.hpp"

namespace limn {

/// A shape that is divided into triangles and segments only once it is known how large it appears, so that curves
/// are smooth at any size. It never changes, and keeps each division that it has made.
class Form {
 public:
  enum class Kind {
    line,  ///< A figure whose closed contours have a face only if it is given a fill.
    flat,
    label,  ///< Flat, black, and a sprite by default.
    art,    ///< Flat, and a sprite by default.
    solid,
    ball,  ///< A solid that looks the same however it is turned.
  };
  using Builder = std::function<Elements(double tolerance)>;

  Form(Kind kind, Figure figure);

  /// `keeps_colors` lets its parts' own colours win over the fill.
  Form(Kind kind, const Bounds& bounds, bool curved, Builder build, bool keeps_colors = false);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_flat() const { return !build_; }
  [[nodiscard]] bool is_sprite() const { return kind_ == Kind::label || kind_ == Kind::art; }
  [[nodiscard]] bool is_curved() const { return curved_; }
  [[nodiscard]] bool keeps_colors() const { return keeps_colors_; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] const Figure& figure() const { return figure_; }

  /// Within the tolerance of the true shape. A flat form has a part for each region, wound to face the front.
  [[nodiscard]] const Geometry& faces(double tolerance) const { return division(tolerance, false); }

  /// A flat form's contours as segments.
  [[nodiscard]] const Geometry& outline(double tolerance) const { return division(tolerance, true); }

  /// A few points that span it, to about a hundredth of its size.
  [[nodiscard]] const Geometry& sketch() const { return division(glm::length(bounds_.size()) / 200, is_flat()); }

 private:
  struct Division {
    Division(int its_level, bool outline, std::unique_ptr<const Division>&& before, Elements elements)
        : level(its_level), is_outline(outline), earlier(std::move(before)), geometry(std::move(elements)) {}

    int level;
    bool is_outline;
    std::unique_ptr<const Division> earlier;
    Geometry geometry;
  };
  [[nodiscard]] const Geometry& division(double tolerance, bool is_outline) const;

  Kind kind_;
  bool curved_ = false;
  bool keeps_colors_ = false;
  Bounds bounds_;
  Figure figure_;
  Builder build_;
  mutable std::mutex mutex_;
  mutable std::unique_ptr<const Division> divisions_;
  mutable std::atomic<const Division*> latest_ = nullptr;  // The same, for reading without the lock.
};

/// A figure's regions as triangles, each region a part. Their normals point to the front: toward -z, or for a figure
/// that is edge-on to that, -y and then -x.
Elements faces_of(const Figure& figure, double tolerance, bool only_closed);

}  // namespace limn
