#include "scenes.hpp"

#include <random>

namespace limn::bench {
namespace {

class Dice {
 public:
  Vec3 point(double reach) { return Vec3{unit_(random_), unit_(random_), unit_(random_)} * reach; }
  Color color() {
    const Vec3 channels = point(100) + 120.0;
    return {static_cast<std::uint8_t>(channels.x), static_cast<std::uint8_t>(channels.y),
            static_cast<std::uint8_t>(channels.z)};
  }

 private:
  std::mt19937 random_{1};
  std::uniform_real_distribution<double> unit_{-1, 1};
};

Scene turning(Object object) {
  return {.canvas = {1920, 1080},
          .camera = {.focal_length = 1500, .yaw = 25, .pitch = 20},
          .objects = {group({std::move(object)}).spin({0, 90, 0})}};
}

Scene studio(const char* file, Look look) {
  Scene scene = studio_scene(load_mesh(file), {.look = look, .size = {1920, 1080}});
  scene.objects[0].spin({0, 90, 0});
  scene.camera = fitted_camera(scene);
  return scene;
}

using Maker = Object (*)(Dice&);

Scene many(int count, Maker make) {
  Dice dice;
  std::vector<Object> objects;
  objects.reserve(count);
  for (int i = 0; i < count; ++i) objects.push_back(make(dice));
  return turning(group(std::move(objects)));
}

Object triangle(Dice& dice, double size) {
  return polygon({dice.point(size), dice.point(size), dice.point(size)}).at(dice.point(300)).fill(dice.color());
}

Object pane(Dice& dice) {
  return polygon({{-300, -300, 0}, {300, -300, 0}, {300, 300, 0}, {-300, 300, 0}})
      .at(dice.point(100))
      .fill(dice.color())
      .opacity(0.05);
}

Scene cloud(int count) {
  Dice dice;
  MeshData data;
  for (int i = 0; i < count; ++i) data.points.push_back(dice.point(300));
  return turning(mesh(std::move(data)).dots("steelblue", 4).opacity(0.6));
}

}  // namespace

std::vector<Workload> workloads() {
  std::vector<Workload> all;
  for (const auto& model : {std::pair{"motor", kMotor}, {"bunny", kBunny}}) {
    for (const std::string look : {"shaded", "outline", "technical", "wire", "xray"}) {
      all.push_back({look + "/" + model.first, [=] { return studio(model.second, look_named(look)); }});
    }
  }
  all.push_back({"glass/bunny", [] { return turning(model(kBunny).scale(400).opacity(0.5)); }});
  all.push_back(
      {"floor/bunny", [] {
         const Object floor = polygon({{-9e3, 390, -9e3}, {9e3, 390, -9e3}, {9e3, 390, 9e3}, {-9e3, 390, 9e3}});
         return turning(group({model(kBunny).scale(400), Object(floor).fill("tan")}));
       }});
  all.push_back({"dotted/bunny", [] { return turning(model(kBunny).scale(400).dots("navy", 0.008)); }});
  const auto add = [&](const std::string& name, int small, const std::function<Scene(int)>& make) {
    for (const int count : {small, 10 * small})
      all.push_back({name + "/" + std::to_string(count), [=] { return make(count); }});
  };
  const auto add_many = [&](const std::string& name, int small, Maker make) {
    add(name, small, [=](int count) { return many(count, make); });
  };
  add("dots", 10'000, cloud);
  add_many("discs", 1000, [](Dice& dice) { return disc(20).at(dice.point(300)).fill(dice.color()); });
  add_many("small_triangles", 10'000, [](Dice& dice) { return triangle(dice, 8); });
  add_many("crossing_triangles", 100, [](Dice& dice) { return triangle(dice, 150); });
  add_many("crossing_glass", 10, [](Dice& dice) { return triangle(dice, 300).opacity(0.5); });
  add_many("panes", 10, pane);
  add_many("coloured_lines", 100, [](Dice& dice) {
    return path({dice.point(300), dice.point(300)}).stroke(dice.color(), 2);
  });
  return all;
}

}  // namespace limn::bench
