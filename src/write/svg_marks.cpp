#include "write/svg_marks.hpp"

#include <fmt/format.h>

#include "paper/margins.hpp"
#include "write/path_data.hpp"

namespace limn {
namespace {

void add_element(const Page::Mark& mark, std::string_view attributes, int decimals, std::string& out) {
  const auto add = [&](const auto&... texts) { ((out += texts), ...); };
  if (const auto* path = std::get_if<Page::Path>(&mark.shape))
    return add("<path", attributes, " d=\"", path_data(*path, decimals), "\"/>\n");
  const auto& [center, radii, degrees] = std::get<Page::Ellipse>(mark.shape);
  const std::string x = short_number(center.x, decimals);
  const std::string y = short_number(center.y, decimals);
  const std::string radius = short_number(radii.x, decimals + 1);
  if (radii.x == radii.y) return add("<circle", attributes, " cx=\"", x, "\" cy=\"", y, "\" r=\"", radius, "\"/>\n");
  out += fmt::format("<ellipse{0} cx=\"{1}\" cy=\"{2}\" rx=\"{3}\" ry=\"{4}\" transform=\"rotate({5} {1} {2})\"/>\n",
                     attributes, x, y, radius, short_number(radii.y, decimals + 1), short_number(degrees, 2));
}

}  // namespace

std::string svg_root(const Page& page, std::string_view attributes) {
  const Vec2 extent = extent_of(page);
  const Vec2 size = page.paper ? page.paper->size : extent;
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.7g}{2}" height="{1:.7g}{2}" viewBox="0 0 {3:.7g} {4:.7g}"{5}>)"
      "\n",
      size.x, size.y, page.paper ? "mm" : "", extent.x, extent.y, attributes);
}

std::string svg_background(const Page& page) {
  if (!page.background.shows()) return "";
  const Vec2 extent = extent_of(page);
  return fmt::format("<rect width=\"{:.7g}\" height=\"{:.7g}\"{}/>\n", extent.x, extent.y,
                     color_attributes("fill", page.background));
}

std::string svg_margins(const Page& page) {
  const double margin = page.paper->margin * kMm;
  const Vec2 room = extent_of(page) - 2 * margin;
  return fmt::format(
      R"(<clipPath id="_-margins"><rect x="{0:.7g}" y="{0:.7g}" width="{1:.7g}" height="{2:.7g}"/></clipPath>)"
      "\n",
      margin, room.x, room.y);
}

void add_svg_mark(const Page& page, const SvgPaints& paints, std::size_t mark, std::string& out) {
  const auto& marks = page.marks;
  if (std::holds_alternative<Page::Picture>(marks[mark].paint)) {
    std::string shape;
    add_element(marks[mark], "", page.decimals, shape);
    out += paints.picture_within(mark, shape);
    return;
  }
  // Marks in a row with one paint say it once, in a group.
  const auto shares_paint = [&](std::size_t other) {
    return other < marks.size() && marks[other].paint == marks[mark].paint && marks[other].layer == marks[mark].layer;
  };
  const bool follows = shares_paint(mark - 1);
  const bool leads = shares_paint(mark + 1);
  if (leads && !follows) out += fmt::format("<g{}>\n", paints.attributes_of(mark));
  add_element(marks[mark], leads || follows ? "" : paints.attributes_of(mark), page.decimals, out);
  if (follows && !leads) out += "</g>\n";
}

}  // namespace limn
