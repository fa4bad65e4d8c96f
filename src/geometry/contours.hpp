#pragma once

#include "geometry/geometry.hpp"

namespace limn {

/// The lines of a path or a polygon, and the face that they enclose.
class Contours {
 public:
  Contours(std::span<const std::vector<Vec3>> lines, bool closed);

  [[nodiscard]] bool closed() const { return closed_; }

  /// Points and segments.
  [[nodiscard]] const Geometry& outline() const { return outline_; }

  /// Points and triangles. Made on first use, because most paths are never filled.
  [[nodiscard]] const Geometry& face() const;

 private:
  Geometry outline_;
  std::vector<std::size_t> sizes_;
  bool closed_;
  Lazy<std::unique_ptr<Geometry>> face_;
};

}  // namespace limn
