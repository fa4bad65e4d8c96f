#include "scenes.hpp"

#include <numbers>
#include <utility>

namespace limn::bench {
namespace {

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

using Maker = std::function<Object(Dice&)>;

Scene many(int count, const Maker& make) {
  Dice dice;
  std::vector<Object> objects;
  objects.reserve(count);
  for (int i = 0; i < count; ++i) objects.push_back(make(dice));
  return turning(group(std::move(objects)));
}

// Heaps of a hundred, each on a square of canvas of its own. More of them make more work, but no more crowding.
Scene heaps(int count, const Maker& make) {
  constexpr int kSide = 1100;
  const int columns = std::min(count / 100, 5);
  const int rows = count / 100 / columns;
  Scene scene{.canvas = {kSide * columns, kSide * rows}, .camera = {.orthographic = true}};
  const Object heap = many(100, make).objects[0].rotate({20, 25, 0});
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column)
      scene.add(heap).at(Vec3(column - (columns - 1) / 2.0, row - (rows - 1) / 2.0, 0) * double{kSide});
  }
  return scene;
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

// An outlined ball with ripples, of 7,200 triangles for each step.
Scene framed(int steps, double radius, const Vec3& place) {
  const auto ripple = [](double u, double v) {
    return Vec3(std::cos(u) * std::sin(v), std::sin(u) * std::sin(v), std::cos(v)) *
           (1 + std::sin(9 * u) * std::sin(9 * v) / 20);
  };
  Scene scene = turning(surface(ripple, {0, 6.28}, {0, 3.14}, {static_cast<int>(60 * std::sqrt(steps))}));
  scene.objects[0].scale(radius).at(place).stroke("black");
  scene.camera = {.orthographic = true};
  return scene;
}

// A cone of long, thin triangles, with every edge drawn.
Scene fan(int count) {
  MeshData data{.points = {{0, -300, 0}}};
  for (std::uint32_t i = 0; std::cmp_less(i, count); ++i) {
    const double angle = 2 * std::numbers::pi * i / count;
    data.points.emplace_back(400 * std::cos(angle), 200, 400 * std::sin(angle));
    data.faces.add({0, i + 1, (i + 1) % count + 1});
  }
  return turning(mesh(std::move(data)).stroke("black", 0.2).edges(Edges::all));
}

Object curve_between(Dice& dice) {
  return curved_path(Curve().move_to(dice.point(300)).bezier_to(dice.point(300), dice.point(300), dice.point(300)));
}

// Copies of each kind of shape, about 50 units across.
template <class Add>
void add_shapes(const Add& add) {
  const std::string examples = LIMN_SOURCE_DIR "/examples/";
  const std::vector<std::pair<std::string, std::function<Object()>>> kinds{
      {"rectangles", [] { return rectangle({50, 30}, 8); }},
      {"ellipses", [] { return ellipse({50, 30}); }},
      {"hexagons", [] { return regular_polygon(6, 50); }},
      {"arcs", [] { return arc({50, 50}, 0, 270); }},
      {"formula_curves",
       [] { return curve([](double t) { return Vec3(20 * std::cos(t), 20 * std::sin(t), 2 * t); }, {0, 25}); }},
      {"stars", [] { return star(5, 50, 20); }},
      {"gradients", [] { return disc(50).fill(radial_gradient({"white", "teal"})); }},
      {"boxes", [] { return box(Vec3(35)); }},
      {"spheres", [] { return sphere(50); }},
      {"plain_spheres", [] { return sphere(50).shading(Shading::none); }},
      {"hemispheres", [] { return hemisphere(50); }},
      {"cylinders", [] { return cylinder(30, 50); }},
      {"cones", [] { return cone(40, 50); }},
      {"tori", [] { return torus(40, 12); }},
      {"extrusions", [] { return star(5, 50, 20).extrude(12); }},
      {"lathes", [] { return curved_path(Curve("M0 25H12Q30 0 8 -25")).lathe(); }},
      {"labels", [] { return text("Label", 18); }},
      {"artwork", [=] { return artwork(examples + "art/leaf.svg", 36); }},
      {"images", [=] { return artwork(examples + "../docs/images/robot.png", 50); }},
      {"grids", [] { return grid({50, 50}, 10); }},
      {"axes", [] { return axes(Vec3(50)); }},
  };
  for (const auto& kind : kinds) {
    add(kind.first, 100, [make = kind.second, shape = std::optional<Object>()](Dice& dice) mutable {
      return Object(shape ? *shape : shape.emplace(make())).at(dice.point(300));
    });
  }
  add("arrows", 20, [](Dice& dice) { return curve_between(dice).stroke({"black", 2, {8, 6}}).arrow(Arrow::end); });
  add("solid_strokes", 20, [](Dice& dice) { return curve_between(dice).stroke({dice.color(), 12, {}, true}); });
}

}  // namespace

