#include "geometry/texture.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace limn {
namespace {

constexpr int kRampPixels = 1024;

glm::dvec4 channels(const Pixel& p) { return {p.red, p.green, p.blue, p.alpha}; }
glm::dvec4 channels(const Color& c) { return {c.red, c.green, c.blue, 255.0 * c.alpha}; }

Pixel rounded(const glm::dvec4& value) {
  const glm::vec<4, std::uint8_t> bytes(value + 0.5);
  return {bytes.r, bytes.g, bytes.b, bytes.a};
}

Pixel premultiplied(const glm::dvec4& value) { return rounded({Vec3(value) * (value.a / 255), value.a}); }

Image row_of(const Ramp& ramp) {
  Image row{kRampPixels, 1};
  for (int i = 0; i < kRampPixels; ++i) {
    row.pixels.push_back(premultiplied(channels(color_along(ramp.stops, i / (kRampPixels - 1.0)))));
  }
  return row;
}

// Each new pixel is the mean of its share of the old ones, which for an odd size is not a whole number of them.
Image halved(const Image& image) {
  Image half{(image.width + 1) / 2, (image.height + 1) / 2};
  const Vec2 span(1.0 * image.width / half.width, 1.0 * image.height / half.height);
  half.pixels.reserve(static_cast<std::size_t>(half.width) * half.height);
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      const Vec2 low = Vec2(x, y) * span;
      const Vec2 high = glm::min(low + span, Vec2(image.width, image.height));
      glm::dvec4 sum(0);
      for (int j = static_cast<int>(low.y); j < high.y; ++j) {
        for (int i = static_cast<int>(low.x); i < high.x; ++i) {
          const Vec2 share = glm::min(Vec2(i + 1, j + 1), high) - glm::max(Vec2(i, j), low);
          sum += channels(image.at(i, j)) * (share.x * share.y);
        }
      }
      half.pixels.push_back(rounded(sum / (span.x * span.y)));
    }
  }
  return half;
}

bool is_opaque(const Image& image) {
  return std::ranges::all_of(image.pixels, [](const Pixel& pixel) { return pixel.alpha == 255; });
}

}  // namespace

Color color_along(const std::vector<Gradient::Stop>& stops, double t) {
  const auto next = std::ranges::upper_bound(stops, t, {}, &Gradient::Stop::at);
  const Gradient::Stop& before = next == stops.begin() ? *next : next[-1];
  const Gradient::Stop& after = next == stops.end() ? before : *next;
  const double share = after.at > before.at ? (t - before.at) / (after.at - before.at) : 0;
  const Pixel mixed = rounded(glm::mix(channels(before.color), channels(after.color), share));
  return {mixed.red, mixed.green, mixed.blue,
          static_cast<float>(std::lerp(before.color.alpha, after.color.alpha, share))};
}

Texture::Texture(Ramp ramp)
    : source_(std::move(ramp)), levels_{row_of(std::get<Ramp>(source_))}, opaque_(is_opaque(levels_[0])) {}

Texture::Texture(Image image)
    : source_(std::move(image)), levels_{std::get<Image>(source_)}, opaque_(is_opaque(levels_[0])) {
  if (!opaque_) {
    for (Pixel& pixel : levels_[0].pixels) pixel = premultiplied(channels(pixel));
  }
  while (levels_.back().pixels.size() > 1) levels_.push_back(halved(levels_.back()));
}

Pixel Texture::at(const Vec2& point) const {
  Vec2 place = point;
  if (const Ramp* gradient = ramp(); gradient != nullptr && gradient->radial) {
    const Vec2 ray = point - gradient->focus;
    const double room = 1 - glm::dot(gradient->focus, gradient->focus);
    const double lean = glm::dot(ray, gradient->focus);
    place.x = (lean + std::sqrt(lean * lean + room * glm::dot(ray, ray))) / room;
  }
  const Image& pixels = levels_[0];
  const auto index = [](double t, int size) { return t > 0 ? static_cast<int>(std::min(t * size, size - 1.0)) : 0; };
  return pixels.at(index(place.x, pixels.width), index(place.y, pixels.height));
}

}  // namespace limn
