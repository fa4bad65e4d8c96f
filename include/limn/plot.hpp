#pragma once

#include "limn/page.hpp"

namespace limn {

/// A picture as a pen plotter or a laser draws it: lines only, each once. Lengths are millimetres, with x right and
/// y down from the paper's top left corner.
struct Plot {
  /// All the lines of one colour and width, in drawing order.
  struct Pen {
    Color color;
    double width;
    std::vector<Page::Polyline> lines{};
  };

  Vec2 size{};
  std::vector<Pen> pens{};
  double drawn = 0;             ///< How far the pens go on the paper.
  double travel = 0;            ///< How far they go in the air, from the first line to the last.
  double unordered_travel = 0;  ///< The same, before the lines were joined and ordered.
};

/// Plots the scene's ink. Fills only hide, and whatever has a fill but no stroke is outlined. A scene that is not
/// on paper has 96 pixels to the inch.
Plot plot(const Scene& scene, const Shot& shot = {}, const Progress& progress = {});

}  // namespace limn
