#include <limn/window.hpp>

#include "subject.hpp"

namespace limn::app {
namespace {

constexpr const char* kExamples = R"(Examples:
  limn view part.stl
  limn view part.stl --style outline --turntable
  limn view scene.yaml

Drag to orbit, and press h for the keys. Saving the input, or a file that it uses, loads it again.)";

void view(const Subject& subject) {
  const auto print = [](std::string_view text) {
    fmt::print("{}\n", text);
    std::fflush(stdout);
  };
  const std::string name = subject.input.file == "-" ? "limn" : subject.input.file.filename().string();
  show_live([&](const OnFile& on_file) { return scene_for(subject, on_file); },
            {.title = name, .size = subject.size, .on_text = print});
}

}  // namespace

Command view_command() {
  const auto subject = std::make_shared<Subject>();
  Command command{"view", "Show a scene or a model in a window", kExamples, [subject] { view(*subject); }};
  add_options(command, *subject);
  return command;
}

}  // namespace limn::app
