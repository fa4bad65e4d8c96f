#include "limn/edit.hpp"

#include <fnmatch.h>

#include <charconv>
#include <glm/geometric.hpp>
#include <set>

#include "base/require.hpp"
#include "base/words.hpp"
#include "geometry/cut.hpp"
#include "geometry/weld.hpp"

namespace limn {
namespace {

constexpr double kSlack = 2e-7;  // Of a model's size: about the rounding of the floats that most files hold.
constexpr double kHatchLines = 90;
constexpr double kMostLevels = 10'000;

// What a part answers to: every run of the steps in its path, each with and without a number such as "#2" at its end.
std::vector<std::string_view> names_in(std::string_view path) {
  std::vector<std::string_view> names;
  for (std::size_t start = 0; start < path.size(); start = std::min(path.find('/', start), path.size()) + 1) {
    for (std::size_t end = start + 1; end <= path.size(); ++end) {
      if (end == path.size() || path[end] == '/' || path[end] == '#') names.push_back(path.substr(start, end - start));
    }
  }
  return names;
}

bool matches(const std::string& pattern, std::string_view path) {
  return std::ranges::any_of(names_in(path), [&](std::string_view name) {
    return name == pattern || fnmatch(pattern.c_str(), std::string(name).c_str(), 0) == 0;
  });
}

void require_match(const std::string& pattern, const Mesh& mesh) {
  if (std::ranges::any_of(mesh.parts(), [&](const MeshPart& part) { return matches(pattern, part.name); })) return;
  std::set<std::string_view> names;
  for (const MeshPart& part : mesh.parts()) {
    for (const std::string_view name : names_in(part.name)) names.insert(name);
  }
  if (names.empty()) fail("there is no part {}: this model has no named parts", in_quotes(pattern));
  const auto close = closest_word(pattern, std::vector(names.begin(), names.end()));
  fail("there is no part {}; {}", in_quotes(pattern),
       close ? fmt::format("did you mean {}?", in_quotes(*close)) : "'limn info' lists the parts");
}

Mesh with_chosen_parts(const Mesh& mesh, const Edits& edits) {
  if (edits.only.empty() && edits.hide.empty() && edits.colors.empty()) return mesh;
  MeshPieces pieces(mesh.geometry());
  for (const std::string& pattern : edits.only) require_match(pattern, mesh);
  for (const std::string& pattern : edits.hide) require_match(pattern, mesh);
  std::erase_if(pieces.all, [&](const Piece& piece) {
    const auto names_it = [&](const std::string& pattern) { return matches(pattern, piece.part.name); };
    return (!edits.only.empty() && std::ranges::none_of(edits.only, names_it)) ||
           std::ranges::any_of(edits.hide, names_it);
  });
  for (const auto& [pattern, color] : edits.colors) {
    if (pattern != "*") require_match(pattern, mesh);
    for (Piece& piece : pieces.all) {
      const bool is_ink = piece.part.fine && piece.triangles.empty();
      if (!is_ink && (pattern == "*" || matches(pattern, piece.part.name))) piece.part.color = color;
    }
  }
  return std::move(pieces).joined();
}

std::vector<Vec3> explosion(MeshPieces& pieces, double amount) {
  Bounds whole;
  std::vector<Bounds> bodies(pieces.body_count);
  for (Piece& piece : pieces.all) {
    piece.for_each_point([&](Index point) {
      bodies[piece.body].add(pieces.points[point]);
      whole.add(pieces.points[point]);
    });
  }
  std::vector<Vec3> offsets;
  offsets.reserve(bodies.size());
  for (const Bounds& body : bodies) {
    offsets.push_back(
        body.empty() ? Vec3(0) : require_sane("an exploded part's offset", (body.center() - whole.center()) * amount));
  }
  return offsets;
}

// Its heights are the coordinates along one of the model's own axes.
AxisPlane own_origin(Axis axis, Up up) {
  Vec3 own(0);
  own[static_cast<int>(axis)] = 1;
  const Vec3 turned = upright(own, up);
  const int along = turned.x != 0 ? 0 : turned.y != 0 ? 1 : 2;
  return {along, 0, turned[along]};
}

AxisPlane plane_for(const Section& section, const Mesh& mesh, double slack) {
  const int axis = static_cast<int>(section.axis);
  const double low = mesh.own_bounds().low[axis];
  const double high = mesh.own_bounds().high[axis];
  double at = section.at.value_or((low + high) / 2);
  if (section.at && section.percent)
    at = low + (high - low) * require_between("a section's percentage", at, 0, 100) / 100;
  if (!(at >= low - slack && at <= high + slack)) {
    fail("the section at {0}={1:g} misses the model, whose {0} runs from {2:g} to {3:g}", "xyz"[axis], at, low + 0.0,
         high + 0.0);
  }
  const AxisPlane origin = own_origin(section.axis, mesh.up());
  // In limn's axes the right is toward +x, the top toward -y and the front toward -z.
  return {origin.axis, at * origin.side, (origin.axis == 0) != section.flip ? 1.0 : -1.0};
}

void add_contours(MeshPieces& pieces, const Contours& contours, const Mesh& mesh, double slack) {
  const Axis axis = contours.axis.value_or(mesh.up() == Up::z ? Axis::z : Axis::y);
  const AxisPlane origin = own_origin(axis, mesh.up());
  const double spacing = require_positive("the spacing of contours", contours.spacing);
  const double extent = mesh.bounds().size()[origin.axis];
  const auto fail_spacing = [&](std::string_view cause) {
    fail("contours every {:g} {}: the model measures {:g} along {}; try a spacing of {:.1g}", spacing, cause, extent,
         "xyz"[static_cast<int>(axis)], extent / 20);
  };
  if (extent / spacing > kMostLevels || !is_sane(origin.height(mesh.bounds().center()) / spacing))
    fail_spacing("are too many");
  // Corners that are on a level but for rounding count as on it, or a flat face there would be scribbled on.
  const auto level_below = [&](Index point) {
    return std::floor((origin.height(pieces.points[point]) + slack) / spacing);
  };
  Welder welder(1024);
  std::int64_t total = 0;
  for (std::size_t i = 0, count = pieces.all.size(); i < count; ++i) {
    Piece lines = markings_on(pieces.all[i]);
    for (const PieceTriangle& triangle : pieces.all[i].triangles) {
      const Corners& c = triangle.corners;
      const Vec3 levels(level_below(c[0]), level_below(c[1]), level_below(c[2]));
      for (double level = std::min({levels.x, levels.y, levels.z});
           ++level <= std::max({levels.x, levels.y, levels.z});) {
        const AxisPlane plane{origin.axis, level * spacing * origin.side, origin.side};
        Ends ends{};
        for (int from = 0; from < 3; ++from) {
          const int to = (from + 1) % 3;
          const bool rises = levels[from] < level;
          if (rises == (levels[to] < level)) continue;
          const Vec3& above = pieces.points[c[rises ? to : from]];
          const Vec3 point =
              plane.height(above) <= slack ? above : plane.crossing(pieces.points[c[rises ? from : to]], above);
          ends[rises ? 1 : 0] = pieces.points.size() + welder(point);
        }
        if (ends[0] != ends[1]) lines.segments.push_back(ends);
        if (++total > limits::kElements / 10) fail_spacing("are too many");
      }
    }
    pieces.all.push_back(std::move(lines));
  }
  if (total == 0 && mesh.triangle_count() > 0) fail_spacing("miss every face");
  pieces.points.insert(pieces.points.end(), welder.values().begin(), welder.values().end());
}

Axis axis_in(std::string_view text) {
  return choose<Axis>("axis", trimmed(text), {{"x", Axis::x}, {"y", Axis::y}, {"z", Axis::z}});
}

std::optional<double> number_in(std::string_view text) {
  text = trimmed(text);
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && stop == text.data() + text.size() && is_sane(value) ? std::optional(value)
                                                                                     : std::nullopt;
}

}  // namespace

Mesh edited(const Mesh& mesh, const Edits& edits) {
  // The middle, and the size that the hatching suits, are those of the parts that show.
  Mesh shown = with_chosen_parts(mesh, edits);
  if (shown.bounds().empty() || (!edits.contours && edits.sections.empty() && edits.explode == 0)) return shown;
  const double size = glm::length(shown.bounds().size());
  const double hatch =
      require_not_negative("the spacing of a section's hatching", edits.section_hatch.value_or(size / kHatchLines));
  if (hatch > 0 && size / hatch > kMostLevels) {
    fail("hatching every {:g} is too fine for a model {:g} across; try {:.1g}", hatch, size, size / kHatchLines);
  }
  MeshPieces pieces(shown.geometry());
  // An STL file has no parts, but may hold an assembly.
  const bool is_plain = pieces.body_count == 1 && std::ranges::none_of(shown.parts(), &MeshPart::fine);
  if (is_plain && (edits.explode > 0 || !edits.sections.empty())) pieces.split_into_shells();
  // Parts move as they would if they were whole.
  const auto offsets =
      require_not_negative("explode", edits.explode) > 0 ? explosion(pieces, edits.explode) : std::vector<Vec3>();
  if (edits.contours) add_contours(pieces, *edits.contours, shown, kSlack * size);
  for (const Section& section : edits.sections)
    cut(pieces, plane_for(section, shown, kSlack * size), hatch, kSlack * size);
  if (!offsets.empty()) pieces.move_bodies(offsets);
  return std::move(pieces).joined();
}

Section section_from(std::string_view text) {
  const std::size_t comma = text.find(',');
  std::string_view place = trimmed(text.substr(0, comma));
  Section section{.percent = place.ends_with('%'), .flip = comma != std::string_view::npos};
  if (section.percent) place.remove_suffix(1);
  const std::size_t equals = place.find('=');
  if (equals != std::string_view::npos) section.at = number_in(place.substr(equals + 1));
  if (trimmed(place.substr(0, equals)).size() != 1 ||
      (!section.at && (section.percent || equals != std::string_view::npos)) ||
      (section.flip && !is_word(trimmed(text.substr(comma + 1)), "flip"))) {
    fail("expected a section such as z, z=12.5, z=25% or z=12.5,flip, not {}", in_quotes(text));
  }
  section.axis = axis_in(place.substr(0, equals));
  if (section.percent) require_between("a section's percentage", *section.at, 0, 100);
  return section;
}

Contours contours_from(std::string_view text) {
  const std::size_t equals = text.find('=');
  const bool has_axis = equals != std::string_view::npos;
  const double spacing = number_in(text.substr(has_axis ? equals + 1 : 0)).value_or(0);
  if (spacing <= 0) fail("expected a spacing above 0, such as 2.5 or x=2.5, not {}", in_quotes(text));
  return {spacing, has_axis ? std::optional(axis_in(text.substr(0, equals))) : std::nullopt};
}

}  // namespace limn
