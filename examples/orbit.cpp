#include <limn/limn.hpp>

int main() {
  limn::Scene scene{.canvas = {500, 400}, .camera = {.focal_length = 150, .vanishing_point = {{250, 110}}, .zoom = 2}};
  scene.add(limn::disc(36)).fill("tomato").at({0, 100, 100}).orbit({.radius = 100, .speed = -150}).repeat(10).fade(1.2);
  scene.add(limn::path({{0, -60, 100}, {0, 220, 100}})).stroke("slategray", 3);
  limn::save(scene, "orbit.png");
}
