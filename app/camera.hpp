#pragma once

#include <limn/scene.hpp>

#include "command.hpp"

namespace limn::app {

/// What the command line says about the camera. It wins over the scene's own.
struct CameraOptions {};

void add_options(Command& command, CameraOptions& options);
void aim(Scene& scene, const CameraOptions& options);

}  // namespace limn::app
