#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <csignal>

#include "commands.hpp"
#include "progress.hpp"

namespace limn::app {
namespace {

constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;

constexpr const char* kRenderExamples = R"(Examples:
  limn render part.stl -o part.png
  limn render part.stl -o part.svg --style outline
  limn render part.stl -o part.pdf --style technical --view iso
  limn render scene.yaml -o still.png --frames 12
  limn render scene.yaml -o frame-%04d.png
  limn render scene.yaml -o - --format rgba | ffmpeg -f rawvideo -pix_fmt rgba -s 500x400 -r 30 -i - film.mp4)";

constexpr const char* kInfoExamples = R"(Examples:
  limn info part.stl
  limn info scene.yaml)";

constexpr const char* kExamples = R"(Examples:
  limn render part.stl -o part.svg --style outline
  limn render scene.yaml -o frame-%04d.png
  limn info part.stl

Run 'limn render --help' for the options. Exit status: 0 done, 1 bad input or a failed write, 2 bad usage.)";

template <class Number>
std::optional<Number> number_in(std::string_view text) {
  Number value{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && stop == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

template <class Number>
Number positive_in(std::string_view text) {
  const Number value = number_in<Number>(text).value_or(0);
  if (value > 0 && std::isfinite(value)) return value;
  throw Error(fmt::format("expected a number above 0, not '{}'", text));
}

Size size_in(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const int width = number_in<int>(text.substr(0, cross)).value_or(0);
  const int height = cross != std::string_view::npos ? number_in<int>(text.substr(cross + 1)).value_or(0) : 0;
  if (std::min(width, height) >= 1 && std::max(width, height) <= limits::kCanvasSide) return {width, height};
  throw Error(
      fmt::format("expected WIDTHxHEIGHT such as 1920x1080, each from 1 to {}, not '{}'", limits::kCanvasSide, text));
}

Frames frames_in(std::string_view text) {
  const std::size_t dash = text.find('-');
  const int first = number_in<int>(text.substr(0, dash)).value_or(-1);
  const int last = dash != std::string_view::npos ? number_in<int>(text.substr(dash + 1)).value_or(-1) : first;
  if (first >= 0 && last >= first && last < limits::kFrames) return {first, last};
  throw Error(
      fmt::format("expected a frame such as 12 or a range such as 0-59, below {}, not '{}'", limits::kFrames, text));
}

template <class T, class Parse>
void add_option(CLI::App& command, const std::string& name, const std::string& shape, std::optional<T>& target,
                Parse parse, const std::string& help) {
  const auto take = [name, &target, parse](const std::string& text) {
    try {
      target = parse(text);
    } catch (const Error& error) {
      throw UsageError(fmt::format("{}: {}", name, error.what()));
    }
  };
  command.add_option_function<std::string>(name, take, help)->type_name(shape);
}

void add_input(CLI::App& command, Input& input) {
  const auto take = [&input](const std::string& name) { input.file = name; };
  command.add_option_function<std::string>("INPUT", take, "A scene (.yaml, .json) or a model (.stl, .obj)")
      ->required()
      ->type_name("");
  add_option(command, "--up", "AXIS", input.up, up_named,
             "A model's upward axis: y, z or -y. Default: z for STL, y for OBJ");
}

void add_render(CLI::App& app, RenderRequest& request) {
  CLI::App& command = *app.add_subcommand("render", "Draw a scene or a model")->footer(kRenderExamples);
  add_input(command, request.input);
  const auto take = [&request](const std::string& name) { request.output = name; };
  command
      .add_option_function<std::string>("-o,--output", take,
                                        "A file, a sequence such as frame-%04d.png, or - for standard output")
      ->required()
      ->type_name("FILE");
  add_option(command, "--format", "NAME", request.options.format, format_named,
             "png, svg, pdf or rgba. Default: by the extension");
  add_option(command, "--size", "WxH", request.options.size, size_in, "Size in pixels; a scene is scaled to fit");
  add_option(command, "--frames", "N|A-B", request.options.frames, frames_in,
             "One frame or a range. Default: 0 for a still, else all");
  add_option(command, "--fps", "N", request.fps, positive_in<double>, "Frames a second, in place of the scene's");
  add_option(command, "--style", "NAME", request.look, look_named,
             "For a model: shaded (default), toon, outline, technical, wire or xray");
  add_option(command, "--view", "NAME", request.view, view_named,
             "Orthographic: front, back, left, right, top, bottom or iso");
  command.add_flag_callback(
      "--no-flush-lines", [&request] { request.flush_lines = false; },
      "For a model: no line where two parts meet flush");
  add_option(command, "--threads", "N", request.threads, positive_in<int>, "Default: every core");
  for (const std::string name : {"--paper", "--scale"}) {
    const auto refuse = [name](const std::string&) { throw UsageError(name + " is not supported yet; use --size"); };
    command.add_option_function<std::string>(name, refuse)->group("");
  }
  command.callback([&request] { render(request); });
}

int run(int argc, char** argv) {
  CLI::App app("limn draws 3D scenes and models as crisp 2D art.", "limn");
  app.footer(kExamples)->set_version_flag("--version", "limn " LIMN_VERSION);
  app.require_subcommand(0, 1);
  RenderRequest request;
  add_render(app, request);
  Input input;
  add_input(*app.add_subcommand("info", "Say what a scene or a model holds")->footer(kInfoExamples)->callback([&] {
    info(input);
  }),
            input);
  app.add_subcommand("view")->group("")->allow_extras()->callback(
      [] { throw UsageError("'limn view' is not supported yet; use 'limn render INPUT -o picture.png'"); });
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    throw UsageError(
        fmt::format("{}; see 'limn {}--help'", error.what(), app.got_subcommand("render") ? "render " : ""));
  }
  if (!app.get_subcommands().empty()) return 0;
  std::fputs(app.help().c_str(), stderr);
  return kBadUsage;
}

int complain(const char* cause, int status) {
  std::fprintf(stderr, "limn: %s\n", cause);
  return status;
}

}  // namespace
}  // namespace limn::app

int main(int argc, char** argv) {
  using namespace limn::app;
  // A closed pipe or a file-size limit then fails the write, which is reported and cleaned up.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const int status = run(argc, argv);
    return std::fflush(stdout) == 0 ? status : complain("cannot write to standard output", kBadInput);
  } catch (const Interrupted& interrupted) {
    std::raise(interrupted.signal);
    return kBadInput;
  } catch (const UsageError& error) {
    return complain(error.what(), kBadUsage);
  } catch (const std::bad_alloc&) {
    return complain("there is not enough memory; try a smaller --size or a simpler model", kBadInput);
  } catch (const std::exception& error) {
    return complain(error.what(), kBadInput);
  }
}
