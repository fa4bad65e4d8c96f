#include <unistd.h>

#include <iostream>
#include <limn/limits.hpp>
#include <limn/save.hpp>

#include "progress.hpp"
#include "subject.hpp"

namespace limn::app {
namespace {

constexpr const char* kExamples = R"(Examples:
  limn render part.stl -o part.png
  limn render part.stl -o part.svg --style outline
  limn render part.stl -o part.pdf --style technical --view iso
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

void draw(const Request& request) {
  const Scene scene = scene_for(request.subject, [&](const std::filesystem::path& file) {
    if (std::error_code ignored; equivalent(file, request.output, ignored)) {
      throw UsageError(fmt::format("the output would replace the input {}; choose another name", file.string()));
    }
  });
  ProgressBar progress;
  SaveOptions options = request.options;
  options.size = request.subject.size;
  options.progress = [&](double done) { progress.show(done); };
  if (request.output == "-") return save(scene, std::cout, options);
  save(scene, request.output, options);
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
  command.add("--format", "NAME", request->options.format, format_named,
              "png, svg, pdf, gif, mp4, webm, webp, animated-svg or rgba. Default: by the extension");
  command.add("--frames", "N|A-B", request->options.frames, frames_in,
              "One frame or a range. Default: 0 for a still, else all");
  add_options(command, request->subject);
  command.add("--threads", "N", request->threads, positive_in<int>, "Default: every core");
  return command;
}

}  // namespace limn::app
