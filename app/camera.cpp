#include "camera.hpp"

namespace limn::app {

void add_options(Command& /*command*/, CameraOptions& /*options*/) {}
void aim(Scene& /*scene*/, const CameraOptions& /*options*/) {}

}  // namespace limn::app
