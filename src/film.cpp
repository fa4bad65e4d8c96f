#include "film.hpp"

#include "base/fail.hpp"
#include "limn/limits.hpp"
#include "scene/check.hpp"

namespace limn {

Film::Film(const Scene& scene, const SaveOptions& options, bool whole_by_default) : scene_(&scene), options_(options) {
  check(scene.animation);
  frames_ = options.frames.value_or(Frames{0, whole_by_default ? frame_count(scene) - 1 : 0});
  if (frames_.first < 0 || frames_.last < frames_.first || frames_.last >= limits::kFrames) {
    fail("frames must run upward, within 0 to {}, not {}-{}", limits::kFrames - 1, frames_.first, frames_.last);
  }
  if (scene.camera.fit) {
    scene_ = &fitted_.emplace(scene);
    fitted_->camera = fitted_camera(scene);
  }
}

void Film::report(double frame) const {
  if (options_.progress) options_.progress((frame - frames_.first) / length());
}

}  // namespace limn
