#include "base/words.hpp"
#include "read/objects.hpp"
#include "scene/check.hpp"

namespace limn {
namespace {

using In = const Value&;

// Checking after each key lets the message give that key's line.
template <auto Member, auto Read, class T>
void set(T& target, In value) {
  target.*Member = std::invoke(Read, value);
  check(target);
}

Canvas canvas_in(In value) {
  return read_map<Canvas>(value, {{"width", set<&Canvas::width, &Value::integer>},
                                  {"height", set<&Canvas::height, &Value::integer>},
                                  {"background", set<&Canvas::background, &Value::color>}});
}

Camera camera_in(In value) {
  return read_map<Camera>(value, {{"focal_length", set<&Camera::focal_length, &Value::number>},
                                  {"orthographic", set<&Camera::orthographic, &Value::boolean>},
                                  {"vanishing_point", set<&Camera::vanishing_point, &Value::pair>},
                                  {"target", set<&Camera::target, &Value::triple>},
                                  {"yaw", set<&Camera::yaw, &Value::number>},
                                  {"pitch", set<&Camera::pitch, &Value::number>},
                                  {"zoom", set<&Camera::zoom, &Value::number>},
                                  {"fit", set<&Camera::fit, &Value::boolean>}});
}

Animation animation_in(In value) {
  return read_map<Animation>(
      value, {{"fps", set<&Animation::fps, &Value::number>}, {"duration", set<&Animation::duration, &Value::number>}});
}

Scene scene_in(In root, const std::filesystem::path& file) {
  const Fields fields(root);
  fields.allow(std::to_array<std::string_view>({"canvas", "camera", "animation", "objects"}), root.key());
  Scene scene;
  if (const auto value = fields.find("canvas")) scene.canvas = canvas_in(*value);
  if (const auto value = fields.find("camera")) scene.camera = camera_in(*value);
  if (const auto value = fields.find("animation")) scene.animation = animation_in(*value);
  if (const auto value = fields.find("objects")) {
    for (Object& object : ObjectReader(file).read_list(*value)) scene.add(std::move(object));
    value->blamed([&] { census(scene); });
  }
  return scene;
}

}  // namespace

Scene load_scene(const std::filesystem::path& file) {
  const InputFile input(file);
  try {
    Tree tree;
    (is_word(file.extension().string(), ".json") ? parse_json : parse_yaml)(input, tree);
    return scene_in(Value(tree.root(), "the scene"), file);
  } catch (const Mistake& mistake) {
    input.fail_on_line(mistake.line, mistake.cause);
  }
}

}  // namespace limn
