// The scene of letter.yaml. It opens a window, or writes the file that you name.
#include <iostream>
#include <limn/limn.hpp>
#include <random>

int main(int argc, char** argv) {
  limn::Scene scene{.canvas = {550, 550}, .camera = {.focal_length = 250}};
  scene.controls = {{"variant", {.value = 5, .more = "v", .step = 1, .low = 0, .high = 5}},
                    {"tilt", {.value = 10, .pointer = limn::Axis::y, .speed = 0.6}},
                    {"turn", {.value = 25, .pointer = limn::Axis::x, .speed = -0.6}},
                    {"roll", {.less = "z", .more = "x", .speed = 90}},
                    {"center_x", {.less = "left", .more = "right", .speed = 200}},
                    {"center_y", {.less = "pageup", .more = "pagedown", .speed = 200}},
                    {"center_z", {.value = 200, .less = "down", .more = "up", .speed = 200}},
                    {"vanish_x", {.value = 275, .less = "j", .more = "l", .speed = 200}},
                    {"vanish_y", {.value = 275, .less = "i", .more = "k", .speed = 200}}};
  scene.animate = limn::Change<limn::Stage>::timeless([](limn::Stage& stage, const limn::Moment& now) {
    stage.camera.vanishing_point = {now.control("vanish_x"), now.control("vanish_y")};
  });

  std::mt19937 dice;
  std::uniform_real_distribution<double> anywhere(-150, 150);
  std::vector<limn::Vec3> scribble(10);
  for (limn::Vec3& point : scribble) point = {anywhere(dice), anywhere(dice), anywhere(dice)};
  const auto letter = [] {
    return limn::curved_path(limn::Curve("M-150-250h300v100h-200v100h100v100h-100v100h200v100h-300z")).at({0, 0, 100});
  };
  const std::vector variants{limn::path(scribble).dots("tomato", 18),
                             limn::path(scribble),
                             limn::rectangle({200, 200}).at({0, 0, 100}).fill("none"),
                             letter(),
                             letter().fill("tomato"),
                             letter().fill("tomato").extrude(80)};

  scene.add(limn::group({})).vary([&](limn::Object& shown, const limn::Moment& now) {
    shown = limn::group({variants.at(std::lround(now.control("variant")))}).stroke("black", 2);
    shown.at({now.control("center_x"), now.control("center_y"), now.control("center_z")});
    shown.rotate({now.control("tilt"), now.control("turn"), now.control("roll")});
  });
  const auto print = [](std::string_view text) { std::cout << text << '\n' << std::flush; };
  argc > 1 ? limn::save(scene, argv[1]) : limn::show(scene, {.title = "letter", .on_text = print});
}
