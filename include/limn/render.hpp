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
  std::optional<Size> size{};  ///< The canvas is scaled to fit inside it. Default: the canvas's own.
};

/// Draws one picture. Its bytes depend on the scene and the shot alone.
Image render(const Scene& scene, const Shot& shot = {});

/// Draws picture after picture in the same memory. Use it from one thread at a time.
class Renderer {
 public:
  Renderer();
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// Resizes the image if it needs to, and replaces its pixels.
  void render(const Scene& scene, const Shot& shot, Image& image);

 private:
  struct Stages;
  std::unique_ptr<Stages> stages_;
};

/// Runs a job in which limn uses at most that many threads. Otherwise it uses every core.
void with_threads(int threads, const std::function<void()>& job);

}  // namespace limn
