// Lengths, papers and scales as users write them.
#include <fast_float/fast_float.h>

#include "base/require.hpp"
#include "base/words.hpp"
#include "limn/paper.hpp"

namespace limn {
namespace {

constexpr double kInch = 25.4;

struct Quantity {
  double number;  // NaN if the text does not start with one.
  std::string_view rest;
};

Quantity quantity_in(std::string_view text) {
  text = trimmed(text);
  double number = 0;
  const auto [stop, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || !is_sane(number)) return {std::nan(""), text};
  return {number, trimmed(text.substr(stop - text.data()))};
}

// ISO 216 and 269: each size is half the one before, rounded down to a millimetre.
std::optional<Vec2> iso_paper(std::string_view name) {
  if (name.size() < 2 || name[0] < 'a' || name[0] > 'c') return {};
  Vec2 size = name[0] == 'a' ? Vec2(841, 1189) : name[0] == 'b' ? Vec2(1000, 1414) : Vec2(917, 1297);
  for (int number = 0; number <= 10; ++number, size = {std::floor(size.y / 2), size.x}) {
    if (name.substr(1) == std::to_string(number)) return size;
  }
  return {};
}

std::optional<Vec2> us_paper(std::string_view name) {
  for (const auto& [known, inches] : std::initializer_list<std::pair<std::string_view, Vec2>>{
           {"letter", {8.5, 11}},
           {"legal", {8.5, 14}},
           {"tabloid", {11, 17}},
           {"ledger", {17, 11}},
           {"ansi-a", {8.5, 11}},
           {"ansi-b", {11, 17}},
           {"ansi-c", {17, 22}},
           {"ansi-d", {22, 34}},
           {"ansi-e", {34, 44}},
           {"arch-a", {9, 12}},
           {"arch-b", {12, 18}},
           {"arch-c", {18, 24}},
           {"arch-d", {24, 36}},
           {"arch-e", {36, 48}},
       }) {
    if (name == known) return inches * kInch;
  }
  return {};
}

}  // namespace

double unit_named(std::string_view name) {
  return choose<double>("unit", name,
                        {{"um", 0.001},
                         {"mm", 1},
                         {"cm", 10},
                         {"m", 1000},
                         {"in", kInch},
                         {"ft", 12 * kInch},
                         {"pt", kInch / 72},
                         {"px", 1 / kMm}});
}

double length_named(std::string_view text) {
  const auto [number, unit] = quantity_in(text);
  if (number >= 0) return number * (unit.empty() ? 1 : unit_named(unit));
  fail("expected a length of 0 or more, such as 0.35mm or 0.5in, not {}", in_quotes(text));
}

Vec2 paper_named(std::string_view name) {
  const std::string text = lower_case(name);
  if (const auto size = iso_paper(text)) return *size;
  if (const auto size = us_paper(text)) return *size;
  const std::size_t cross = text.find("pxx") != std::string::npos ? text.find("pxx") + 2 : text.find('x');
  if (cross != std::string::npos) {
    const Quantity width = quantity_in(std::string_view(text).substr(0, cross));
    const Quantity height = quantity_in(std::string_view(text).substr(cross + 1));
    if (width.number > 0 && height.number > 0 && !height.rest.empty()) {
      return {width.number * unit_named(width.rest.empty() ? height.rest : width.rest),
              height.number * unit_named(height.rest)};
    }
  }
  fail("expected a paper such as a4, b5, letter or ansi-c, or a size with a unit such as 300x200mm, not {}",
       in_quotes(name));
}

double scale_named(std::string_view text) {
  const Quantity drawn = quantity_in(text);
  const Quantity real = drawn.rest.starts_with(':') ? quantity_in(drawn.rest.substr(1)) : Quantity{1, drawn.rest};
  if (drawn.number > 0 && real.number > 0 && real.rest.empty()) return drawn.number / real.number;
  fail("expected a scale such as 5:1 or 1:20, not {}", in_quotes(text));
}

Orientation orientation_named(std::string_view name) {
  return choose<Orientation>("orientation", name,
                             {{"portrait", Orientation::portrait}, {"landscape", Orientation::landscape}});
}

}  // namespace limn
