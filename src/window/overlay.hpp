#pragma once

#include <string>

#include "limn/color.hpp"
#include "limn/image.hpp"

namespace limn {

/// A band of text across the top of the window. It is drawn once, and kept while the text stays.
class Banner {
 public:
  void draw_on(Image& image, const std::string& text, Color color, double density);

 private:
  std::string text_;
  Image band_;
};

/// Makes a picture opaque, with a chequerboard where it was not.
void put_on_checks(Image& image, double density);

}  // namespace limn
