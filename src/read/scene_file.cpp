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

Changing<Canvas> read_canvas(In value, Canvas& canvas) {
  const Changing<Canvas> changing = read_map<Canvas>(value, canvas,
                                                     {{"width", set<&Canvas::width, &Value::integer>},
                                                      {"height", set<&Canvas::height, &Value::integer>},
                                                      {"background", set<&Canvas::background, &Value::color>}});
  if (changing.has("width") || changing.has("height"))
    value.fail("the canvas's size cannot change; give fixed numbers");
  return changing;
}

Changing<Camera> read_camera(In value, Camera& camera) {
  const Changing<Camera> changing = read_map<Camera>(value, camera,
                                                     {{"focal_length", set<&Camera::focal_length, &Value::number>},
                                                      {"orthographic", set<&Camera::orthographic, &Value::boolean>},
                                                      {"vanishing_point", set<&Camera::vanishing_point, &Value::pair>},
                                                      {"target", set<&Camera::target, &Value::triple>},
                                                      {"yaw", set<&Camera::yaw, &Value::number>},
                                                      {"pitch", set<&Camera::pitch, &Value::number>},
                                                      {"zoom", set<&Camera::zoom, &Value::number>},
                                                      {"spin", set<&Camera::spin, &Value::number>},
                                                      {"fit", set<&Camera::fit, &Value::boolean>}});
  if (camera.fit && (changing.has("target") || changing.has("zoom")))
    value.fail("'fit' chooses the target and the zoom, so they cannot also change; remove 'fit'");
  return changing;
}

Animation animation_in(In value) {
  Animation animation;
  const Changing<Animation> changing = read_map<Animation>(
      value, animation,
      {{"fps", set<&Animation::fps, &Value::number>}, {"duration", set<&Animation::duration, &Value::number>}});
  if (!changing.keys.empty()) value.fail("fps and duration cannot change; give fixed numbers");
  return animation;
}

Changing<Light> read_light(In value, Light& light) {
  return read_map<Light>(value, light,
                         {{"direction", set<&Light::direction, &Value::triple>},
                          {"ambient", set<&Light::ambient, &Value::number>},
                          {"follows_camera", set<&Light::follows_camera, &Value::boolean>}});
}

Changing<Fog> read_fog(In value, Fog& fog) {
  const Changing<Fog> changing = read_map<Fog>(value, fog,
                                               {{"from", [](Fog& f, In v) { f.from = v.number(); }},
                                                {"to", [](Fog& f, In v) { f.to = v.number(); }},
                                                {"color", [](Fog& f, In v) { f.color = v.color(); }}},
                                               {"to"});
  value.blamed([&] { check(fog); });
  return changing;
}

void read_stage(Script& script, const SceneFile& file, Scene& scene) {
  const Fields fields = file.fields();
  struct {
    Changing<Canvas> canvas;
    Changing<Camera> camera;
    Changing<Light> light;
    Changing<Fog> fog;
  } changing;
  if (const auto value = fields.find("canvas")) changing.canvas = read_canvas(*value, scene.canvas);
  if (const auto value = fields.find("camera")) changing.camera = read_camera(*value, scene.camera);
  if (const auto value = fields.find("light")) changing.light = read_light(*value, scene.light);
  if (const auto value = fields.find("fog")) changing.fog = read_fog(*value, scene.fog.emplace());
  const Dependence dependence = script.variables.take_dependence();
  if (dependence == Dependence::none) return;
  scene.animate = script.change<Stage>(file, dependence, [changing](Stage& stage) {
    Canvas canvas{.background = stage.background};
    changing.canvas.read_again(canvas);
    stage.background = canvas.background;
    changing.camera.read_again(stage.camera);
    changing.light.read_again(stage.light);
    if (stage.fog) changing.fog.read_again(*stage.fog);
  });
}

Scene scene_in(Script& script, const SceneFile& file) {
  const Fields fields = file.fields();
  Scene scene;
  if (const auto value = fields.find("animation")) scene.animation = animation_in(*value);
  read_stage(script, file, scene);
  ObjectReader reader(script, file);
  for (const auto& [key, objects] :
       {std::pair{"objects", &scene.objects}, {"behind", &scene.behind}, {"in_front", &scene.in_front}}) {
    const auto value = fields.find(key);
    if (!value) continue;
    std::ranges::move(reader.read_list(*value), std::back_inserter(*objects));
    value->blamed([&] { census(scene); });
  }
  scene.controls = script.variables.controls();
  if (const double end = script.variables.last_keyframe(); end > 0 && !scene.animation.duration) {
    scene.animation.duration = end;
    fields.map().blamed([&] { check(scene.animation); });
  }
  return scene;
}

}  // namespace

Scene load_scene(const std::filesystem::path& file, const OnFile& on_file) {
  const OnFile nobody = [](const std::filesystem::path&) {};
  const auto script = std::make_shared<Script>();
  script->assets.on_file = on_file ? on_file : nobody;
  const SceneFile& parsed = script->open(file);
  Scene scene = parsed.read([&] { return scene_in(*script, parsed); });
  script->assets.on_file = nobody;
  return scene;
}

Object include(const std::filesystem::path& file) {
  const Scene scene = load_scene(file);
  return group({scene.objects.begin(), scene.objects.end()});
}

}  // namespace limn
