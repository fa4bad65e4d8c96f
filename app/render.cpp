#include <unistd.h>

#include <iostream>
#include <limn/limits.hpp>
#include <limn/save.hpp>

#include "inputs_kept.hpp"
#include "progress.hpp"
#include "subject.hpp"

namespace limn::app {
namespace {

constexpr const char* kExamples = R"(Examples:
  limn render part.stl -o part.png
  limn render part.stl -o part.svg --style outline
  limn render part.stl -o part.pdf --style technical --view iso
  limn render part.stl -o part.pdf --sheet third --paper a3
  limn render part.stl -o part.dxf --view top --scale 1:1
  limn render part.stl -o plot.svg --format plotter-svg --style hatched --paper a4
  limn render part.stl -o part.gif --turntable
  limn render scene.yaml -o still.png --frames 12
  limn render scene.yaml -o frame-%04d.png
  limn render scene.yaml -o film.mp4 --size 1920x1080)";

struct Request {
  Subject subject;
  std::filesystem::path output;
  SaveOptions options;
  std::optional<int> threads;
};

Frames frames_in(std::string_view text) {
  const std::size_t dash = text.find('-');
  const int first = number_in<int>(text.substr(0, dash)).value_or(-1);
  const int last = dash != std::string_view::npos ? number_in<int>(text.substr(dash + 1)).value_or(-1) : first;
  if (first >= 0 && last >= first && last < limits::kFrames) return {first, last};
  throw Error(
      fmt::format("expected a frame such as 12 or a range such as 0-59, below {}, not '{}'", limits::kFrames, text));
}

Subject subject_of(const Request& request) {
  Subject subject = request.subject;
  const std::optional<Format> format = request.options.format;
  subject.for_pens = format ? is_plot(*format) : request.output != "-" && is_plot(format_of(request.output));
  if (request.options.dpi && !subject.paper.any()) throw UsageError("--dpi needs --paper or --scale; or use --size");
  return subject;
}

void draw(const Request& request) {
  report_interruptions();
  InputsKept inputs;
  if (request.subject.input.file == "-") inputs.add("/dev/stdin");
  const Scene scene = scene_for(subject_of(request), [&](const std::filesystem::path& file) { inputs.add(file); });
  if (request.output == "-") inputs.check("/dev/stdout");
  std::optional<ProgressBar> progress(std::in_place);
  SaveOptions options = request.options;
  options.size = request.subject.size;
  options.progress = [&](double done) { progress->show(done); };
  options.on_file = [&](const std::filesystem::path& file) { inputs.check(file); };
  std::optional<Plot> total;
  options.on_plot = [&](const Plot& plot) {
    if (!total) total.emplace();
    total->drawn += plot.drawn;
    total->travel += plot.travel;
    total->unordered_travel += plot.unordered_travel;
  };
  request.output == "-" ? save(scene, std::cout, options) : save(scene, request.output, options);
  progress->show(1);
  progress.reset();
  if (!total) return;
  fmt::print(stderr, "pen-up travel: {:.0f} mm unordered, {:.0f} mm ordered; pen down: {:.0f} mm\n",
             total->unordered_travel, total->travel, total->drawn);
}

void run(const Request& request) {
  if (request.output == "-" && isatty(STDOUT_FILENO) != 0) {
    throw UsageError("standard output is a terminal; pipe it to a program, or name a file after -o");
  }
  if (request.threads) return with_threads(*request.threads, [&] { draw(request); });
  draw(request);
}

}  // namespace

Command render_command() {
  const auto request = std::make_shared<Request>();
  Command command{"render", "Draw a scene or a model", kExamples, [request] { run(*request); }};
  command
      .add("-o,--output", "FILE", request->output, std::identity(),
           "A file, a sequence such as frame-%04d.png, or - for standard output")
      .required = true;
  command.add(
      "--format", "NAME", request->options.format, format_named,
      "png, svg, pdf, plotter-svg, hpgl, dxf, gif, mp4, webm, webp, animated-svg or rgba. Default: by the extension");
  command.add("--frames", "N|A-B", request->options.frames, frames_in,
              "One frame or a range. Default: 0 for a still, else all");
  add_options(command, request->subject);
  command.add("--dpi", "N", request->options.dpi, positive_in<double>, "For a PNG on paper. Default: 300");
  command.add("--threads", "N", request->threads, positive_in<int>, "Default: every core");
  return command;
}

}  // namespace limn::app
