#pragma once

#include <limn/sheet.hpp>

#include "camera.hpp"
#include "input.hpp"

namespace limn::app {

/// What the command line says about the physical page.
struct PaperOptions {
  std::optional<Vec2> paper;
  std::optional<Orientation> orientation;
  std::optional<double> margin;
  std::optional<double> scale;
  std::optional<double> unit;
  std::optional<Projection> sheet;
  std::optional<std::string> title;

  /// Whether they ask for a physical page at all.
  [[nodiscard]] bool any() const { return paper || orientation || margin || scale || sheet; }

  /// `own_unit` is what the model's file says.
  [[nodiscard]] Layout layout(std::optional<double> own_unit = {}) const;
};

/// What to draw and how, whether to a file or in a window.
struct Subject {
  Input input;
  std::optional<Size> size;
  std::optional<Look> look;
  bool flush_lines = true;
  std::optional<double> line_width;  ///< In millimetres.
  std::optional<double> fps;
  CameraOptions camera;
  PaperOptions paper;
  bool for_pens = false;  ///< The output is a plot, which needs a true size even if none is given.
};

void add_options(Command& command, Subject& subject);

Scene scene_for(const Subject& subject, const OnFile& on_file = {});

}  // namespace limn::app
