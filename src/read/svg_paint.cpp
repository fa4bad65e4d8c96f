#include "read/svg_paint.hpp"

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "read/bitmap.hpp"
#include "read/svg_values.hpp"

namespace limn::svg {
namespace {

// More would blur in a ramp's one row of pixels.
constexpr double kMostRepeats = 32;

// Where a point of the ramp's own space is along it.
double position_on(const Ramp& ramp, const Vec2& place) {
  if (!ramp.radial) return place.x;
  const Vec2 ray = place - ramp.focus;
  const double room = 1 - glm::dot(ramp.focus, ramp.focus);
  const double lean = glm::dot(ray, ramp.focus);
  return (lean + std::sqrt(lean * lean + room * glm::dot(ray, ray))) / room;
}

std::vector<Gradient::Stop> repeated(std::vector<Gradient::Stop> stops, int first, int count, bool reflect) {
  if (stops.front().at > 0 || stops.back().at < 1) {
    // Cairo blends from the last stop of one repeat to the first of the next.
    const auto channels = [](const Color& c) { return glm::dvec4(c.red, c.green, c.blue, c.alpha); };
    const double share = stops.front().at / (stops.front().at + 1 - stops.back().at);
    const glm::dvec4 mixed = glm::mix(channels(stops.front().color), channels(stops.back().color), share);
    const glm::vec<3, std::uint8_t> bytes(mixed + 0.5);
    const Color seam(bytes.r, bytes.g, bytes.b, static_cast<float>(mixed.a));
    stops.insert(stops.begin(), {0, reflect ? stops.front().color : seam});
    stops.push_back({1, reflect ? stops.back().color : seam});
  }
  std::vector<Gradient::Stop> all;
  for (int turn = 0; turn < count; ++turn) {
    const bool backward = reflect && (first + turn) % 2 != 0;
    for (std::size_t i = 0; i < stops.size(); ++i) {
      const auto& [at, color] = stops[backward ? stops.size() - 1 - i : i];
      all.push_back({(turn + (backward ? 1 - at : at)) / count, color});
    }
  }
  return all;
}

void spread(Ramp& ramp, glm::dmat3& to_page, const Bounds& box, bool reflect) {
  const glm::dmat3 from_page = glm::inverse(to_page);
  std::array<double, 4> reach{};
  for (int i = 0; i < 4; ++i) reach[i] = position_on(ramp, moved(from_page, box.corner(i)));
  const double first = ramp.radial ? 0 : std::floor(std::ranges::min(reach));
  const double count = std::max(std::ceil(std::ranges::max(reach)) - first, 1.0);
  if (!(count <= kMostRepeats && std::abs(first) < 1e9)) throw Inexact();
  ramp.stops = repeated(std::move(ramp.stops), static_cast<int>(first), static_cast<int>(count), reflect);
  to_page *= frame(ramp.radial ? ramp.focus * (1 - count) : Vec2(first, 0), {count, 0}, {0, count});
}

}  // namespace

Decal gradient_decal(pugi::xml_node gradient, const glm::dmat3& to_page, const Bounds& box, double opacity) {
  Ramp ramp{.stops = {}, .radial = std::string_view(gradient.name()) == "radialGradient"};
  for (const pugi::xml_node stop : gradient.children("stop")) {
    ramp.stops.push_back(
        {number(stop, "offset"), color(stop, "stop-color", opacity * number(stop, "stop-opacity", 1))});
  }
  const Vec2 origin = ramp.radial ? point(gradient, "cx", "cy") : point(gradient, "x1", "y1");
  const Vec2 axis = ramp.radial ? Vec2(number(gradient, "r"), 0) : point(gradient, "x2", "y2") - origin;
  glm::dmat3 to_shape = to_page * matrix(gradient, "gradientTransform") * frame(origin, axis, {-axis.y, axis.x});
  if (ramp.stops.empty() || !std::isnormal(glm::determinant(to_shape))) throw Inexact();
  if (ramp.radial) {
    ramp.focus = (point(gradient, "fx", "fy") - origin) / axis.x;
    // A focus on or outside the circle paints only a cone.
    if (glm::length(ramp.focus) > 0.9999) throw Inexact();
  }
  const std::string_view method = property(gradient, "spreadMethod");
  if (method == "repeat" || method == "reflect") spread(ramp, to_shape, box, method == "reflect");
  return {std::make_shared<const Texture>(std::move(ramp)), to_shape};
}

Image embedded_image(pugi::xml_node image, double opacity) {
  Image decoded = decode_bitmap(embedded_bytes(image.attribute("xlink:href").value()));
  if (opacity < 1) {
    for (Pixel& pixel : decoded.pixels) pixel.alpha = static_cast<std::uint8_t>(std::lround(pixel.alpha * opacity));
  }
  return decoded;
}

}  // namespace limn::svg
