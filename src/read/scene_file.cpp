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

Light light_in(In value) {
  return read_map<Light>(value, {{"direction", set<&Light::direction, &Value::triple>},
                                 {"ambient", set<&Light::ambient, &Value::number>},
                                 {"follows_camera", set<&Light::follows_camera, &Value::boolean>}});
}

Fog fog_in(In value) {
  const Fog fog = read_map<Fog>(value,
                                {{"from", [](Fog& f, In v) { f.from = v.number(); }},
                                 {"to", [](Fog& f, In v) { f.to = v.number(); }},
                                 {"color", [](Fog& f, In v) { f.color = v.color(); }}},
                                {"to"});
  value.blamed([&] { check(fog); });
  return fog;
}

Scene scene_in(const SceneFile& file, const OnFile& on_file) {
  const Fields fields = file.fields();
  Scene scene;
  if (const auto value = fields.find("canvas")) scene.canvas = canvas_in(*value);
  if (const auto value = fields.find("camera")) scene.camera = camera_in(*value);
  if (const auto value = fields.find("animation")) scene.animation = animation_in(*value);
  if (const auto value = fields.find("light")) scene.light = light_in(*value);
  if (const auto value = fields.find("fog")) scene.fog = fog_in(*value);
  ObjectReader reader(file, on_file);
  for (const auto& [key, objects] :
       {std::pair{"objects", &scene.objects}, {"behind", &scene.behind}, {"in_front", &scene.in_front}}) {
    const auto value = fields.find(key);
    if (!value) continue;
    std::ranges::move(reader.read_list(*value), std::back_inserter(*objects));
    value->blamed([&] { census(scene); });
  }
  return scene;
}

}  // namespace

Scene load_scene(const std::filesystem::path& file, const OnFile& on_file) {
  const OnFile tell = on_file ? on_file : [](const std::filesystem::path&) {};
  tell(file);
  const SceneFile parsed(file);
  return parsed.read([&] { return scene_in(parsed, tell); });
}

Object include(const std::filesystem::path& file) {
  const Scene scene = load_scene(file);
  return group({scene.objects.begin(), scene.objects.end()});
}

}  // namespace limn