std::vector<Workload> workloads() {
  std::vector<Workload> all;
  for (const auto& model : {std::pair{"motor", kMotor}, {"bunny", kBunny}}) {
    for (const std::string look : {"shaded", "toon", "outline", "technical", "wire", "xray"}) {
      all.push_back({look + "/" + model.first, [=] { return studio(model.second, look_named(look)); }});
    }
  }
  all.push_back({"glass/bunny", [] { return turning(model(kBunny).scale(400).opacity(0.5)); }});
  all.push_back({"floor/bunny", [] {
                   const Object floor =
                       polygon({{-9e3, 390, -9e3}, {9e3, 390, -9e3}, {9e3, 390, 9e3}, {-9e3, 390, 9e3}});
                   return turning(group({model(kBunny).scale(400), Object(floor).fill("tan")}));
                 }});
  all.push_back({"dotted/bunny", [] { return turning(model(kBunny).scale(400).dots("navy", 0.008)); }});
  const auto add = [&](const std::string& name, int small, const std::function<Scene(int)>& make) {
    const auto make_small = [=] { return make(small); };
    all.push_back({name + "/" + std::to_string(small), make_small});
    all.push_back({name + "/" + std::to_string(10 * small), [=] { return make(10 * small); }, make_small});
  };
  const auto add_many = [&](const std::string& name, int small, const Maker& make) {
    add(name, small, [=](int count) { return many(count, make); });
    if (small == 100) add("heaps/" + name, small, [=](int count) { return heaps(count, make); });
  };
  add("dots", 100'000, cloud);
  add("corner", 10, [](int steps) { return framed(steps, 30, {-900, -500, 0}); });
  add("close-up", 10, [](int steps) { return framed(steps, 6000, {0, 0, 5000}); });
  add("fan", 1000, fan);
  add("copies", 100, [](int count) {
    return many(count, [motor = model(kMotor).scale(0.1)](Dice& dice) { return Object(motor).at(dice.point(400)); });
  });
  add_many("slivers", 100, [](Dice& dice) {
    const Vec3 start = dice.point(400);
    return polygon({start, start + dice.point(2), dice.point(400)}).fill(dice.color());
  });
  add_many("discs", 1000, [](Dice& dice) { return disc(20).at(dice.point(300)).fill(dice.color()); });
  add_many("small_triangles", 10'000, [](Dice& dice) { return triangle(dice, 8); });
  add_many("crossing_triangles", 100, [](Dice& dice) { return triangle(dice, 150); });
  add_many("crossing_glass", 10, [](Dice& dice) { return triangle(dice, 300).opacity(0.5); });
  add_many("panes", 100, pane);
  add("outlined_panes", 30,
      [](int count) { return many(count, [](Dice& dice) { return pane(dice).stroke("black"); }); });
  add_many("coloured_lines", 100,
           [](Dice& dice) { return path({dice.point(300), dice.point(300)}).stroke(dice.color(), 2); });
  add_shapes(add_many);
  add("surface", 100, [](int count) {
    const auto wave = [](double x, double y) { return Vec3(x, y, 40 * std::sin(x / 40) * std::cos(y / 40)); };
    return turning(
        surface(wave, {-350, 350}, {-350, 350}, {static_cast<int>(6 * std::sqrt(count)), {"navy", "gold"}, 10}));
  });
  add("fog", 100, [](int count) {
    Scene scene = many(count, [](Dice& dice) { return box(Vec3(60)).at(dice.point(300)); });
    scene.fog = Fog{-300, 500};
    scene.behind = {rectangle({3840, 2160}).fill(linear_gradient({"skyblue", "white"}))};
    return scene;
  });
  return all;
}

}  // namespace limn::bench
