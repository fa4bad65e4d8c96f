#pragma once

#include <unordered_map>

#include "write/svg_paints.hpp"

namespace limn {

/// Writes an SVG in which a group for each frame shows in its turn, by SMIL. A viewer that cannot play it shows the
/// first. What stays the same from one frame to the next is written at most twice.
class AnimatedSvg {
 public:
  AnimatedSvg(int frames, double fps) : frames_(frames), fps_(fps) {}

  /// Each returns the file's next bytes.
  std::string add(const Page& page);
  std::string finish();

 private:
  std::string body_of(const std::vector<std::string>& elements);
  [[nodiscard]] std::string end_of_group() const;

  int frames_;
  double fps_;
  int next_ = 0;
  int group_start_ = 0;
  SvgDefinitions definitions_;
  std::string last_background_;
  std::vector<std::string> last_;
  std::unordered_map<std::string, std::size_t> last_ids_;  // 0 for an element that has none.
  std::size_t ids_ = 0;
};

}  // namespace limn
