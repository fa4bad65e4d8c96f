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

double width_in(std::string_view text) {
  const double width = length_named(text);
  if (width >= 0.01 && width <= 100) return width;
  throw Error(fmt::format("expected a width from 0.01mm to 100mm, not '{}'", text));
}

void add_options(Command& command, PaperOptions& options) {
  command.add("--paper", "SIZE", options.paper, paper_named,
              "A physical page: a4, b3, letter, ansi-c and the like, or a size such as 300x200mm");
  command.options.back().words = {"a0", "a1", "a2", "a3", "a4", "a5", "a6", "letter", "legal", "tabloid"};
  command.add("--orientation", "NAME", options.orientation, orientation_named, "portrait or landscape");
  command.add("--margin", "LENGTH", options.margin, length_named, "Default: 10mm");
  command.add("--scale", "A:B", options.scale, scale_named,
              "True scale, such as 5:1; of the front, unless --view is given. Default: fill the paper");
  command.add("--units", "NAME", options.unit, unit_named,
              "A unit of the model: um, mm, cm, m, in or ft. Default: what its file says, else mm");
  command.add("--sheet", "first|third", options.sheet, projection_named,
              "For a model: four views with dimensions, in first or third angle");
  command.add("--title", "TEXT", options.title, std::identity(), "For --sheet. Default: the file's name");
}

Scene directed(Scene scene, const Subject& subject) {
  scene.animation.fps = subject.fps.value_or(scene.animation.fps);
  aim(scene, subject.camera);
  return scene;
}

Scene sheet_of(const Mesh& mesh, const Subject& subject) {
  Sheet sheet{*subject.paper.sheet, subject.paper.title.value_or(subject.input.file.stem().string())};
  if (!subject.paper.title && subject.input.file == "-") sheet.title.clear();
  sheet.look = subject.look.value_or(sheet.look);
  sheet.flush_lines = subject.flush_lines;
  if (subject.line_width) sheet.line_width = *subject.line_width * kMm;
  const Scene plain = sheet_scene(mesh, sheet, subject.paper.layout(mesh.unit()));
  Scene scene = directed(plain, subject);
  const auto aim_of = [](const Camera& c) {
    return std::tie(c.yaw, c.pitch, c.spin, c.zoom, c.target, c.vanishing_point, c.orthographic, c.fit);
  };
  if (subject.camera.view || aim_of(scene.camera) != aim_of(plain.camera))
    throw UsageError("--sheet has its own four views; leave out --view and the options that move the camera");
  return scene;
}

Scene staged(const Mesh& mesh, const Subject& subject) {
  if (subject.paper.sheet) return sheet_of(mesh, subject);
  const bool is_physical = subject.paper.any() || (subject.for_pens && !subject.size);
  Layout layout = subject.paper.layout(mesh.unit());
  // What a laser cuts must be its true size, unless the user says otherwise.
  if (subject.for_pens && subject.camera.view && !layout.paper && !layout.scale) layout.scale = 1;

  Studio studio{.view = subject.camera.view, .flush_lines = subject.flush_lines};
  if (layout.scale && !studio.view) studio.view = View::front;
  studio.look = subject.look.value_or(subject.for_pens ? Look::outline : studio.look);
  studio.size = subject.size.value_or(studio.size);
  if (is_physical && studio.look != Look::shaded) {
    const bool is_dense = studio.look == Look::wire || studio.look == Look::xray;
    studio.line_width = (is_dense ? 0.18 : studio.look == Look::technical ? 0.5 : 0.35) * kMm;
  }
  if (subject.line_width) studio.line_width = *subject.line_width * kMm;
  Scene scene = directed(studio_scene(mesh, studio), subject);
  return is_physical ? on_paper(std::move(scene), layout) : scene;
}

Scene staged(Scene scene, const Subject& subject) {
  if (subject.look || !subject.flush_lines || subject.line_width) {
    throw UsageError(
        "--style, --line-width and --no-flush-lines are for a bare model; in a scene, set the keys of its objects");
  }
  if (subject.paper.sheet) throw UsageError("--sheet is for a bare model; give it the model's file");
  scene = directed(std::move(scene), subject);
  return subject.paper.any() ? on_paper(std::move(scene), subject.paper.layout()) : scene;
}

}  // namespace

Layout PaperOptions::layout(std::optional<double> own_unit) const {
  return {paper, orientation, margin.value_or(Layout().margin), scale, unit.value_or(own_unit.value_or(1))};
}

void add_options(Command& command, Subject& subject) {
  add_options(command, subject.input);
  command.add("--size", "WxH", subject.size, size_in, "Size in pixels; a scene is scaled to fit");
  command.add("--fps", "N", subject.fps, positive_in<double>, "Frames a second, in place of the scene's");
  command.add("--style", "NAME", subject.look, look_named,
              "For a model: shaded (default), toon, outline, technical, hatched, wire or xray");
  command.add("--line-width", "LENGTH", subject.line_width, width_in, "For a model: its heaviest line, such as 0.35mm");
  command.add_flag("--no-flush-lines", subject.flush_lines, false, "For a model: no line where two parts meet flush");
  add_options(command, subject.camera);
  add_options(command, subject.paper);
}

Scene scene_for(const Subject& subject, const OnFile& on_file) {
  if (subject.paper.title && !subject.paper.sheet) throw UsageError("--title goes in the title block of a --sheet");
  return std::visit([&](auto&& held) { return staged(std::forward<decltype(held)>(held), subject); },
                    load(subject.input, on_file));
}

}  // namespace limn::app
