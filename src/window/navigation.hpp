#pragma once

#include <string>

#include "limn/scene.hpp"

namespace limn {

/// What the user has done to the camera. It is kept as a difference, so that it lasts through a reload and goes along
/// with a camera that is animated. Each change needs the camera as the user now sees it.
class Navigation {
 public:
  [[nodiscard]] Camera applied_to(Camera camera) const;

  /// The near side follows a pointer that moves right and down by these many degrees.
  void orbit(const Camera& seen, const Vec2& degrees);
  /// Moves the eye along the axes of the view, in scene units.
  void move(const Camera& seen, const Vec3& way);
  /// Magnifies about a point of the scene, which stays where it is in the picture.
  void zoom(const Camera& seen, double factor, const Vec3& about);

 private:
  double yaw_ = 0;
  double pitch_ = 0;
  double zoom_ = 1;
  Vec3 shift_{0};
};

/// A line for a scene file and one for the command, each of which gives this view.
std::string words_for(const Camera& camera, const Controls& controls);

}  // namespace limn
