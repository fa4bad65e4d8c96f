// The shapes that need a font or a file.
#include "base/require.hpp"
#include "limn/shapes.hpp"
#include "read/artwork.hpp"
#include "read/typesetter.hpp"
#include "shapes/make.hpp"

namespace limn {

Object text(std::string_view utf8, double size, const Font& font, Align align) {
  // A YAML block ends in a line break, which starts no line.
  if (utf8.ends_with('\n')) utf8.remove_suffix(1);
  return form_object(Form::Kind::label,
                     moved(font.typesetter().typeset(utf8, align), Vec2(require_positive("size", size)), Vec2(0)));
}

Object artwork(const std::filesystem::path& file, std::optional<double> width, std::optional<double> height) {
  return artwork_object(read_artwork(file), width, height);
}

Object artwork_object(Artwork art, std::optional<double> width, std::optional<double> height) {
  Vec2 scale(width ? require_positive("width", *width) / art.size.x : 1);
  if (height) scale.y = require_positive("height", *height) / art.size.y;
  if (!width) scale.x = scale.y;
  return form_object(Form::Kind::art, moved(std::move(art.figure), scale, -scale * art.size / 2.0));
}

Object axes(const Vec3& lengths, const std::array<std::string, 3>& labels, std::optional<double> label_size) {
  const std::array tips{Vec3(lengths.x, 0, 0), Vec3(0, 0, lengths.y), Vec3(0, -lengths.z, 0)};
  const double size = label_size.value_or(require_positive("length", std::max({lengths.x, lengths.y, lengths.z})) / 18);
  std::optional<Font> font;
  Curve arrows;
  std::vector<Object> parts;
  for (int axis = 0; axis < 3; ++axis) {
    if (require_not_negative("length", lengths[axis]) == 0) continue;
    arrows.move_to(Vec3(0)).line_to(tips[axis]);
    if (labels[axis].empty()) continue;
    parts.push_back(text(labels[axis], size, font ? *font : font.emplace())
                        .at(tips[axis] * (1 + size / lengths[axis]))
                        .stroke("none"));
  }
  parts.push_back(curved_path(std::move(arrows)));
  return group(std::move(parts)).arrow(Arrow::end);
}

}  // namespace limn
