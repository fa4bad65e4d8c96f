#include "window/overlay.hpp"

#include <sstream>

#include "limn/render.hpp"
#include "limn/shapes.hpp"
#include "raster/rasteriser.hpp"

namespace limn {
namespace {

// Breaks at a space where there is one, and never inside a character.
std::vector<std::string> wrapped(const std::string& text, std::size_t columns) {
  std::vector<std::string> lines;
  std::istringstream paragraphs(text);
  for (std::string rest; std::getline(paragraphs, rest); lines.push_back(rest)) {
    while (rest.size() > columns) {
      std::size_t cut = rest.rfind(' ', columns);
      if (cut == std::string::npos || cut == 0) cut = columns;
      while (cut > 1 && (rest[cut] & 0xc0) == 0x80) --cut;
      lines.push_back(rest.substr(0, cut));
      rest.erase(0, rest[cut] == ' ' ? cut + 1 : cut);
    }
  }
  return lines;
}

Image band_for(const std::string& text, Color color, Size room, double density) {
  const double em = 13 * density;
  const double leading = std::round(1.35 * em);
  const double advance = 0.61 * em;
  const std::vector<std::string> lines =
      wrapped(text, static_cast<std::size_t>(std::max(8.0, (room.width - 2 * em) / advance)));
  Scene scene{.canvas = {room.width, std::min(room.height, static_cast<int>(leading * std::ssize(lines) + em)), color}};
  const Font font("monospace");
  for (double y = std::round((em + leading) / 2); const std::string& line : lines) {
    if (y < room.height) scene.in_front.push_back(limn::text(line, em, font, Align::left).fill("white").at({em, y, 0}));
    y += leading;
  }
  return render(scene);
}

}  // namespace

void Banner::draw_on(Image& image, const std::string& text, Color color, double density) {
  if (text != text_ || band_.width != image.width || band_.height > image.height) {
    band_ = band_for(text, color, {image.width, image.height}, density);
    text_ = text;
  }
  Image top{image.width, band_.height, {image.pixels.begin(), image.pixels.begin() + std::ssize(band_.pixels)}};
  lay_over(band_, top);
  std::ranges::copy(top.pixels, image.pixels.begin());
}

void put_on_checks(Image& image, double density) {
  const int side = static_cast<int>(8 * density);
  Image checks{image.width, image.height, std::vector<Pixel>(image.pixels.size(), {255, 255, 255, 255})};
  for (int y = 0; y < image.height; ++y) {
    for (int x = y / side % 2 * side; x < image.width; x += 2 * side)
      std::fill_n(&checks.pixels[y * image.width + x], std::min(side, image.width - x), Pixel{228, 228, 228, 255});
  }
  lay_over(image, checks);
  image = std::move(checks);
}

}  // namespace limn
