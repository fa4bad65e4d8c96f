#include "project/passes.hpp"

#include "scene/check.hpp"

namespace limn {

std::vector<Pass> passes_of(const Scene& scene) {
  check(scene.canvas);
  check(scene.camera);
  check(scene.light);
  census(scene);
  std::optional<Fog> fog = scene.fog;
  if (fog) {
    check(*fog);
    fog->color = fog->color.value_or(scene.canvas.background.shows() ? scene.canvas.background : Color(255, 255, 255));
  }
  const Camera flat{.orthographic = true, .vanishing_point = Vec2(0)};
  const Color clear(0, 0, 0, 0);
  std::vector<Pass> passes;
  if (!scene.behind.empty()) passes.push_back({&scene.behind, flat, clear, {}});
  passes.push_back({&scene.objects, scene.camera.fit ? fitted_camera(scene) : scene.camera, clear, fog});
  if (!scene.in_front.empty()) passes.push_back({&scene.in_front, flat, clear, {}});
  passes[0].background = scene.canvas.background;
  return passes;
}

}  // namespace limn
