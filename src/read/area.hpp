#pragma once

#include <clipper.hpp>
#include <span>

#include "limn/curve.hpp"

namespace limn {

/// A part of the plane with straight sides, for a page of a few thousand units.
class Area {
 public:
  /// How far its sides may be from the curves that they stand for.
  static constexpr double kTolerance = 0.05;

  using Ring = std::vector<Vec2>;

  Area() = default;
  Area(std::span<const Ring> rings, bool even_odd);
  Area(const Curve& outline, bool even_odd);

  [[nodiscard]] bool empty() const { return rings_.empty(); }
  [[nodiscard]] Curve outline() const;

  /// A quick test that may miss: true only if this is an upright rectangle around the box.
  [[nodiscard]] bool surely_holds(const Bounds& box) const;

  /// Both of these overlook slivers that are thinner than the tolerance.
  [[nodiscard]] bool holds(const Area& other) const;
  static bool any_overlap(std::span<const Area> areas);

  [[nodiscard]] Area within(const Area& other) const;

 private:
  explicit Area(ClipperLib::Paths rings);

  ClipperLib::Paths rings_;  ///< They do not cross, and holes run the other way.
  Bounds bounds_;
  bool is_box_ = false;
};

}  // namespace limn
