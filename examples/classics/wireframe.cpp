// The scene of wireframe.yaml, with the keys read in a callback. It opens a window, or writes the file that you name.
#include <limn/limn.hpp>

int main(int argc, char** argv) {
  limn::Scene scene{.canvas = {400, 400}, .camera = {.focal_length = 200, .target = {200, 200, 200}}};
  const std::vector<limn::Vec3> points{{60, 90, 250}, {300, 90, 250}, {300, 330, 250}, {60, 330, 250},
                                       {60, 90, 490}, {300, 90, 490}, {300, 330, 490}, {60, 330, 490}};
  scene.add(limn::mesh({.points = points, .lines = {{0, 1, 2, 3, 0}, {4, 5, 6, 7, 4}, {0, 4}, {1, 5}, {2, 6}, {3, 7}}}))
      .stroke("black", 2)
      .dots("tomato", 20);
  const limn::Font font;
  for (std::size_t i = 0; i < points.size(); ++i)
    scene.add(limn::text(std::to_string(i), 24, font)).at(points[i] + limn::Vec3(20, -20, 0));

  const auto walk = [](limn::Scene& shown, const limn::Tick& tick) {
    const auto way = [&](const char* less, const char* more) { return int{tick.held(more)} - int{tick.held(less)}; };
    shown.camera.target +=
        200 * tick.elapsed * limn::Vec3(way("left", "right"), way("pageup", "pagedown"), way("down", "up"));
  };
  argc > 1 ? limn::save(scene, argv[1]) : limn::show(scene, walk);
}
