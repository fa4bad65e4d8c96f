#include "project/passes.hpp"

#include <utility>

#include "scene/check.hpp"

namespace limn {

namespace {

Camera camera_for(const Scene& scene, const Shot& shot, const Camera& posed) {
  if (shot.camera) {
    check(*shot.camera);
    return *shot.camera;
  }
  if (!posed.fit) return posed;
  const Scene fitted{
      .canvas = scene.canvas, .camera = fitted_camera(scene), .controls = scene.controls, .animate = scene.animate};
  return stage_at(fitted, shot.time).camera;
}

}  // namespace

std::vector<Pass> passes_of(const Scene& scene, const Shot& shot) {
  const Stock behind = stock_of(scene.behind);
  const Stock own = stock_of(scene.objects);
  const Stock in_front = stock_of(scene.in_front);
  // The limits are on all three together.
  (Stock(own) += behind) += in_front;
  Stage stage = stage_at(scene, shot.time);
  stage.camera = camera_for(scene, shot, stage.camera);
  const Color background = std::exchange(stage.background, Color(0, 0, 0, 0));
  if (stage.fog) stage.fog->color = stage.fog->color.value_or(background.shows() ? background : Color(255, 255, 255));
  const Stage flat{stage.background, {.orthographic = true, .vanishing_point = Vec2(0)}, stage.light, {}};
  std::vector<Pass> passes;
  if (!scene.behind.empty()) passes.push_back({&scene.behind, behind, flat});
  passes.push_back({&scene.objects, own, stage});
  if (!scene.in_front.empty()) passes.push_back({&scene.in_front, in_front, flat});
  passes[0].stage.background = background;
  return passes;
}

}  // namespace limn
