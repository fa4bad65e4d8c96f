#include "input.hpp"

namespace limn::app {

void add_options(Command& command, Input& input) {
  command.add("INPUT", "FILE", input.file, std::identity(), "A scene (.yaml, .json) or a model (.stl, .obj)").required =
      true;
  command.add("--up", "AXIS", input.up, up_named, "A model's upward axis: y, z or -y. Default: z for STL, y for OBJ");
}

std::variant<Scene, Mesh> load(const Input& input, const OnFile& on_file) {
  if (!is_scene_file(input.file)) return load_mesh(input.file, input.up, on_file);
  if (input.up) throw UsageError("--up is for a bare model; in a scene, set 'up' on the model's object");
  return load_scene(input.file, on_file);
}

}  // namespace limn::app
