// The passes of one tile, compiled once for each instruction set.
#include "raster/tile.hpp"

#include <hwy/cache_control.h>

#include <cstring>

#include "raster/rod_order.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/tile.cpp"
#include <hwy/foreach_target.h>
#include "raster/ink-inl.hpp"
#include "raster/layers-inl.hpp"
#include "raster/opaque-inl.hpp"
#include "raster/resolve-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {

// A face's depth, and how near another must be to tie with it. Large faces and flat shapes are all compared at the
// tile's centre, so that parallel ones come out in order however close they are.
std::pair<double, double> sorting_depth(const Tile& tile, const std::array<Vec3, 3>& corners, bool is_figure) {
  const Vec3 size = bounds_of(corners).size();
  const auto plane = DepthPlane::through(corners);
  const Vec2 center = tile.origin + Vec2(kTileWidth, kTileHeight) / 2.0;
  // A level sliver must still reach the centre, or parallel panes that are made of them would be out of order.
  const double most = 2 * size.z + kTileWidth * tile.drawing->depth_of_pixel(corners[0].z);
  const double depth = std::max(size.x, size.y) < kTileWidth && !is_figure
                           ? (corners[0].z + corners[1].z + corners[2].z) / 3
                           : corners[0].z + std::clamp(plane.rise_to(center), -most, most);
  return {depth, tie_slack(tile.drawing->depth_of_pixel(depth), plane.steepness())};
}

// Lists the layers that need samples, and the circles in front of them all.
void sort_out(const Tile& tile, TileMemory& memory) {
  const Drawing& drawing = *tile.drawing;
  memory.layers.clear();
  memory.circles.clear();
  const auto add_layer = [&](std::pair<double, double> depth, Index source, std::size_t item,
                             const Bounds& bounds) HWY_ATTR {
    const Patch patch = patch_around(Vec2(bounds.low) - tile.origin, Vec2(bounds.high) - tile.origin);
    memory.layers.push_back({depth.first, depth.second, source, static_cast<Index>(item), patch.top, patch.bottom});
  };
  for (const Index index : tile.has_translucent_faces ? std::span(tile.triangles) : std::span<const Index>()) {
    const Triangle& triangle = drawing.triangles[index];
    const Surface& surface = drawing.surfaces[triangle.surface];
    if (surface.hides()) continue;
    const auto corners = drawing.corners_of(triangle);
    add_layer(sorting_depth(tile, corners, surface.is_figure), surface.source, index, bounds_of(corners));
  }
  for (std::size_t i = 0; i < tile.circles.size(); ++i) {
    // A circle may span two lines of the cache.
    const Circle& soon = drawing.circles[tile.circles[std::min(i + 32, tile.circles.size() - 1)]];
    hwy::Prefetch(&soon.center);
    hwy::Prefetch(&soon.source);
    const Index index = tile.circles[i];
    const Circle& circle = drawing.circles[index];
    const double slack = kTouching * drawing.depth_of_pixel(circle.center.z);
    if (circle.center.z + slack < tile.nearest_face) {
      memory.circles.push_back(index);
    } else {
      add_layer({circle.center.z, slack}, circle.source, drawing.triangles.size() + index, bounds_of(circle));
    }
  }

  std::ranges::sort(memory.layers, {}, [](const Layer& layer) { return std::pair(layer.source, layer.item); });
  const auto uniting_surface = [&](const Layer& layer) {
    const Index surface = layer.item < drawing.triangles.size() ? drawing.triangles[layer.item].surface : kNoIndex;
    return surface != kNoIndex && drawing.surfaces[surface].unites ? surface : kNoIndex;
  };
  for (std::size_t i = 1; i < memory.layers.size(); ++i) {
    const Index surface = uniting_surface(memory.layers[i]);
    memory.layers[i].order =
        memory.layers[i - 1].order + (surface != kNoIndex && surface == uniting_surface(memory.layers[i - 1]) ? 0 : 1);
  }
  sort_far_to_near(
      std::span(memory.layers), [](const Layer& layer) { return layer.depth; },
      [](const Layer& layer) { return layer.slack; }, [](const Layer& layer) { return layer.order; });
}

