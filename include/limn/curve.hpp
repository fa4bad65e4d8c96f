#pragma once

#include <string_view>
#include <vector>

#include "limn/space.hpp"

namespace limn {

/// Lines, Bézier curves and arcs in space. They are drawn smooth at any size.
class Curve {
 public:
  /// A cubic Bézier curve from the end of the piece before.
  struct Piece {
    Vec3 first_control;
    Vec3 second_control;
    Vec3 end;
    bool straight;
  };
  struct Contour {
    Vec3 start;
    std::vector<Piece> pieces{};
    bool closed = false;
  };

  Curve() = default;

  /// SVG path data, such as "M0 0 C40 0 40 60 80 60", in the plane z = 0.
  explicit Curve(std::string_view path_data);

  /// Starts another contour.
  Curve& move_to(const Vec3& point);
  Curve& line_to(const Vec3& end);
  Curve& bezier_to(const Vec3& control, const Vec3& end);
  Curve& bezier_to(const Vec3& first_control, const Vec3& second_control, const Vec3& end);
  /// A quarter of an ellipse that rounds off the corner.
  Curve& arc_to(const Vec3& corner, const Vec3& end);
  /// Follows center + u cos(a) + v sin(a) from one angle to another, after a line to where that starts.
  Curve& arc_around(const Vec3& center, const Vec3& u, const Vec3& v, double from_degrees, double to_degrees);
  /// Closes the last contour.
  Curve& close();
  Curve& close_all();

  [[nodiscard]] const std::vector<Contour>& contours() const { return contours_; }

  /// Where the next piece would start.
  [[nodiscard]] Vec3 position() const;

 private:
  Curve& add(const Piece& piece);

  std::vector<Contour> contours_;
};

}  // namespace limn
