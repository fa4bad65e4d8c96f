#pragma once

#include <memory>
#include <string>

#include "limn/image.hpp"
#include "limn/space.hpp"

namespace limn {

/// When a GIF shows its frames. Delays are whole hundredths of a second, and browsers slow down those under two.
class GifTiming {
 public:
  GifTiming(int frames, double fps);

  [[nodiscard]] int count() const { return count_; }
  /// Which of the original frames the GIF's k-th is; perhaps one between two of them.
  [[nodiscard]] double frame(int k) const { return static_cast<double>(k) * frames_ / count_; }
  [[nodiscard]] int delay(int k) const { return static_cast<int>(total_ * (k + 1) / count_ - total_ * k / count_); }

 private:
  int frames_;
  std::int64_t total_;
  int count_;
};

/// Writes a GIF that loops. Each frame has its own palette, and unless it is see-through holds only what changed.
class GifEncoder {
 public:
  GifEncoder(Size size, bool see_through);
  GifEncoder(const GifEncoder&) = delete;
  GifEncoder& operator=(const GifEncoder&) = delete;
  ~GifEncoder();

  /// Each returns the file's next bytes. add() keeps the image, and leaves an earlier one in its place.
  std::string add(Image& image, int delay);
  std::string finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace limn
