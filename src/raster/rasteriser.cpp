#include "raster/rasteriser.hpp"

#include "scene/pixel.hpp"

namespace limn {

void Rasteriser::plan_tasks() {
  tasks_.clear();
  blank_tiles_.resize(static_cast<std::size_t>(bins_.rows()) * bins_.columns());
  auto is_blank = blank_tiles_.begin();
  for (int row = 0; row < bins_.rows(); ++row) {
    bool is_clearing = false;
    for (int column = 0; column < bins_.columns(); ++column, ++is_blank) {
      const bool is_empty = bins_.is_empty(column, row);
      const bool clears = is_empty && !*is_blank;
      if (!is_empty || (clears && !is_clearing)) tasks_.push_back({row, column, 0});
      if (clears) ++tasks_.back().empty_tiles;
      is_clearing = clears;
      *is_blank = is_empty;
    }
  }
}

void Rasteriser::draw(const Drawing& drawing, std::span<const InkPiece> ink, Image& image, bool is_as_left) {
  const Pixel blank = pixel_of(drawing.background);
  if (!is_as_left || image.width != drawing.size.width || image.height != drawing.size.height ||
      blank != blank_row_[0]) {
    blank_tiles_.clear();
    blank_row_.assign(drawing.size.width, blank);
  }
  image.width = drawing.size.width;
  image.height = drawing.size.height;
  image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
  bins_.fill(drawing, ink);
  plan_tasks();

  const bool has_translucent_faces = !std::ranges::all_of(drawing.surfaces, &Surface::hides);
  workers_.resize(std::max(workers_.size(), worker_count()));
  parallel_queue(tasks_.size(), [&](std::size_t index, std::size_t next) {
    const Task& task = tasks_[next];
    if (task.empty_tiles > 0) {
      const int left = task.column * kTileWidth;
      const int width = std::min(task.empty_tiles * kTileWidth, image.width - left);
      for (int y = task.row * kTileHeight; y < std::min((task.row + 1) * kTileHeight, image.height); ++y) {
        std::copy_n(blank_row_.data(), width, &image.pixels[static_cast<std::size_t>(y) * image.width + left]);
      }
      return;
    }
    if (!workers_[index]) workers_[index] = std::make_unique_for_overwrite<Worker>();
    auto& [tile, memory] = *workers_[index];
    tile.drawing = &drawing;
    tile.ink = ink;
    tile.has_translucent_faces = has_translucent_faces;
    bins_.collect(task.column, task.row, tile);
    draw_tile(tile, memory, image);
  });
}

void lay_over(const Image& layer, Image& image) {
  parallel_for(image.pixels.size(), [over = layer.pixels.data(), under = image.pixels.data()](std::size_t i) {
    const Pixel top = over[i];
    if (top.alpha == 0) return;
    if (top.alpha == 255) {
      under[i] = top;
      return;
    }
    const int own = top.alpha * 255;
    const int through = under[i].alpha * (255 - top.alpha);
    const auto mix = [&](int a, int b) {
      return static_cast<std::uint8_t>((a * own + b * through + (own + through) / 2) / (own + through));
    };
    under[i] = {mix(top.red, under[i].red), mix(top.green, under[i].green), mix(top.blue, under[i].blue),
                static_cast<std::uint8_t>((own + through + 127) / 255)};
  });
}

}  // namespace limn
