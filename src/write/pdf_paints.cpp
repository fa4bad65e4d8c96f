#include "write/pdf_paints.hpp"

#include <fmt/format.h>

#include "base/gather.hpp"
#include "base/overloaded.hpp"
#include "paper/margins.hpp"
#include "write/path_data.hpp"

namespace limn {
namespace {

constexpr int kOpacityDecimals = 5;

std::string name_of_opacity(float alpha) { return "/a" + short_number(alpha, kOpacityDecimals); }

float opacity_of(const Page::Paint& paint) {
  return std::visit(
      Overloaded{[](const Color& color) { return color.alpha; },
                 [](const Page::Ink& ink) { return ink.stroke.color.alpha; }, [](const Page::Ramp&) { return 1.0F; },
                 [](const Page::Picture& picture) { return picture.opacity; }},
      paint);
}

// `spell` gives a colour's components in the colour space.
std::string shading_of(const Page::Ramp& ramp, std::string_view space, std::string (*spell)(const Color&)) {
  std::vector<Gradient::Stop> stops = ramp.stops;
  if (stops.empty()) stops.push_back({0, Color(0, 0, 0, 0)});
  if (stops.front().at > 0) stops.insert(stops.begin(), {0, stops.front().color});
  if (stops.back().at < 1) stops.push_back({1, stops.back().color});
  // A function's parts may not be empty, so stops in one place are moved a hair apart.
  constexpr double kHair = 1e-6;
  std::string parts;
  std::string bounds;
  std::string ranges;
  for (std::size_t i = 1; i < stops.size(); ++i) {
    parts += fmt::format("<</FunctionType 2/Domain[0 1]/N 1/C0[{}]/C1[{}]>>", spell(stops[i - 1].color),
                         spell(stops[i].color));
    ranges += " 0 1";
    const double at = (stops[i].at + kHair * static_cast<double>(i)) / (1 + kHair * static_cast<double>(stops.size()));
    if (i + 1 < stops.size()) bounds += fmt::format(" {:.8f}", at);
  }
  if (stops.size() > 2)
    parts = fmt::format("<</FunctionType 3/Domain[0 1]/Functions[{}]/Bounds[{}]/Encode[{}]>>", parts, bounds, ranges);
  const std::string place =
      ramp.radial ? fmt::format("3/Coords[{:.6f} {:.6f} 0 0 0 1]", ramp.focus.x, ramp.focus.y) : "2/Coords[0 0 1 0]";
  return fmt::format("<</ShadingType {}/ColorSpace/{}/Extend[true true]/Function{}>>", place, space, parts);
}

std::string box_of(const Page::Mark& mark) {
  Bounds bounds;
  if (const auto* ellipse = std::get_if<Page::Ellipse>(&mark.shape)) {
    for (const double side : {-1, 1})
      bounds.add({ellipse->center + side * std::max(ellipse->radii.x, ellipse->radii.y), 0});
  } else {
    for (const Page::Polyline& line : std::get<Page::Path>(mark.shape)) {
      for (const Vec2& point : line.points) bounds.add({point, 0});
    }
  }
  if (bounds.empty()) bounds.add(Vec3(0));
  return fmt::format("{:.0f} {:.0f} {:.0f} {:.0f}", bounds.low.x - 2, bounds.low.y - 2, bounds.high.x + 2,
                     bounds.high.y + 2);
}

std::string add_image(const Image& image, PdfObjects& objects) {
  std::string colors;
  std::string alphas;
  for (const auto [red, green, blue, alpha] : image.pixels) {
    for (const std::uint8_t channel : {red, green, blue}) colors += static_cast<char>(channel);
    alphas += static_cast<char>(alpha);
  }
  const std::string entries =
      fmt::format("/Subtype/Image/Width {}/Height {}/BitsPerComponent 8/Interpolate true", image.width, image.height);
  const bool is_opaque = alphas.find_first_not_of('\xff') == std::string::npos;
  const std::string mask =
      is_opaque ? "" : "/SMask " + objects.add(pdf_stream(entries + "/ColorSpace/DeviceGray", alphas));
  return objects.add(pdf_stream(entries + "/ColorSpace/DeviceRGB" + mask, colors));
}

}  // namespace

std::string pdf_matrix(const Page::Frame& f) {
  return fmt::format("{:.6f} {:.6f} {:.6f} {:.6f} {:.4f} {:.4f}", f.x.x, f.x.y, f.y.x, f.y.y, f.origin.x, f.origin.y);
}

std::string pdf_color(const Color& color) {
  // Some viewers multiply by 255 and drop the fraction, and some by 256. Both get the level back from this.
  const auto share = [](int level) { return short_number(std::ceil(level * 1e6 / 255) / 1e6, 6); };
  return share(color.red) + ' ' + share(color.green) + ' ' + share(color.blue);
}

PdfPaints::PdfPaints(const Page& page, PdfObjects& objects) {
  const auto& marks = page.marks;
  define_opacity(1);
  define_opacity(page.background.alpha);
  const auto is_new = [&](std::size_t i) {
    const Page::Paint& paint = marks[i].paint;
    return std::holds_alternative<Page::Ramp>(paint) || std::holds_alternative<Page::Picture>(paint) || i == 0 ||
           opacity_of(paint) != opacity_of(marks[i - 1].paint);
  };
  for (const std::size_t i : numbers_where(marks.size(), is_new)) {
    define_opacity(opacity_of(marks[i].paint));
    if (const auto* ramp = std::get_if<Page::Ramp>(&marks[i].paint))
      operators_[i] = define(marks[i], *ramp, extent_of(page).y, objects);
    if (const auto* picture = std::get_if<Page::Picture>(&marks[i].paint)) operators_[i] = define(*picture, objects);
  }
}

std::string PdfPaints::opacity(float alpha) { return name_of_opacity(alpha) + " gs\n"; }

std::string PdfPaints::define_opacity(float alpha) {
  states_.try_emplace(name_of_opacity(alpha), fmt::format("<</ca {0}/CA {0}>>", short_number(alpha, kOpacityDecimals)));
  return opacity(alpha);
}

std::string PdfPaints::define(const Page::Mark& mark, const Page::Ramp& ramp, double height, PdfObjects& objects) {
  // A pattern lies in the page's own space, which is in points and has y up.
  const Vec2 scale(kPdfScale, -kPdfScale);
  const Page::Frame frame{(ramp.frame.origin - Vec2(0, height)) * scale, ramp.frame.x * scale, ramp.frame.y * scale};
  const std::string pattern = fmt::format("<</PatternType 2/Matrix[{}]/Shading{}>>", pdf_matrix(frame),
                                          shading_of(ramp, "DeviceRGB", pdf_color));
  const std::string fill =
      fmt::format("/Pattern cs/p{} scn\n", patterns_.try_emplace(pattern, patterns_.size()).first->second);
  const float alpha = ramp.stops.empty() ? 0 : ramp.stops[0].color.alpha;
  if (std::ranges::all_of(ramp.stops, [&](const Gradient::Stop& stop) { return stop.color.alpha == alpha; }))
    return define_opacity(alpha) + fill;

  // A shading has no alpha, so a grey one masks it.
  const std::string greys =
      shading_of(ramp, "DeviceGray", [](const Color& color) { return short_number(color.alpha, 4); });
  const std::string mask = objects.add(pdf_stream(
      fmt::format("/Subtype/Form/BBox[{}]/Group<</S/Transparency/I true/CS/DeviceGray>>/Resources<</Shading<</s{}>>>>",
                  box_of(mark), greys),
      pdf_matrix(ramp.frame) + " cm/s sh"));
  const std::string name = fmt::format("/m{}", states_.size());
  states_[name] = fmt::format("<</ca 1/SMask<</S/Luminosity/G {}>>>>", mask);
  return name + " gs" + fill;
}

std::string PdfPaints::define(const Page::Picture& picture, PdfObjects& objects) {
  auto known = images_.find(picture.image.get());
  if (known == images_.end())
    known = images_.try_emplace(picture.image.get(), images_.size(), add_image(*picture.image, objects)).first;
  // An image's first row is at the top of the unit square, where y is 1.
  const auto& [origin, x, y] = picture.frame;
  return fmt::format("{}{} cm/i{} Do\n", opacity(picture.opacity), pdf_matrix({origin + y, x, -y}),
                     known->second.first);
}

std::string PdfPaints::resources() const {
  std::string text = "<</ExtGState<<";
  for (const auto& [name, state] : states_) text += fmt::format("{}{}\n", name, state);
  text += ">>/Pattern<<";
  for (const auto& [pattern, number] : patterns_) text += fmt::format("/p{}{}\n", number, pattern);
  text += ">>/XObject<<";
  // In the order of first use, and not of their addresses.
  std::vector<std::string_view> images(images_.size());
  for (const auto& [image, entry] : images_) images[entry.first] = entry.second;
  for (std::size_t i = 0; i < images.size(); ++i) text += fmt::format("/i{} {}\n", i, images[i]);
  return text + ">>>>";
}

}  // namespace limn
