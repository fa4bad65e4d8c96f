#include <unistd.h>

#include <iostream>

#include "commands.hpp"
#include "progress.hpp"

namespace limn::app {
namespace {

Scene scene_for(const RenderRequest& request) {
  if (!is_scene_file(request.input.file)) {
    Studio studio{.view = request.view, .flush_lines = request.flush_lines};
    studio.look = request.look.value_or(studio.look);
    studio.size = request.options.size.value_or(studio.size);
    return studio_scene(load_mesh(request.input.file, request.input.up), studio);
  }
  if (request.look || request.input.up || !request.flush_lines) {
    throw UsageError(
        "--style, --up and --no-flush-lines are for a bare model; in a scene, set the keys of its objects");
  }
  Scene scene = load_scene(request.input.file);
  if (request.view) scene.camera = seen_from(*request.view, scene.camera);
  return scene;
}

void run(const RenderRequest& request) {
  Scene scene = scene_for(request);
  scene.animation.fps = request.fps.value_or(scene.animation.fps);
  ProgressBar progress;
  SaveOptions options = request.options;
  options.progress = [&](double done) { progress.show(done); };
  if (request.output == "-") return save(scene, std::cout, options);
  save(scene, request.output, options);
}

}  // namespace

void render(const RenderRequest& request) {
  if (request.output == "-" && isatty(STDOUT_FILENO) != 0) {
    throw UsageError("standard output is a terminal; pipe it to a program, or name a file after -o");
  }
  if (std::error_code ignored; equivalent(request.input.file, request.output, ignored)) {
    throw UsageError("the output would replace the input; choose another name");
  }
  if (request.threads) return with_threads(*request.threads, [&] { run(request); });
  run(request);
}

}  // namespace limn::app
