// SVG's notation for paths (SVG 2, section 9.3).
#include <fast_float/fast_float.h>

#include "base/fail.hpp"
#include "base/words.hpp"
#include "geometry/affine.hpp"
#include "limn/curve.hpp"

namespace limn {
namespace {

// Finds the centre from the two ends, as in the specification's implementation notes.
void add_arc(Curve& curve, Vec2 radii, double tilt, bool large, bool clockwise, const Vec3& end) {
  const Vec3 start = curve.position();
  if (start == end) return;
  if (radii.x == 0 || radii.y == 0) {
    curve.line_to(end);
    return;
  }
  const Vec2 axis = direction(tilt);
  const Vec2 half = (start - end) / 2.0;
  radii = glm::abs(radii);
  Vec2 chord = Vec2(glm::dot(axis, half), cross2(axis, half)) / radii;  // On the unit circle.
  const double excess = std::max(glm::length(chord), 1.0);
  radii *= excess;
  chord /= excess;
  const double apart = std::sqrt(std::max(1 / glm::dot(chord, chord) - 1, 0.0));
  const Vec2 center = Vec2(chord.y, -chord.x) * (large == clockwise ? -apart : apart);
  const double from = degrees_of(chord - center);
  double sweep = degrees_of(-chord - center) - from;
  if (clockwise ? sweep < 0 : sweep > 0) sweep += clockwise ? 360 : -360;
  const Vec3 u(axis * radii.x, 0);
  const Vec3 v(Vec2(-axis.y, axis.x) * radii.y, 0);
  curve.arc_around((start + end) / 2.0 + u * center.x + v * center.y, u, v, from, from + sweep);
}

class PathReader {
 public:
  PathReader(std::string_view text, Curve& curve) : rest_(text), curve_(curve) {}

  void read() {
    while (more()) {
      if (std::isalpha(static_cast<unsigned char>(rest_[0])) != 0) {
        command_ = rest_[0];
        if (!std::string_view("mlhvcsqtaz").contains(lower_case(command_))) expected("a command");
        if (curve_.contours().empty() && lower_case(command_) != 'm') expected("M");
        rest_.remove_prefix(1);
      } else if (command_ == 0 || lower_case(command_) == 'z') {
        expected(command_ == 0 ? "M" : "a command");
      }
      step();
    }
  }

 private:
  void step() {
    const char kind = lower_case(command_);
    const Vec3 here = curve_.position();
    const Vec3 origin = kind == command_ ? here : Vec3(0);
    const auto point = [&] { return origin + Vec3{number(), number(), 0}; };
    const bool is_cubic = kind == 'c' || kind == 's';
    if (is_cubic || kind == 'q' || kind == 't') {
      const Vec3 mirrored = last_curve_ == (is_cubic ? 'c' : 'q') ? 2.0 * here - control_ : here;
      const Vec3 first = kind == 'c' || kind == 'q' ? point() : mirrored;
      control_ = is_cubic ? point() : first;
      is_cubic ? curve_.bezier_to(first, control_, point()) : curve_.bezier_to(first, point());
      last_curve_ = is_cubic ? 'c' : 'q';
      return;
    }
    last_curve_ = 0;
    if (kind == 'z') curve_.close();
    if (kind == 'l') curve_.line_to(point());
    if (kind == 'h') curve_.line_to({origin.x + number(), here.y, 0});
    if (kind == 'v') curve_.line_to({here.x, origin.y + number(), 0});
    if (kind == 'm') {
      curve_.move_to(point());
      command_ = command_ == 'm' ? 'l' : 'L';
    }
    if (kind == 'a') {
      const Vec3 shape{number(), number(), number()};
      const bool large = flag();
      const bool clockwise = flag();
      add_arc(curve_, shape, shape.z, large, clockwise, point());
    }
  }

  bool more() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" ,\t\r\n"), rest_.size()));
    return !rest_.empty();
  }

  double number() {
    if (more() && rest_[0] == '+') rest_.remove_prefix(1);
    double value = 0;
    const auto [stop, error] = fast_float::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc() || !std::isfinite(value)) expected("a number");
    rest_.remove_prefix(stop - rest_.data());
    return value;
  }

  // Flags need nothing between them.
  bool flag() {
    if (!more() || (rest_[0] != '0' && rest_[0] != '1')) expected("0 or 1");
    return std::exchange(rest_, rest_.substr(1))[0] == '1';
  }

  [[noreturn]] void expected(std::string_view what) const {
    fail("the path data needs {} at {}", what, rest_.empty() ? "its end" : in_quotes(rest_.substr(0, 16)));
  }

  std::string_view rest_;
  Curve& curve_;
  char command_ = 0;
  char last_curve_ = 0;
  Vec3 control_{0};
};

}  // namespace

Curve::Curve(std::string_view path_data) { PathReader(path_data, *this).read(); }

}  // namespace limn
