#include "write/pdf.hpp"

#include <fmt/format.h>

#include <numbers>

#include "base/parallel.hpp"
#include "geometry/affine.hpp"
#include "paper/margins.hpp"
#include "write/path_data.hpp"
#include "write/pdf_paints.hpp"

namespace limn {
namespace {

// Four curves keep within 0.02 pixels of a circle of this radius. The error falls with the sixth power of their number.
constexpr double kFourCurveRadius = 74;

// Spells out a run of marks, whatever state those before it left.
class Contents {
 public:
  Contents(const Page& page, const PdfPaints& paints) : page_(page), paints_(paints) {}

  void add(std::size_t index) {
    const Page::Mark& mark = page_.marks[index];
    const auto* path = std::get_if<Page::Path>(&mark.shape);
    if (path != nullptr && std::ranges::all_of(*path, &std::vector<Vec2>::empty, &Page::Polyline::points)) return;
    std::visit([&](const auto& paint) { add(index, paint); }, mark.paint);
  }

  std::string text;

 private:
  void add(std::size_t index, const Color& color) {
    set_opacity(color.alpha);
    if (std::exchange(fill_, color) != color) text += pdf_color(color) + " rg\n";
    const auto* dot = std::get_if<Page::Ellipse>(&page_.marks[index].shape);
    if (dot == nullptr || dot->radii.x != dot->radii.y || dot->radii.x > kFourCurveRadius) return trace(index, "f\n");
    // Dots come in millions, and this text is nearly all the same for each.
    const std::string radius = short_number(dot->radii.x, page_.decimals + 1);
    if (radius == "0") return;
    text.append("q ").append(radius).append(" 0 0 ").append(radius).append(" ");
    add_point(dot->center, page_.decimals,
              "cm 1 0 m 1 .5523 .5523 1 0 1 c -.5523 1 -1 .5523 -1 0 c -1 -.5523 -.5523 -1 0 -1 c .5523 -1 1 -.5523 1 "
              "0 c f Q\n");
  }

  void add(std::size_t index, const Page::Ink& ink) {
    // In PDF, a width of 0 is a line as thin as the device can draw, and dashes may not all be 0.
    constexpr double kLeast = 0.001;
    const auto& [color, width, dash, solid] = ink.stroke;
    if (width < kLeast) return;
    set_opacity(color.alpha);
    if (std::exchange(ink_, ink) != ink) {
      const std::string dashes = dash.off < kLeast ? "" : short_number(dash.on, 3) + ' ' + short_number(dash.off, 3);
      text += fmt::format("{} RG {} w {} J[{}]0 d\n", pdf_color(color), short_number(width, 3), ink.round_ends ? 1 : 0,
                          dashes);
    }
    trace(index, "S\n");
  }

  void add(std::size_t index, const Page::Ramp& ramp) {
    if (!std::isnormal(cross2(ramp.frame.x, ramp.frame.y))) return;
    text += "q" + paints_.operators_of(index);
    trace(index, "f Q\n");
  }

  void add(std::size_t index, const Page::Picture& picture) {
    if (!std::isnormal(cross2(picture.frame.x, picture.frame.y))) return;
    text += "q\n";
    trace(index, "W n\n");
    text += paints_.operators_of(index) + "Q\n";
  }

  void set_opacity(float alpha) {
    if (std::exchange(opacity_, alpha) != alpha) text += PdfPaints::opacity(alpha);
  }

  void trace(std::size_t index, std::string_view then) {
    std::visit([&](const auto& shape) { trace(shape); }, page_.marks[index].shape);
    text += then;
  }

  void trace(const Page::Path& path) {
    for (const Page::Polyline& line : path) {
      for (std::string_view step = "m "; const Vec2& point : line.points)
        add_point(point, page_.decimals, std::exchange(step, "l "));
      if (!line.points.empty()) text += line.closed ? "h\n" : "\n";
    }
  }

