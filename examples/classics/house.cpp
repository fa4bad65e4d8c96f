// The scene of house.yaml, with the easing done in a callback. It opens a window, or writes the file that you name.
#include <cmath>
#include <limn/limn.hpp>

int main(int argc, char** argv) {
  limn::Scene scene{.canvas = {400, 400}, .camera = {.focal_length = 300, .yaw = 32, .pitch = 14}};
  const std::vector<limn::Vec3> points{{-70, -40, -70}, {70, -40, -70}, {70, 90, -70}, {-70, 90, -70}, {-70, -40, 70},
                                       {70, -40, 70},   {70, 90, 70},   {-70, 90, 70}, {0, -140, 0}};
  const limn::IndexLists lines{{0, 1, 2, 3, 0}, {4, 5, 6, 7, 4}, {0, 4}, {1, 5}, {2, 6}, {3, 7}, {0, 8, 5}, {1, 8, 4}};
  scene.add(limn::mesh({.points = points, .lines = lines})).stroke("slategray", 0.75).dots("midnightblue", 14);

  limn::Vec2 trail(200);
  const auto follow = [&](limn::Scene& shown, const limn::Tick& tick) {
    if (tick.pointer) trail = limn::mix(*tick.pointer, trail, std::exp(-tick.elapsed / 0.3));
    shown.camera.yaw = 32 - 0.9 * (trail.x - 200);
    shown.camera.pitch = 14 + 0.4 * (trail.y - 200);
  };
  argc > 1 ? limn::save(scene, argv[1]) : limn::show(scene, follow);
}
