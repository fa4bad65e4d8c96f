#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "limn/image.hpp"
#include "limn/scene.hpp"

namespace limn {

/// Which picture of a scene to take.
struct Shot {
  double time = 0;
  std::optional<Size> size{};      ///< The canvas is scaled to fit inside it. Default: the canvas's own.
  std::optional<Camera> camera{};  ///< In place of the scene's, as it is: it does not spin or fit.
};

/// Draws one picture. Its bytes depend on the scene and the shot alone.
Image render(const Scene& scene, const Shot& shot = {});

/// An object that shows at some place in a picture.
struct Hit {
  std::size_t index;  ///< Into the scene's `objects`: of the object, or the outermost group around it.
  int copy;           ///< As in Moment.
  std::string name;   ///< The object's, or else that of the nearest group around it that has one.
  std::string part;   ///< Of a model.
  Vec3 point;         ///< In the scene's space.
};

/// The nearest of the scene's `objects` at a place in the shot's picture: by its faces, dots or visible ink.
/// The centre of pixel (i, j) is at (i + 0.5, j + 0.5).
std::optional<Hit> pick(const Scene& scene, const Vec2& place, const Shot& shot = {});

/// Draws picture after picture in the same memory. Use it from one thread at a time.
class Renderer {
 public:
  Renderer();
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// The picture lasts until the next call. This is the faster way, since blank areas need not be cleared again.
  const Image& render(const Scene& scene, const Shot& shot);

  /// Resizes the image if it needs to, and replaces its pixels.
  void render(const Scene& scene, const Shot& shot, Image& image);

 private:
  struct Stages;
  std::unique_ptr<Stages> stages_;
};

/// Runs a job in which limn uses at most that many threads. Otherwise it uses every core.
void with_threads(int threads, const std::function<void()>& job);

}  // namespace limn
