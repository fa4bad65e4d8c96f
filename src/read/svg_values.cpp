#include "read/svg_values.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

#include "base/words.hpp"

namespace limn::svg {

std::string_view property(pugi::xml_node element, const char* name) {
  for (std::string_view rest = element.attribute("style").value(); !rest.empty();) {
    const std::string_view entry = rest.substr(0, rest.find(';'));
    const std::size_t colon = entry.find(':');
    if (trimmed(entry.substr(0, colon)) == name) return trimmed(entry.substr(colon + 1));
    rest.remove_prefix(std::min(entry.size() + 1, rest.size()));
  }
  return element.attribute(name).value();
}

std::vector<double> numbers_in(std::string_view text) {
  std::vector<double> numbers;
  for (std::size_t start = 0; (start = text.find_first_of("-.0123456789", start)) != std::string_view::npos;) {
    double value = 0;
    const auto [stop, error] = fast_float::from_chars(text.data() + start, text.data() + text.size(), value);
    if (error != std::errc() || !std::isfinite(value)) throw Inexact();
    numbers.push_back(value);
    start = stop - text.data();
  }
  return numbers;
}

double number(pugi::xml_node element, const char* name, double otherwise) {
  const std::vector<double> numbers = numbers_in(property(element, name));
  return numbers.empty() ? otherwise : numbers[0];
}

Vec2 point(pugi::xml_node element, const char* x, const char* y) { return {number(element, x), number(element, y)}; }

glm::dmat3 matrix(pugi::xml_node element, const char* name) {
  const std::string_view text = element.attribute(name).value();
  if (text.empty()) return glm::dmat3(1);
  const std::vector<double> m = numbers_in(text);
  if (text.starts_with("translate") && m.size() == 2) return frame({m[0], m[1]}, {1, 0}, {0, 1});
  if (!text.starts_with("matrix") || m.size() != 6) throw Inexact();
  return frame({m[4], m[5]}, {m[0], m[1]}, {m[2], m[3]});
}

Color color(pugi::xml_node element, const char* name, double opacity) {
  const std::vector<double> percents = numbers_in(property(element, name));
  if (percents.size() != 3) throw Inexact();
  const auto channel = [&](int i) { return static_cast<std::uint8_t>(std::lround(percents[i] * 2.55)); };
  return {channel(0), channel(1), channel(2), static_cast<float>(opacity)};
}

}  // namespace limn::svg
