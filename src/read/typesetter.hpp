#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "geometry/figure.hpp"
#include "limn/font.hpp"

namespace limn {

/// Turns text into outlines. It loads nothing until it is first used, and threads may share it.
class Typesetter {
 public:
  explicit Typesetter(std::string_view font_name);
  Typesetter(const Typesetter&) = delete;
  Typesetter& operator=(const Typesetter&) = delete;
  ~Typesetter();

  /// One region of stamps, in ems with y down, or none if nothing shows. x = 0 is where the lines align, and y = 0 is
  /// midway between the top of the first line's capitals and the last line's baseline.
  [[nodiscard]] Figure typeset(std::string_view utf8, Align align) const;

 private:
  class Shaper;

  std::string font_name_;
  mutable std::mutex mutex_;
  mutable std::unique_ptr<Shaper> shaper_;
};

}  // namespace limn
