#include "subject.hpp"

#include <limn/limits.hpp>

namespace limn::app {
namespace {

Size size_in(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const int width = number_in<int>(text.substr(0, cross)).value_or(0);
  const int height = cross != std::string_view::npos ? number_in<int>(text.substr(cross + 1)).value_or(0) : 0;
  if (std::min(width, height) >= 1 && std::max(width, height) <= limits::kCanvasSide) return {width, height};
  throw Error(
      fmt::format("expected WIDTHxHEIGHT such as 1920x1080, each from 1 to {}, not '{}'", limits::kCanvasSide, text));
}

Scene staged(const Mesh& mesh, const Subject& subject) {
  Studio studio{.view = subject.view, .flush_lines = subject.flush_lines};
  studio.look = subject.look.value_or(studio.look);
  studio.size = subject.size.value_or(studio.size);
  return studio_scene(mesh, studio);
}

Scene staged(Scene scene, const Subject& subject) {
  if (subject.look || !subject.flush_lines) {
    throw UsageError("--style and --no-flush-lines are for a bare model; in a scene, set the keys of its objects");
  }
  if (subject.view) scene.camera = seen_from(*subject.view, scene.camera);
  return scene;
}

}  // namespace

void add_options(Command& command, Subject& subject) {
  add_options(command, subject.input);
  command.add("--size", "WxH", subject.size, size_in, "Size in pixels; a scene is scaled to fit");
  command.add("--fps", "N", subject.fps, positive_in<double>, "Frames a second, in place of the scene's");
  command.add("--style", "NAME", subject.look, look_named,
              "For a model: shaded (default), toon, outline, technical, wire or xray");
  command.add_flag("--no-flush-lines", subject.flush_lines, false, "For a model: no line where two parts meet flush");
  command.add("--view", "NAME", subject.view, view_named, "Orthographic: front, back, left, right, top, bottom or iso");
  add_options(command, subject.camera);
}

Scene scene_for(const Subject& subject, const OnFile& on_file) {
  Scene scene = std::visit([&](auto held) { return staged(std::move(held), subject); }, load(subject.input, on_file));
  scene.animation.fps = subject.fps.value_or(scene.animation.fps);
  aim(scene, subject.camera);
  return scene;
}

}  // namespace limn::app