  void trace(const Page::Ellipse& ellipse) {
    const double size = std::clamp(std::max(ellipse.radii.x, ellipse.radii.y) / kFourCurveRadius, 1.0, 1e6);
    const int curves = static_cast<int>(std::ceil(4 * std::pow(size, 1.0 / 6)));
    const double handle = 4.0 / 3 * std::tan(std::numbers::pi / (2 * curves));
    const Vec2 axis = direction(ellipse.degrees);
    const auto add_at = [&](int corner, double ahead, std::string_view then) {
      const Vec2 spoke = direction(360.0 * corner / curves);
      const Vec2 own = (spoke + ahead * Vec2(-spoke.y, spoke.x)) * ellipse.radii;
      add_point(ellipse.center + own.x * axis + own.y * Vec2(-axis.y, axis.x), page_.decimals + 1, then);
    };
    add_at(0, 0, "m ");
    for (int corner = 0; corner < curves; ++corner) {
      add_at(corner, handle, "");
      add_at(corner + 1, -handle, "");
      add_at(corner + 1, 0, "c ");
    }
    text += "h\n";
  }

  void add_point(const Vec2& point, int decimals, std::string_view then) {
    for (const double value : {point.x, point.y}) (text += short_number(value, decimals)) += ' ';
    text += then;
  }

  const Page& page_;
  const PdfPaints& paints_;
  std::optional<float> opacity_;
  std::optional<Color> fill_;
  std::optional<Page::Ink> ink_;
};

// Makes the units pixels with y down, and paints the background.
std::string opening_of(const Page& page) {
  const Vec2 extent = extent_of(page);
  std::string text = pdf_matrix({{0, kPdfScale * extent.y}, {kPdfScale, 0}, {0, -kPdfScale}}) + " cm 1 j\n";
  if (page.background.shows()) {
    text += fmt::format("{}{} rg 0 0 {:.4f} {:.4f} re f\n", PdfPaints::opacity(page.background.alpha),
                        pdf_color(page.background), extent.x, extent.y);
  }
  if (!overflows(page)) return text;
  const double margin = page.paper->margin * kMm;
  return text +
         fmt::format("{0:.4f} {0:.4f} {1:.4f} {2:.4f} re W n\n", margin, extent.x - 2 * margin, extent.y - 2 * margin);
}

// A page may have several streams, so threads can share the spelling and the compressing. This is where each starts,
// and then where the last ends.
std::vector<std::size_t> stream_starts(const Page& page) {
  constexpr std::size_t kPointsToAStream = 30'000;
  constexpr std::size_t kPointsToAMark = 8;
  std::vector<std::size_t> starts{0};
  for (std::size_t i = 0, points = 0; i < page.marks.size(); ++i) {
    if (points > kPointsToAStream) {
      starts.push_back(i);
      points = 0;
    }
    const auto* path = std::get_if<Page::Path>(&page.marks[i].shape);
    points += kPointsToAMark;
    for (const Page::Polyline& line : path != nullptr ? std::span(*path) : std::span<const Page::Polyline>())
      points += line.points.size();
  }
  starts.push_back(page.marks.size());
  return starts;
}

}  // namespace

std::string encode_pdf(const Page& page) {
  PdfObjects objects;
  const PdfPaints paints(page, objects);
  const std::vector<std::size_t> starts = stream_starts(page);
  std::vector<std::string> streams(starts.size() - 1);
  parallel_jobs(streams.size(), [&](std::size_t i) {
    Contents contents(page, paints);
    if (i == 0) contents.text = opening_of(page);
    for (std::size_t mark = starts[i]; mark < starts[i + 1]; ++mark) contents.add(mark);
    streams[i] = pdf_stream("", contents.text);
  });
  std::string contents;
  for (std::string& stream : streams) contents += objects.add(std::move(stream)) + '\n';

  const Vec2 size = kPdfScale * extent_of(page);
  const std::string sheet = objects.add(
      fmt::format("<</Type/Page/Parent {}/MediaBox[0 0 {:.4f} {:.4f}]/Group<</S/Transparency/I true/CS/DeviceRGB>>\n"
                  "/Contents[{}]/Resources{}>>",
                  objects.after_next(), size.x, size.y, contents, paints.resources()));
  const std::string pages = objects.add(fmt::format("<</Type/Pages/Kids[{}]/Count 1>>", sheet));
  const std::string catalog = objects.add(fmt::format("<</Type/Catalog/Pages {}>>", pages));
  const std::string info = objects.add("<</Creator(limn)>>");
  return objects.with_root(catalog, info);
}

}  // namespace limn