// Stores a vector of pixels, as far as the image goes.
HWY_INLINE void put(Words pixels, const glm::ivec2& place, Image& image) {
  constexpr int kAhead = 8;
  if (place.y >= image.height || place.x >= image.width) return;
  void* out = &image.pixels[static_cast<std::size_t>(place.y) * image.width + place.x];
  // Rows lie too far apart for the processor to look ahead by itself.
  if (place.y + kAhead < image.height) hwy::Prefetch(static_cast<Pixel*>(out) + std::ptrdiff_t{kAhead} * image.width);
  if (place.x + kVector <= image.width) return hn::StoreU(pixels, WordTag(), static_cast<std::uint32_t*>(out));
  alignas(64) std::array<std::uint32_t, kVector> lanes;
  store(lanes, 0, pixels);
  std::memcpy(out, lanes.data(), (image.width - place.x) * sizeof(Pixel));
}

// Puts the pixels over the background and into the image.
template <bool IsOpaque>
void write_pixels(const Tile& tile, const TileMemory& memory, Image& image) {
  const Color& background = tile.drawing->background;
  const Channels below = all(paint_of(rgb_of(background)) * background.alpha);
  const glm::ivec2 origin(tile.origin);
  for (int row = 0; row < PixelGrid::kRows; ++row) {
    alignas(64) std::array<std::uint32_t, std::size_t{kTileWidth} * PixelGrid::kLanes> cells;
    for (int i = 0; i < std::ssize(cells); i += kVector) {
      const int index = row * PixelGrid::kPitch + i;
      const Floats clear = hn::NegMulAdd(load(memory.pixels[3], index), all(1.0 / 255), all(1.0F));
      const auto channel = [&](int c) HWY_ATTR { return hn::MulAdd(below[c], clear, load(memory.pixels[c], index)); };
      if constexpr (IsOpaque) {
        store(cells, i, pack(channel(0), channel(1), channel(2), all(255.0F)));
      } else {
        const Floats alpha = channel(3);
        const Floats gain = hn::IfThenElseZero(alpha > all(0.5F), all(255.0F) / alpha);
        const auto straight = [&](int c)
                                  HWY_ATTR { return hn::Min(hn::Max(channel(c) * gain, all(0.0F)), all(255.0F)); };
        store(cells, i, pack(straight(0), straight(1), straight(2), alpha));
      }
    }
    for (int x = 0; x < kTileWidth; x += kVector) {
      std::array<Words, PixelGrid::kHeight> lines;
      hn::LoadInterleaved4(WordTag(), &cells[x * std::size_t{PixelGrid::kLanes}], lines[0], lines[1], lines[2],
                           lines[3]);
      for (int y = 0; y < PixelGrid::kHeight; ++y)
        put(lines[y], origin + glm::ivec2(x, row * PixelGrid::kHeight + y), image);
    }
  }
}

// For samples that are all opaque, with nothing to go over them.
void write_samples(const Tile& tile, const TileMemory& memory, Image& image) {
  const glm::ivec2 origin(tile.origin);
  for (int y = 0; y < kTileHeight; ++y) {
    for (int x = 0; x < kTileWidth; x += kVector) {
      put(mean_of_samples(memory, y * SampleGrid::kPitch + x * SampleGrid::kLanes), origin + glm::ivec2(x, y), image);
    }
  }
}

void draw_passes(Tile& tile, TileMemory& memory, Image& image) {
  const Color& background = tile.drawing->background;
  memory.last_shader = nullptr;
  sort_out(tile, memory);
  const bool is_plain = background.alpha == 1 && tile.circles.empty() && tile.pieces.empty() && memory.layers.empty();
  memory.blank = is_plain ? opaque_word(rgb_of(background)) : 0;
  if (tile.triangles.empty()) {
    for (auto& channel : memory.pixels) fill(channel, 0);
  } else {
    put_near_rods_first(tile, memory);
    if (memory.layers.empty()) {
      draw_opaque_faces<false>(tile, memory);
    } else {
      draw_opaque_faces<true>(tile, memory);
      draw_layers(tile, memory);
    }
    if (is_plain) return write_samples(tile, memory, image);
    average_samples(memory);
  }
  if (!memory.circles.empty()) draw_front_circles(tile, memory.circles, memory);
  if (!tile.pieces.empty()) draw_ink(tile, memory);
  (background.alpha == 1 ? write_pixels<true> : write_pixels<false>)(tile, memory, image);
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "base/simd.hpp"

namespace limn {

void draw_tile(Tile& tile, TileMemory& memory, Image& image) { LIMN_DISPATCH(draw_passes)(tile, memory, image); }

}  // namespace limn
#endif
