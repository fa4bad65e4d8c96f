// The scene of orbit.yaml. It opens a window, or writes the file that you name.
#include <iostream>
#include <limn/limn.hpp>

int main(int argc, char** argv) {
  limn::Scene scene{.canvas = {500, 400, "#101830"}, .camera = {.focal_length = 150}, .animation = {.duration = 2.4}};
  scene.controls["axis"] = {.value = 1, .more = "a", .step = 1, .low = 0, .high = 2};
  scene.controls["strength"] = {.value = 1, .less = "down", .more = "up", .speed = 1, .low = 0.2, .high = 3};

  const limn::Object star =
      limn::star(5, 56, 25.2).sprite().fill(limn::radial_gradient({"white", "gold", "darkorange"}));
  const auto add_ring = [&](limn::Axis axis, const limn::Vec3& center, double speed) {
    scene.add(star)
        .at(center)
        .orbit({axis, 100, speed})
        .repeat(10)
        .vary([axis](limn::Object& copy, const limn::Moment& now) {
          copy.fade(now.control("strength")).opacity(now.control("axis") == static_cast<int>(axis) ? 1 : 0);
        });
  };
  add_ring(limn::Axis::x, {100, 0, 100}, 150);
  add_ring(limn::Axis::y, {0, 100, 100}, -150);
  add_ring(limn::Axis::z, {0, 0, 25}, 150);
  const auto print = [](std::string_view text) { std::cout << text << '\n' << std::flush; };
  argc > 1 ? limn::save(scene, argv[1]) : limn::show(scene, {.title = "orbit", .on_text = print});
}
