#include "film.hpp"

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "limn/limits.hpp"
#include "scene/check.hpp"
#include "scene/paper_size.hpp"

namespace limn {
namespace {

bool is_animated(const Object& object) {
  const auto* group = std::get_if<Group>(&object.shape());
  return object.change() || (group != nullptr && std::ranges::any_of(group->objects, is_animated));
}

bool has_changes(const Scene& scene) {
  return scene.animate ||
         std::ranges::any_of(std::array{&scene.objects, &scene.behind, &scene.in_front},
                             [](const auto* objects) { return std::ranges::any_of(*objects, is_animated); });
}

// A thread does better on a frame of its own than on a share of one, as far as memory allows.
int frames_at_once(const Scene& scene, const Size& size) {
  constexpr double kMostBytes = 1e9;
  constexpr double kMostFrames = 8;
  const Census all = census(scene);
  const double bytes = 6.0 * size.width * size.height +
                       100.0 * static_cast<double>(10 * all.objects + all.points + all.triangles + all.segments);
  return static_cast<int>(std::clamp(kMostBytes / bytes, 1.0, std::min<double>(kMostFrames, worker_count())));
}

}  // namespace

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

void Film::play(const Encode& encode, const Sink& sink) const {
  struct Easel {
    Renderer renderer;
    const Image* picture = nullptr;
    std::string spare;
    std::string_view bytes;
  };
  std::vector<Easel> easels(frames_at_once(*scene_, options_.size.value_or(own_size(scene_->canvas))));
  // A program's own functions need not be safe to call from two threads at once.
  const bool takes_turns = has_changes(*scene_);
  for (int first = frames_.first; first <= frames_.last; first += std::ssize(easels)) {
    const int count = std::min<int>(easels.size(), frames_.last - first + 1);
    const auto draw = [&](int i) { easels[i].picture = &easels[i].renderer.render(*scene_, shot(first + i)); };
    for (int i = 0; takes_turns && i < count; ++i) draw(i);
    parallel_jobs(count, [&](int i) {
      if (!takes_turns) draw(i);
      easels[i].bytes = encode(*easels[i].picture, easels[i].spare);
    });
    for (int i = 0; i < count; ++i) {
      report(first + i + 1);
      sink(first + i, easels[i].bytes);
    }
  }
}

}  // namespace limn
