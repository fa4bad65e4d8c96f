#include "vector/washes.hpp"

#include <glm/matrix.hpp>

#include "base/parallel.hpp"

namespace limn {
namespace {

// How far, in pixels, an affine map that is right at the middle can be off within the rectangle.
double distortion(const Shader& shader, const Rect& rect) {
  const Vec3 w = glm::transpose(shader.from_canvas)[2];
  const Vec2 half = (rect.high - rect.low) / 2.0;
  return glm::dot(glm::abs(Vec2(w)), half) / std::abs(glm::dot(w, Vec3(rect.low + half, 1))) * glm::length(half);
}

Page::Frame frame_at(const Shader& shader, const Vec2& point) {
  const glm::dmat2 axes = glm::inverse(shader.slopes_at(point));
  return {point - axes * shader.place_of(point), axes[0], axes[1]};
}

glm::vec4 sample(const Image& image, const Vec2& place) {
  const Vec2 last(image.width - 1, image.height - 1);
  const Vec2 at = glm::clamp(place * (last + 1.0) - 0.5, Vec2(0), last);
  const auto texel = [&](double dx, double dy) {
    const glm::ivec2 index(glm::min(at + Vec2(dx, dy), last));
    const Pixel& p = image.at(index.x, index.y);
    return glm::vec4(p.red, p.green, p.blue, p.alpha);
  };
  const glm::vec2 share = glm::fract(at);
  return glm::mix(glm::mix(texel(0, 0), texel(1, 0), share.x), glm::mix(texel(0, 1), texel(1, 1), share.x), share.y);
}

// The part of the canvas that the image lies on.
Rect rect_of(const Shader& shader, const Vec2& canvas) {
  const Matrix to_canvas = glm::inverse(shader.from_canvas);
  Convex corners;
  for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
    const Vec3 place = to_canvas * Vec3(corner, 1);
    if (place.z <= 0) return {Vec2(0), canvas};
    corners.push_back(Vec2(place) / place.z);
  }
  const Rect rect = rect_around(corners);
  return {glm::clamp(glm::floor(rect.low) - 1.0, Vec2(0), canvas - 1.0),
          glm::clamp(glm::ceil(rect.high) + 1.0, Vec2(1), canvas)};
}

// An image that is only moved, turned or stretched goes in as it is. Otherwise it is drawn anew, finer than the page.
Page::Picture picture_of(const Shader& shader, const Vec2& canvas) {
  const Rect rect = rect_of(shader, canvas);
  if (distortion(shader, rect) < 0.1 && shader.gain == 1) {
    return {{shader.texture, shader.texture->image()}, frame_at(shader, (rect.low + rect.high) / 2.0)};
  }
  constexpr double kFinest = 2;
  constexpr double kMostPixels = 16e6;
  const Vec2 size = rect.high - rect.low;
  const glm::ivec2 pixels(glm::ceil(size * std::min(kFinest, std::sqrt(kMostPixels / (size.x * size.y)))));
  Image image{pixels.x, pixels.y, std::vector<Pixel>(static_cast<std::size_t>(pixels.x) * pixels.y)};
  parallel_for(image.pixels.size(), [&](std::size_t i) {
    const std::size_t row = i / pixels.x;
    const Vec2 point = rect.low + (Vec2(i % pixels.x, row) + 0.5) * size / Vec2(pixels);
    const Vec2 place = shader.place_of(point);
    if (!std::isfinite(place.x + place.y)) return;
    const glm::vec4 texel = sample(shader.texture->levels()[shader.level_at(point)], place);
    const Color color = color_of(rounded_rgb(shader.color_of(texel)), 1);
    image.pixels[i] = {color.red, color.green, color.blue, static_cast<std::uint8_t>(std::lround(texel.a))};
  });
  return {std::make_shared<Image>(std::move(image)), {rect.low, {size.x, 0}, {0, size.y}}};
}

}  // namespace

bool is_even_in(const Shader& shader, const Rect& rect) {
  constexpr double kMostPixels = 0.75;
  constexpr double kMostShare = 0.01;  // Of the gradient's length.
  if (shader.texture->ramp() == nullptr) return true;
  const double pixels = distortion(shader, rect);
  const glm::dmat2 slopes = shader.slopes_at((rect.low + rect.high) / 2.0);
  return pixels < kMostPixels || pixels * std::max(glm::length(slopes[0]), glm::length(slopes[1])) < kMostShare;
}

Page::Paint paint_for(const Drawing& drawing, const Wash& wash, const Vec2& point) {
  if (wash.shader == kNoIndex) return color_of(wash.color, wash.opacity);
  const Shader& shader = drawing.shaders[wash.shader];
  if (const Ramp* ramp = shader.texture->ramp()) {
    Page::Ramp paint{ramp->stops, ramp->radial, ramp->focus, frame_at(shader, point)};
    for (auto& [at, color] : paint.stops) {
      color = color_of(rounded_rgb(shader.toned(channels_of(rgb_of(color)))), color.alpha * wash.opacity);
    }
    return paint;
  }
  Page::Picture picture = picture_of(shader, drawing.extent());
  picture.opacity = wash.opacity;
  return picture;
}

std::vector<Page::Paint> Palette::paints_for(std::span<const Wash> washes, const Vec2& point) {
  std::vector<Page::Paint> paints;
  for (const Wash& wash : washes) {
    const auto known = pictures_.find(wash);
    paints.push_back(known != pictures_.end() ? known->second : paint_for(drawing_, wash, point));
    if (std::holds_alternative<Page::Picture>(paints.back())) pictures_.try_emplace(wash, paints.back());
  }
  const auto is_plain = [](const Page::Paint& paint) { return std::holds_alternative<Color>(paint); };
  const auto* ramp = std::get_if<Page::Ramp>(&*std::ranges::min_element(paints, {}, is_plain));
  if (ramp == nullptr || paints.size() == 1 || std::ranges::count_if(paints, is_plain) + 1 != std::ssize(paints))
    return paints;

  Page::Ramp merged{{}, ramp->radial, ramp->focus, ramp->frame};
  const auto add_stop = [&](double at, const Color& own) {
    glm::vec4 sum(0);
    for (const Page::Paint& paint : paints) {
      const Color& color = is_plain(paint) ? std::get<Color>(paint) : own;
      sum = glm::mix(sum, glm::vec4(channels_of(rgb_of(color)), 1), color.alpha);
    }
    merged.stops.push_back(
        {at, color_of(sum.a > 0 ? rounded_rgb(glm::vec3(sum) / sum.a) : rgb_of(own), std::round(255 * sum.a) / 255)});
  };
  for (const Gradient::Stop* last = nullptr; const Gradient::Stop& stop : ramp->stops) {
    // Where alpha changes, the blend is a curve.
    constexpr int kSteps = 6;
    for (int i = 1; i < kSteps && last != nullptr && last->at < stop.at && last->color.alpha != stop.color.alpha; ++i) {
      const double at = std::lerp(last->at, stop.at, 1.0 * i / kSteps);
      add_stop(at, color_along(ramp->stops, at));
    }
    add_stop(stop.at, stop.color);
    last = &stop;
  }
  return {merged};
}

}  // namespace limn
