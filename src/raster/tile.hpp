#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <span>

#include "limn/render.hpp"
#include "visibility/ink.hpp"

namespace limn {

inline constexpr int kTileWidth = 64;
inline constexpr int kTileHeight = 32;

/// A rectangle of pixels, from the first to one past the last.
struct Patch {
  int left, top, right, bottom;

  [[nodiscard]] Patch rows_of(const Patch& other) const {
    return {left, std::max(top, other.top), right, std::min(bottom, other.bottom)};
  }
};

/// How a tile's values lie in memory. Each row is a line of cells, and each cell's values fill adjacent lanes.
template <int Lanes, int Height>
struct Grid {
  static constexpr int kLanes = Lanes;    ///< Values in a cell, which is one pixel wide.
  static constexpr int kHeight = Height;  ///< Of a row, in pixels.
  static constexpr int kRows = kTileHeight / Height;
  static constexpr int kPitch = kTileWidth * Lanes + 16;  ///< Padded, or rows would share their cache sets.
  static constexpr int kSize = kRows * kPitch;

  template <class T>
  struct alignas(64) Plane : std::array<T, kSize> {};

  /// Premultiplied red, green, blue and alpha, each from 0 to 255.
  using Colors = std::array<Plane<float>, 4>;
};

/// Eight samples a pixel, no two in one row or column. They are a little off the sixteenths, so that edges at round
/// coordinates miss them, and have so few digits that adding a pixel's position is exact.
struct SampleGrid : Grid<8, 1> {
  static constexpr float x_of(int lane) { return std::array{9, 7, 13, 5, 3, 1, 11, 15}[lane] / 16.0F + 361 / 32768.0F; }
  static constexpr float y_of(int lane) { return std::array{5, 11, 9, 3, 13, 7, 15, 1}[lane] / 16.0F + 197 / 32768.0F; }
};

/// Pixel centres, four rows at a time: a vector then covers a block, which suits small and thin marks.
struct PixelGrid : Grid<4, 4> {
  static constexpr float x_of(int /*lane*/) { return 0.5F; }
  static constexpr float y_of(int lane) { return static_cast<float>(lane) + 0.5F; }
};

/// Pixel centres in plain rows.
struct TexelGrid : Grid<1, 1> {
  static constexpr float x_of(int /*lane*/) { return 0.5F; }
  static constexpr float y_of(int /*lane*/) { return 0.5F; }
};

/// A tile as squares of two by two pixels. They are numbered down upright strips, so a vector of them is compact.
struct Blocks {
  static constexpr int kStripWidth = 8;
  static constexpr unsigned kAcross = kStripWidth / 2;
  static constexpr unsigned kInStrip = kAcross * kTileHeight / 2;
  static constexpr unsigned kCount = kTileWidth * kTileHeight / 4;

  struct alignas(64) Plane : std::array<float, kCount> {};

  static constexpr unsigned left_of(unsigned block) { return block / kInStrip * kStripWidth + block % kAcross * 2; }
  static constexpr unsigned top_of(unsigned block) { return block % kInStrip / kAcross * 2; }
};

/// What touches one tile, in the Drawing's order.
struct Tile {
  const Drawing* drawing = nullptr;
  std::span<const InkPiece> ink;
  Vec2 origin{};

  std::vector<Index> triangles;
  std::vector<Index> circles;
  std::vector<Index> pieces;
  bool has_translucent_faces = false;
  double nearest_face = 0;
  double base_depth = 0;  ///< Depths are kept as floats relative to this, which is near the faces that matter most.
};

/// A translucent triangle or a circle, in painting order.
struct Layer {
  double depth;
  double slack;  ///< As in tie_slack().
  Index source;
  Index item;  ///< Numbered as in Occluders.
  int top;     ///< The rows that it spans.
  int bottom;
  int order = 0;  ///< Among the tile's layers, by the scene's order. The triangles of a surface that unites share it.
};

/// One layer for each of a vector of samples, where the layers must be sorted sample by sample.
struct alignas(64) Fragments {
  std::array<float, 16> depth;
  std::array<float, 16> strength;
  std::array<std::uint32_t, 16> paint;
  std::array<std::int32_t, 16> order;
};

/// A triangle of a solid stroke, as it is put in order.
struct Rod {
  double depth;
  Index triangle;
  int slab;
};

/// One pen's ink at one pixel, where inks of several colours meet.
struct Blot {
  Index next;
  Index piece;
  float strength;
};

/// What crosses_over() said of two pieces. It serves all the pixels that they share.
struct Verdict {
  Ends pieces;
  std::optional<bool> is_over;
};

/// One thread's working memory.
struct TileMemory {
  PixelGrid::Colors pixels;
  PixelGrid::Plane<float> mask;
  PixelGrid::Plane<float> distance;
  PixelGrid::Plane<Index> owner;
  PixelGrid::Plane<Index> heads;
  TexelGrid::Plane<std::uint32_t> texels;
  const Shader* last_shader = nullptr;
  bool shaded_whole = false;

  std::uint32_t blank = 0;  ///< The colour of a sample with no face.
  Blocks::Plane farthest;   ///< No sample of a block is farther.
  SampleGrid::Plane<float> depth;
  SampleGrid::Plane<std::uint32_t> color;
  SampleGrid::Plane<std::int32_t> source;

  SampleGrid::Colors blended;
  SampleGrid::Plane<float> last_depth;
  SampleGrid::Plane<std::int32_t> last_order;

  Buffer<Rod> rods;
  std::vector<Layer> layers;
  std::vector<Index> circles;
  std::array<Buffer<Fragments>, SampleGrid::kPitch / 4> stacks;  ///< For each vector of a row, from far to near.
  std::vector<Blot> blots;
  std::vector<Blot> stack;
  std::array<Verdict, 512> verdicts;  ///< The latest, by a hash.
};

/// Draws a tile into its place in the image. It may reorder the tile's lists.
void draw_tile(Tile& tile, TileMemory& memory, Image& image);

}  // namespace limn
