#pragma once

#include <memory>
#include <string>

#include "limn/image.hpp"
#include "limn/space.hpp"
#include "read/file.hpp"

namespace limn {

/// An SVG file as librsvg understands it. It can refer only to files in or under its own folder.
/// Errors do not name the file.
class SvgDocument {
 public:
  explicit SvgDocument(const InputFile& file);
  SvgDocument(const SvgDocument&) = delete;
  SvgDocument& operator=(const SvgDocument&) = delete;
  ~SvgDocument();

  /// In pixels, at 96 to the inch.
  [[nodiscard]] Vec2 size() const { return size_; }

  /// The picture, scaled, in the plain SVG that Cairo writes: with no CSS, units, text or shapes other than paths.
  /// It starts with a rectangle over the whole page, which is no part of the picture.
  [[nodiscard]] std::string plain(double scale) const;

  [[nodiscard]] Image image(double scale) const;

 private:
  struct Loaded;

  std::unique_ptr<Loaded> loaded_;
  Vec2 size_{0};
};

}  // namespace limn
