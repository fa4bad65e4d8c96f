#include "window/commands.hpp"

#include <cerrno>

#include "base/fail.hpp"
#include "limn/save.hpp"

namespace limn {
namespace {

constexpr const char* kKeys = R"(drag          orbit
shift-drag    pan; or another button
wheel, + -    zoom at the pointer
arrows        move
page up/down  rise and sink
space         pause
, .           step a frame
r             reset
p, s          save as PNG, as SVG
c             print and copy the camera
h             this list
q, escape     close)";

// Making the file is what claims its name, so two windows cannot take the same one.
std::filesystem::path claim_name(const std::string& name, std::string_view extension) {
  for (int number = 1;; ++number) {
    std::filesystem::path file =
        fmt::format("{}-{:03}.{}", std::filesystem::path(name).stem().string(), number, extension);
    if (std::FILE* made = std::fopen(file.c_str(), "wx")) {
      std::fclose(made);
      return file;
    }
    if (errno != EEXIST) fail("{}: cannot write it: {}", file.string(), std::generic_category().message(errno));
  }
}

}  // namespace

std::string key_list(const Controls& controls) {
  std::string list;
  for (const auto& [name, control] : controls) {
    const std::string input = control.pointer ? (control.pointer == Axis::x ? "pointer x" : "pointer y")
                                              : control.less + (control.less.empty() ? "" : ", ") + control.more;
    if (!input.empty()) list += fmt::format("{:<13} {}\n", input, name);
  }
  return list + (list.empty() ? "" : "\n") + kKeys;
}

std::filesystem::path save_snapshot(const Scene& scene, const Shot& shot, const std::string& name,
                                    std::string_view extension) {
  std::filesystem::path file = claim_name(name, extension);
  try {
    extension == "png" ? save(render(scene, shot), file) : save(vectorize(scene, shot), file);
  } catch (...) {
    std::error_code ignored;
    remove(file, ignored);
    throw;
  }
  return file;
}

}  // namespace limn
