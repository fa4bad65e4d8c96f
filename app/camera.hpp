#pragma once

#include <limn/studio.hpp>

#include "command.hpp"

namespace limn::app {

/// What the command line says about the camera and the motion. It wins over the scene's own.
struct CameraOptions {
  std::optional<View> view;
  std::optional<double> yaw;
  std::optional<double> pitch;
  std::optional<double> zoom;
  std::optional<double> focal_length;
  std::optional<Vec3> target;
  std::optional<Vec2> vanishing_point;
  std::optional<bool> orthographic;
  std::optional<bool> fit;
  bool turntable = false;
  std::optional<double> duration;
  std::optional<Color> background;
  std::vector<std::pair<std::string, double>> controls;
};

void add_options(Command& command, CameraOptions& options);
void aim(Scene& scene, const CameraOptions& options);

}  // namespace limn::app
