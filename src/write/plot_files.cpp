#include "write/plot_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "write/path_data.hpp"

namespace limn {
namespace {

constexpr int kDecimals = 3;

template <class... Args>
void append(std::string& out, fmt::format_string<Args...> text, Args&&... args) {
  fmt::format_to(std::back_inserter(out), text, std::forward<Args>(args)...);
}

// The nearest of AutoCAD's first nine colours. Number 7 is black on paper and white on a dark screen.
int color_index(const Color& color) {
  constexpr auto kColors = std::to_array<Vec3>({{255, 0, 0},
                                                {255, 255, 0},
                                                {0, 255, 0},
                                                {0, 255, 255},
                                                {0, 0, 255},
                                                {255, 0, 255},
                                                {0, 0, 0},
                                                {128, 128, 128},
                                                {192, 192, 192}});
  const Vec3 wanted(color.red, color.green, color.blue);
  const auto distance = [&](const Vec3& known) { return glm::distance(known, wanted); };
  return 1 + static_cast<int>(std::ranges::min_element(kColors, {}, distance) - kColors.begin());
}

}  // namespace

std::string encode_plotter_svg(const Plot& plot) {
  std::string out = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" )"
      R"(width="{0:.7g}mm" height="{1:.7g}mm" viewBox="0 0 {0:.7g} {1:.7g}">)"
      "\n",
      plot.size.x, plot.size.y);
  for (int number = 1; const auto& [color, width, lines] : plot.pens) {
    // Plotting programs choose a layer by the number that its label starts with.
    append(out,
           R"(<g id="pen-{0}" inkscape:groupmode="layer" inkscape:label="{0} {1} {2:g} mm" fill="none" stroke="{1}" )"
           R"(stroke-width="{2:g}" stroke-linecap="round" stroke-linejoin="round">)"
           "\n",
           number++, fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue), width);
    for (const Page::Polyline& line : lines) {
      // Editors refuse longer paths.
      constexpr std::ptrdiff_t kMostPoints = 30'000;
      if (std::ssize(line.points) < kMostPoints) {
        append(out, "<path d=\"{}\"/>\n", path_data({line}, kDecimals));
        continue;
      }
      std::vector<Vec2> points = line.points;
      if (line.closed) points.push_back(points[0]);
      for (auto first = points.begin(); first + 1 != points.end();) {
        const auto last = first + std::min(kMostPoints, points.end() - first);
        append(out, "<path d=\"{}\"/>\n", path_data({Page::Polyline{{first, last}}}, kDecimals));
        first = last - 1;
      }
    }
    out += "</g>\n";
  }
  return out + "</svg>\n";
}

std::string encode_hpgl(const Plot& plot) {
  constexpr double kStepsToTheMm = 40;
  constexpr int kPens = 8;         // A carousel holds no more, so further pens start again at 1.
  constexpr int kMostAtOnce = 16;  // Old plotters have small buffers.
  const auto steps_of = [&](const Vec2& point) {
    return glm::ivec2(glm::round(Vec2(point.x, plot.size.y - point.y) * kStepsToTheMm));
  };
  std::string out = "IN;\nPA;\n";
  for (int number = 0; const Plot::Pen& pen : plot.pens) {
    append(out, "SP{};\n", 1 + number++ % kPens);
    for (const auto& [points, closed] : pen.lines) {
      if (points.empty()) continue;
      glm::ivec2 at = steps_of(points[0]);
      append(out, "PU{},{}", at.x, at.y);
      int count = 0;
      for (std::size_t i = 1; i < points.size() + (closed ? 1 : 0); ++i) {
        const glm::ivec2 next = steps_of(points[i % points.size()]);
        if (next == at) continue;
        append(out, "{}{},{}", count++ % kMostAtOnce == 0 ? ";\nPD" : ",", next.x, next.y);
        at = next;
      }
      if (count == 0) append(out, ";\nPD{},{}", at.x, at.y);
      out += ";\n";
    }
    out += "PU;\n";
  }
  return out + "SP0;\n";
}

std::string encode_dxf(const Plot& plot) {
  // Each pair of lines is a group code and its value. R12 has no units of its own, but readers honour the later
  // $INSUNITS, where 4 is millimetres.
  std::string out = "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$INSUNITS\n70\n4\n9\n$MEASUREMENT\n70\n1\n";
  append(out, "9\n$LIMMIN\n10\n0\n20\n0\n9\n$LIMMAX\n10\n{:.3f}\n20\n{:.3f}\n0\nENDSEC\n", plot.size.x, plot.size.y);
  out += "0\nSECTION\n2\nTABLES\n0\nTABLE\n2\nLTYPE\n70\n1\n";
  out += "0\nLTYPE\n2\nCONTINUOUS\n70\n0\n3\nSolid line\n72\n65\n73\n0\n40\n0\n0\nENDTAB\n";
  append(out, "0\nTABLE\n2\nLAYER\n70\n{}\n", plot.pens.size());
  for (int number = 1; const Plot::Pen& pen : plot.pens)
    append(out, "0\nLAYER\n2\nPEN_{}\n70\n0\n62\n{}\n6\nCONTINUOUS\n", number++, color_index(pen.color));
  out += "0\nENDTAB\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n";
  for (int number = 1; const Plot::Pen& pen : plot.pens) {
    for (const auto& [points, closed] : pen.lines) {
      append(out, "0\nPOLYLINE\n8\nPEN_{}\n66\n1\n10\n0\n20\n0\n30\n0\n70\n{:d}\n", number, closed);
      for (const Vec2& point : points)
        append(out, "0\nVERTEX\n8\nPEN_{}\n10\n{:.3f}\n20\n{:.3f}\n", number, point.x, plot.size.y - point.y);
      append(out, "0\nSEQEND\n8\nPEN_{}\n", number);
    }
    ++number;
  }
  return out + "0\nENDSEC\n0\nEOF\n";
}

}  // namespace limn
