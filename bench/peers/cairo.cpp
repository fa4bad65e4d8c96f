// Cairo draws a translucent dot at each point, far to near, with one thread for each band of the picture.
//
// usage: peer_cairo dots MODEL.obj FRAMES
#include <cairo.h>

#include <cstring>
#include <memory>
#include <numbers>
#include <thread>
#include <unordered_map>

#include "frames.hpp"

namespace peer {
namespace {

constexpr double kRadius = 12;

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;
using Context = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

// Masks kept by the quarter pixel of place and radius are several times faster than filling arcs.
class Stamps {
 public:
  void stamp(cairo_t* onto, const glm::dvec2& center, double radius) {
    const glm::ivec3 quarters(glm::dvec3(center, radius) * 4.0 + 0.5);
    const int half = quarters.z / 4 + 1;
    const auto [place, is_new] =
        masks_.try_emplace(quarters.z * 16 + (quarters.y & 3) * 4 + (quarters.x & 3), nullptr, cairo_surface_destroy);
    Surface& mask = place->second;
    if (is_new) {
      mask.reset(cairo_image_surface_create(CAIRO_FORMAT_A8, 2 * half + 1, 2 * half + 1));
      const Context context(cairo_create(mask.get()), cairo_destroy);
      cairo_arc(context.get(), half + (quarters.x & 3) / 4.0, half + (quarters.y & 3) / 4.0, quarters.z / 4.0, 0,
                2 * std::numbers::pi);
      cairo_fill(context.get());
    }
    cairo_mask_surface(onto, mask.get(), (quarters.x >> 2) - half, (quarters.y >> 2) - half);
  }

 private:
  std::unordered_map<int, Surface> masks_;
};

class Dots {
 public:
  explicit Dots(Model model) : model_(std::move(model)), stamps_(std::thread::hardware_concurrency()) {}

  void operator()(const glm::dmat3& view, Pixels& pixels) {
    dots_.clear();
    for (const glm::dvec3& point : model_.points) dots_.emplace_back(pixel_of(view * point), (view * point).z);
    const auto& order = sort_(dots_.size(), [&](std::size_t i) { return dots_[i].z; });
    std::vector<std::jthread> threads;
    for (std::size_t band = 1; band < stamps_.size(); ++band)
      threads.emplace_back([&, band] { draw(band, order, pixels); });
    draw(0, order, pixels);
  }

 private:
  void draw(std::size_t band, const std::vector<std::uint32_t>& order, Pixels& pixels) {
    const auto top = static_cast<int>(kHeight * band / stamps_.size());
    const auto bottom = static_cast<int>(kHeight * (band + 1) / stamps_.size());
    auto* bytes = reinterpret_cast<unsigned char*>(&pixels[top * kWidth]);
    std::memset(bytes, 255, (bottom - top) * kWidth * 4);
    const Surface surface(
        cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_ARGB32, kWidth, bottom - top, kWidth * 4),
        cairo_surface_destroy);
    cairo_surface_set_device_offset(surface.get(), 0, -top);
    const Context context(cairo_create(surface.get()), cairo_destroy);
    // Red and blue are swapped, so that Cairo's words land in memory as RGBA.
    cairo_set_source_rgba(context.get(), 0.71, 0.47, 0.12, 0.6);
    for (const std::uint32_t i : order) {
      const double radius = kRadius * scale_at(dots_[i].z);
      if (dots_[i].y + radius + 1 >= top && dots_[i].y - radius - 1 <= bottom)
        stamps_[band].stamp(context.get(), dots_[i], radius);
    }
  }

  Model model_;
  std::vector<Stamps> stamps_;
  std::vector<glm::dvec3> dots_;
  DepthSort sort_;
};

}  // namespace
}  // namespace peer

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  peer::Dots dots(peer::load(argv[2]));
  peer::time_frames(std::atoi(argv[3]), dots);
}
