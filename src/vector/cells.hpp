#pragma once

#include "limn/page.hpp"
#include "vector/facet.hpp"
#include "visibility/occluders.hpp"

namespace limn {

/// Convex polygons, end to end.
struct Polygons {
  Buffer<Vec2> points;
  Buffer<Index> ends;

  void add(ConvexView polygon) {
    points.append_range(polygon);
    ends.push_back(points.size());
  }
  void shorten_to(std::size_t count) {
    ends.resize(count);
    points.resize(ends.empty() ? 0 : ends.back());
  }
  [[nodiscard]] std::size_t size() const { return ends.size(); }
  ConvexView operator[](std::size_t i) const {
    return {points.data() + (i == 0 ? 0 : ends[i - 1]), points.data() + ends[i]};
  }
};

/// A convex part of the picture in which the same things show throughout.
struct Cell {
  Index top;      ///< The nearest item.
  Index base;     ///< The nearest that hides, or kNoIndex.
  Rgb color;      ///< All of them blended, and if there is a translucent one, over an opaque background too.
  float alpha;    ///< 0 where a face with no fill shows the background.
  bool one_tint;  ///< The items in front of the base have one colour.
  std::vector<Wash> washes{};  ///< From the bottom up, in place of the colour if there is a texture.
  Vec2 patch{0};               ///< Where its gradients are to be right; see is_even_in().

  bool operator==(const Cell&) const = default;
};

/// Cells that do not overlap.
struct Cells {
  Polygons outlines;
  Buffer<Cell> cells;
};

/// Divides what shows of the items into cells, exactly. Each item loses what the others cover.
Cells find_cells(const Drawing& drawing, std::span<const Index> items, const Progress& progress);

/// For each of `asked`, whether the opaque ones among `items` leave any of it uncovered.
std::vector<std::uint8_t> find_uncovered(const Drawing& drawing, std::span<const Index> items,
                                         std::span<const Index> asked);

}  // namespace limn
