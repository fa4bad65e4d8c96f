#pragma once

#include <string>

#include "limn/image.hpp"
#include "limn/space.hpp"
#include "read/file.hpp"

namespace limn {

/// An SVG file as librsvg understands it. It can refer only to files in or under its own folder.
/// librsvg works in a child process each time. Errors do not name the file.
class SvgDocument {
 public:
  /// The file must outlive this.
  explicit SvgDocument(const InputFile& file);

  /// In pixels, at 96 to the inch.
  [[nodiscard]] Vec2 size() const { return size_; }

  /// The picture, scaled, in the plain SVG that Cairo writes: with no CSS, units, text or shapes other than paths.
  /// It starts with a rectangle over the whole page, which is no part of the picture.
  [[nodiscard]] std::string plain(double scale) const;

  [[nodiscard]] Image image(double scale) const;

 private:
  const InputFile& file_;
  Vec2 size_{0};
};

}  // namespace limn
