#include "film.hpp"

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "limn/limits.hpp"
#include "scene/census.hpp"
#include "scene/check.hpp"
#include "scene/paper_size.hpp"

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

bool Film::takes_turns() const {
  return scene_->animate || std::ranges::any_of(std::array{&scene_->objects, &scene_->behind, &scene_->in_front},
                                                [](const auto* objects) { return stock_of(*objects).changes; });
}

Size Film::size() const {
  const Size size = options_.size.value_or(own_size(scene_->canvas));
  check(size);
  return size;
}

int Film::frames_at_once() const {
  constexpr double kMostBytes = 1e9;
  constexpr double kMostFrames = 8;
  const Census all = census(*scene_);
  const double bytes = 8.0 * size().width * size().height +
                       100.0 * static_cast<double>(10 * all.objects + all.points + all.triangles + all.segments);
  return static_cast<int>(std::clamp(kMostBytes / bytes, 1.0, std::min<double>(kMostFrames, worker_count())));
}

void Film::play(const Encode& encode, const Sink& sink) const {
  struct Easel {
    Renderer renderer;
    const Image* picture = nullptr;
    std::string spare;
    std::string_view bytes;
  };
  std::vector<Easel> easels(frames_at_once());
  const bool in_turn = takes_turns();
  for (int first = frames_.first; first <= frames_.last; first += std::ssize(easels)) {
    const int count = std::min<int>(easels.size(), frames_.last - first + 1);
    const auto draw = [&](int i) { easels[i].picture = &easels[i].renderer.render(*scene_, shot(first + i)); };
    for (int i = 0; in_turn && i < count; ++i) draw(i);
    parallel_jobs(count, [&](int i) {
      if (!in_turn) draw(i);
      easels[i].bytes = encode(*easels[i].picture, easels[i].spare);
    });
    for (int i = 0; i < count; ++i) {
      report(first + i + 1);
      sink(first + i, easels[i].bytes);
    }
  }
}

}  // namespace limn
