// Three golden rectangles cut through each other, and their corners are an icosahedron's.
#include <limn/limn.hpp>

int main() {
  const auto card = [] { return limn::polygon({{-162, -100, 0}, {162, -100, 0}, {162, 100, 0}, {-162, 100, 0}}); };
  limn::Scene scene{.canvas = {500, 400}, .camera = {.yaw = 32, .pitch = 20, .fit = true}};
  scene
      .add(limn::group({
          card().fill("tomato"),
          card().fill("gold").rotate({90, 0, 90}),
          card().fill("dodgerblue").rotate({90, 90, 0}),
      }))
      .opacity(0.8)
      .stroke("#1d2440", 2)
      .dots("#1d2440", 12)
      .spin({0, 90, 0});
  limn::save(scene, "glass.png");
}
