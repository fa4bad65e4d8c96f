#pragma once

#include <memory>

#include "raster/bins.hpp"

namespace limn {

/// Drawing to Image. It keeps its memory from frame to frame.
class Rasteriser {
 public:
  /// `is_as_left` promises that the image is just as the last call left it.
  void draw(const Drawing& drawing, std::span<const InkPiece> ink, Image& image, bool is_as_left = false);

 private:
  struct Worker {
    Tile tile;
    TileMemory memory;
  };
  /// Tiles in one row: one that has something in it, or a run of empty ones to clear.
  struct Task {
    int row;
    int column;
    int empty_tiles;
  };

  void plan_tasks();

  Bins bins_;
  std::vector<bool> blank_tiles_;
  std::vector<Task> tasks_;
  std::vector<Pixel> blank_row_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

/// Blends a picture over another of its size.
void lay_over(const Image& layer, Image& image);

}  // namespace limn
