#pragma once

#include "limn/save.hpp"

namespace limn {

/// Takes a frame's bytes, or the next part of a movie's.
using Sink = std::function<void(int frame, std::string_view bytes)>;

/// The frames of a scene that one call of save() draws.
class Film {
 public:
  Film(const Scene& scene, const SaveOptions& options, bool whole_by_default);
  Film(const Film&) = delete;
  Film& operator=(const Film&) = delete;
  ~Film() = default;

  /// With its camera fitted, if it asks for that.
  [[nodiscard]] const Scene& scene() const { return *scene_; }
  [[nodiscard]] const SaveOptions& options() const { return options_; }
  [[nodiscard]] const Frames& frames() const { return frames_; }
  [[nodiscard]] int length() const { return frames_.last - frames_.first + 1; }
  [[nodiscard]] Size size() const;
  [[nodiscard]] Shot shot(double frame) const { return {frame / scene_->animation.fps, options_.size}; }

  /// Says that everything before that frame is done.
  void report(double frame) const;

  /// A thread does better on a frame of its own than on a share of one, as far as memory allows.
  [[nodiscard]] int frames_at_once() const;

  /// Whether they must still be drawn one by one: a program's functions need not be safe on two threads at once.
  [[nodiscard]] bool takes_turns() const;

  /// Turns a picture into bytes, which may lie in it or in `spare`. Several may run at once.
  using Encode = std::function<std::string_view(const Image& picture, std::string& spare)>;

  /// Draws every frame as pixels, and hands their bytes to the sink in order.
  void play(const Encode& encode, const Sink& sink) const;

 private:
  const Scene* scene_;
  const SaveOptions& options_;
  std::optional<Scene> fitted_;
  Frames frames_;
};

}  // namespace limn
