#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "limn/scene.hpp"

namespace limn {

/// 8-bit sRGB with straight alpha.
struct Pixel {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
  std::uint8_t alpha;

  bool operator==(const Pixel&) const = default;
};

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels{};  ///< Top row first.

  [[nodiscard]] const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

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
