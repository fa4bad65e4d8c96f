#pragma once

#include <limn/studio.hpp>

#include "camera.hpp"
#include "input.hpp"
#include "paper.hpp"

namespace limn::app {

/// What to draw and how, whether to a file or in a window.
struct Subject {
  Input input;
  std::optional<Size> size;
  std::optional<Look> look;
  std::optional<View> view;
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
