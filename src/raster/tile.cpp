// The passes of one tile, compiled once for each instruction set.
#include "raster/tile.hpp"

#include <cstring>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/tile.cpp"
#include <hwy/foreach_target.h>
#include "raster/ink-inl.hpp"
#include "raster/layers-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {

// Large faces are all compared at the tile's centre, so that parallel ones come out in order however close they are.
double sorting_depth(const Tile& tile, const std::array<Vec3, 3>& corners) {
  const Vec3 size = bounds_of(corners).size();
  if (std::max(size.x, size.y) < kTileWidth) return (corners[0].z + corners[1].z + corners[2].z) / 3;
  const Vec2 center = tile.origin + Vec2(kTileWidth, kTileHeight) / 2.0;
  const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  const double depth = corners[0].z - glm::dot(Vec2(normal), center - Vec2(corners[0])) / normal.z;
  return std::clamp(depth, corners[0].z - 2 * size.z, corners[0].z + 2 * size.z);
}

// Lists the layers that need samples, and the circles in front of them all.
void sort_out(const Tile& tile, TileMemory& memory) {
  const Drawing& drawing = *tile.drawing;
  memory.layers.clear();
  memory.circles.clear();
  const auto add_layer = [&](double depth, Index source, std::size_t item, const Bounds& bounds) HWY_ATTR {
    const Patch patch = patch_around(Vec2(bounds.low) - tile.origin, Vec2(bounds.high) - tile.origin);
    memory.layers.push_back({depth, source, static_cast<Index>(item), patch.top, patch.bottom});
  };
  for (const Index index : tile.has_translucent_faces ? std::span(tile.triangles) : std::span<const Index>()) {
    const Triangle& triangle = drawing.triangles[index];
    const Surface& surface = drawing.surfaces[triangle.surface];
    if (surface.hides()) continue;
    const auto corners = drawing.corners_of(triangle);
    add_layer(sorting_depth(tile, corners), surface.source, index, bounds_of(corners));
  }
  for (const Index index : tile.circles) {
    const Circle& circle = drawing.circles[index];
    if (circle.center.z + kTouching * drawing.depth_of_pixel(circle.center.z) < tile.nearest_face) {
      memory.circles.push_back(index);
    } else {
      add_layer(circle.center.z, circle.source, drawing.triangles.size() + index, bounds_of(circle));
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
      [&](const Layer& layer) { return kTouching * drawing.depth_of_pixel(layer.depth); },
      [](const Layer& layer) { return layer.order; });
}

// Puts the pixels over the background and into the image.
void write_out(const Tile& tile, const TileMemory& memory, Image& image) {
  const Color& background = tile.drawing->background;
  const glm::vec4 below = paint_of(rgb_of(background)) * background.alpha;
  const glm::ivec2 origin(tile.origin);
  const int width = std::min(kTileWidth, image.width - origin.x);
  const int height = std::min(kTileHeight, image.height - origin.y);
  for (int top = 0; top < height; top += PixelGrid::kHeight) {
    alignas(64) std::array<std::uint32_t, std::size_t{kTileWidth} * PixelGrid::kLanes> cells;
    for (int i = 0; i < std::ssize(cells); i += kVector) {
      const int index = top / PixelGrid::kHeight * PixelGrid::kPitch + i;
      const Floats clear = hn::NegMulAdd(load(memory.pixels[3], index), all(1.0 / 255), all(1.0F));
      const auto channel = [&](int c)
                               HWY_ATTR { return hn::MulAdd(all(below[c]), clear, load(memory.pixels[c], index)); };
      const Floats alpha = channel(3);
      const Floats gain =
          background.alpha == 1 ? all(1.0F) : hn::IfThenElseZero(alpha > all(0.5F), all(255.0F) / alpha);
      const auto straight = [&](int c) HWY_ATTR { return hn::Min(hn::Max(channel(c) * gain, all(0.0F)), all(255.0F)); };
      store(cells, i, pack(straight(0), straight(1), straight(2), alpha));
    }
    for (int x = 0; x < width; x += kVector) {
      std::array<Words, PixelGrid::kHeight> lines;
      hn::LoadInterleaved4(WordTag(), &cells[x * std::size_t{PixelGrid::kLanes}], lines[0], lines[1], lines[2],
                           lines[3]);
      for (int y = 0; y < std::min(PixelGrid::kHeight, height - top); ++y) {
        void* out = &image.pixels[static_cast<std::size_t>(origin.y + top + y) * image.width + origin.x + x];
        if (x + kVector <= width) {
          std::memcpy(out, &lines[y], sizeof(Words));
        } else {
          std::memcpy(out, &lines[y], (width - x) * sizeof(Pixel));
        }
      }
    }
  }
}

void draw_passes(Tile& tile, TileMemory& memory, Image& image) {
  memory.last_shader = nullptr;
  sort_out(tile, memory);
  if (tile.triangles.empty()) {
    for (auto& channel : memory.pixels) fill(channel, 0);
  } else {
    if (memory.layers.empty()) {
      draw_opaque_faces<false>(tile, memory);
    } else {
      draw_opaque_faces<true>(tile, memory);
      draw_layers(tile, memory);
    }
    average_samples(memory);
  }
  if (!memory.circles.empty()) draw_front_circles(tile, memory.circles, memory);
  if (!tile.pieces.empty()) draw_ink(tile, memory);
  write_out(tile, memory, image);
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "base/simd.hpp"

namespace limn {

void draw_tile(Tile& tile, TileMemory& memory, Image& image) { LIMN_DISPATCH(draw_passes)(tile, memory, image); }

}  // namespace limn
#endif
