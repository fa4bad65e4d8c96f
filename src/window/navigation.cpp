#include "window/navigation.hpp"

#include <fmt/core.h>

#include <glm/matrix.hpp>

#include "project/lens.hpp"

namespace limn {

Camera Navigation::applied_to(Camera camera) const {
  camera.yaw += yaw_;
  camera.pitch += pitch_;
  camera.zoom *= zoom_;
  camera.target += shift_;
  return camera;
}

void Navigation::orbit(const Camera& seen, const Vec2& degrees) {
  yaw_ -= degrees.x;
  // It stops at the poles, past which left and right would swap.
  pitch_ += std::clamp(seen.pitch + degrees.y, std::min(-90.0, seen.pitch), std::max(90.0, seen.pitch)) - seen.pitch;
}

void Navigation::move(const Camera& seen, const Vec3& way) { shift_ += glm::transpose(view_of(seen).linear) * way; }

void Navigation::zoom(const Camera& seen, double factor, const Vec3& about) {
  constexpr double kMost = 1e6;
  const double wanted = std::clamp(zoom_ * factor, 1 / kMost, kMost);
  move(seen, {Vec2(view_of(seen)(about)) * (1 - zoom_ / wanted), 0});
  zoom_ = wanted;
}

std::string words_for(const Camera& camera, const Controls& controls) {
  std::string keys;
  std::string options = "--no-fit";
  const auto add = [&](std::string key, std::initializer_list<double> numbers, int digits = 6) {
    std::string list;
    for (const double number : numbers)
      list += fmt::format("{}{:.{}g}", list.empty() ? "" : ", ", number + 0.0, digits);
    keys += fmt::format(fmt::runtime(numbers.size() > 1 ? "{}: [{}], " : "{}: {}, "), key, list);
    std::ranges::replace(key, '_', '-');
    std::erase(list, ' ');
    options += fmt::format(" --{}={}", key, list);
  };
  add("yaw", {std::remainder(camera.yaw, 360)});
  add("pitch", {camera.pitch});
  // To a hundredth of a pixel, however far from the origin it is.
  const int digits = std::clamp(static_cast<int>(std::log10(1 + glm::length(camera.target) * camera.zoom)) + 3, 6, 17);
  add("target", {camera.target.x, camera.target.y, camera.target.z}, digits);
  add("zoom", {camera.zoom});
  if (camera.focal_length && !camera.orthographic) add("focal_length", {*camera.focal_length});
  if (camera.vanishing_point) add("vanishing_point", {camera.vanishing_point->x, camera.vanishing_point->y});
  if (camera.orthographic) {
    keys += "orthographic: true, ";
    options += " --orthographic";
  }
  for (const auto& [name, control] : controls) options += fmt::format(" --set {}={:.6g}", name, control.value + 0.0);
  return fmt::format("camera: {{{}}}\n{}", keys.substr(0, keys.size() - 2), options);
}

}  // namespace limn
