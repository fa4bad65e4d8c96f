#pragma once

#include <limn/edit.hpp>
#include <limn/load.hpp>

#include "command.hpp"

namespace limn::app {

/// The file that a command reads, and how to read it.
struct Input {
  std::filesystem::path file;
  std::optional<Up> up;
  std::string format{};  ///< Of a model on standard input.
  Edits edits{};
};

void add_options(Command& command, Input& input);

/// A scene file's scene, or a model file's mesh.
std::variant<Scene, Mesh> load(const Input& input, const OnFile& on_file = {});

}  // namespace limn::app
