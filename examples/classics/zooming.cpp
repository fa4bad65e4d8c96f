// The scene of zooming.yaml. It opens a window, or writes the file that you name.
#include <limn/limn.hpp>

int main(int argc, char** argv) {
  limn::Scene scene{.canvas = {300, 300}, .camera = {.focal_length = 300}, .animation = {.duration = 5}};
  scene.add(limn::grid({400, 600}, 50)).at({0, 110, 250}).stroke("lightsteelblue");
  const limn::Object person = limn::artwork(CLASSICS_FOLDER "/person.svg").bounce({.from = 0, .to = 500, .speed = 600});
  scene.add(person).at({-50, 30, 0});
  scene.add(person).at({0, 30, 250}).fill(limn::linear_gradient({"yellowgreen", "darkgreen"}));
  scene.add(person).at({50, 30, 500}).fill(limn::linear_gradient({"deepskyblue", "navy"}));
  argc > 1 ? limn::save(scene, argv[1]) : limn::show(scene);
}
