// Draws a model with lit faces and an outline: part MODEL PICTURE
#include <iostream>
#include <limn/limn.hpp>

int main(int argc, char** argv) try {
  if (argc != 3) throw limn::Error("usage: part MODEL PICTURE");
  limn::Scene scene{.canvas = {1200, 900}, .camera = limn::seen_from(limn::View::iso, {.fit = true})};
  scene.add(limn::model(argv[1])).fill("wheat").stroke("saddlebrown", 1.5);
  limn::save(scene, argv[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
