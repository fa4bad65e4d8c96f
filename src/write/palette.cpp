#include "write/palette.hpp"

#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include "base/hash.hpp"
#include "base/numbering.hpp"

namespace limn {
namespace {

constexpr std::size_t kColors = 255;
constexpr std::size_t kMostExact = 208;      // The rest are for the soft edges between them.
constexpr std::size_t kExactAmongMany = 64;  // If there are more, they are a gradient's, which is better served evenly.
constexpr std::uint32_t kLeftOut = ~std::uint32_t{0};

struct Shade {
  glm::vec3 color;
  std::uint32_t number;
  std::uint32_t pixels = 0;  // That need it.
  std::uint32_t area = 0;    // Of its flat parts, needed or not.
};

struct Run {
  std::uint32_t number;
  std::uint32_t length;
};

// Flat art is mostly runs, and each needs only one look-up.
class Histogram {
 public:
  Histogram(const Image& image, const Image* before) {
    for (int y = 0; y < image.height; ++y) {
      add_row(&image.at(0, y), y > 0 ? &image.at(0, y - 1) : nullptr, before != nullptr ? &before->at(0, y) : nullptr,
              image.width);
    }
  }

  std::vector<Shade> shades;
  std::vector<Run> runs;

 private:
  static std::uint32_t bits(const Pixel& pixel) { return std::bit_cast<std::uint32_t>(pixel); }

  void add_row(const Pixel* row, const Pixel* above, const Pixel* before, int width) {
    for (int x = 0, end = 0; x < width; x = end) {
      const std::uint32_t color = bits(row[x]);
      std::uint32_t changes = before != nullptr ? 0 : 1;
      for (; end < width && bits(row[end]) == color; ++end)
        changes |= before != nullptr ? bits(before[end]) ^ color : 0;
      const std::uint32_t length = end - x;
      const bool shows = row[x].alpha >= 128;
      const bool is_needed = shows && changes != 0;
      const bool is_flat = shows && length >= 3 && above != nullptr && bits(above[x + length / 2]) == color;
      Shade* shade = is_needed || is_flat ? &shade_of(row[x]) : nullptr;
      if (is_flat) shade->area += length;
      if (is_needed) shade->pixels += length;
      runs.push_back({is_needed ? shade->number : kLeftOut, length});
    }
  }

  Shade& shade_of(Pixel pixel) {
    pixel.alpha = 255;
    const std::uint32_t number = numbering_(bits(pixel));
    if (number == shades.size()) shades.push_back({{pixel.red, pixel.green, pixel.blue}, number});
    return shades[number];
  }

  Numbering<std::uint32_t, decltype([](std::uint32_t color) { return scramble(color); })> numbering_{2048};
};

// Shades that will share one colour.
struct Box {
  explicit Box(std::span<Shade> members) : shades(members) {
    double weight = 0;
    glm::dvec3 squares(0);
    for (const Shade& shade : shades) {
      const glm::dvec3 color(shade.color);
      weight += shade.pixels;
      mean += color * static_cast<double>(shade.pixels);
      squares += color * color * static_cast<double>(shade.pixels);
    }
    mean /= weight;
    const glm::dvec3 errors = squares - mean * mean * weight;
    axis = errors.g >= std::max(errors.r, errors.b) ? 1 : errors.r >= errors.b ? 0 : 2;
    error = shades.size() > 1 ? errors.r + errors.g + errors.b : -1;
  }

  std::span<Shade> shades;
  glm::dvec3 mean{0};
  double error;
  int axis;
};

// Again and again, the box with the largest squared error is cut at its mean.
void add_boxes(std::span<Shade> shades, std::vector<Box>& boxes) {
  if (shades.empty()) return;
  boxes.emplace_back(shades);
  while (boxes.size() < kColors) {
    Box& worst = *std::ranges::max_element(boxes, {}, &Box::error);
    if (worst.shades.size() == 1) return;
    const auto is_low = [&](const Shade& shade) { return shade.color[worst.axis] < worst.mean[worst.axis]; };
    const std::size_t low =
        std::clamp<std::size_t>(std::partition(worst.shades.begin(), worst.shades.end(), is_low) - worst.shades.begin(),
                                1, worst.shades.size() - 1);
    const Box high(worst.shades.subspan(low));
    worst = Box(worst.shades.first(low));
    boxes.push_back(high);
  }
}

}  // namespace

void reduce_colors(const Image& image, const Image* before, Paletted& reduced) {
  Histogram histogram(image, before);
  std::vector<Shade>& shades = histogram.shades;
  std::vector<std::uint8_t> index_of(shades.size());
  std::erase_if(shades, [](const Shade& shade) { return shade.pixels == 0; });
  const auto flat_end = std::partition(shades.begin(), shades.end(), [](const Shade& shade) { return shade.area > 0; });
  std::ranges::sort(shades.begin(), flat_end, std::greater(), &Shade::area);
  const std::size_t flat = flat_end - shades.begin();
  const std::size_t exact = flat <= kMostExact ? flat : kExactAmongMany;

  std::vector<Box> boxes;
  for (Shade& shade : std::span(shades).first(exact)) boxes.emplace_back(std::span(&shade, 1));
  add_boxes(std::span(shades).subspan(exact), boxes);
  reduced.rgb.assign(3, 0);
  for (const Box& box : boxes) {
    for (const Shade& shade : box.shades) index_of[shade.number] = reduced.rgb.size() / 3;
    for (int channel = 0; channel < 3; ++channel) reduced.rgb.push_back(std::lround(box.mean[channel]));
  }

  reduced.indices.resize(image.pixels.size());
  std::uint8_t* out = reduced.indices.data();
  for (const auto& [number, length] : histogram.runs)
    out = std::fill_n(out, length, number != kLeftOut ? index_of[number] : 0);
}

}  // namespace limn
