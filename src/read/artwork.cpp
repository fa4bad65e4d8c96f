#include "read/artwork.hpp"

#include <pugixml.hpp>
#include <set>

#include "base/fail.hpp"
#include "base/words.hpp"
#include "read/bitmap.hpp"
#include "read/content.hpp"
#include "read/svg_figure.hpp"

namespace limn {
namespace {

Artwork artwork_of(Image image, const Vec2& size) {
  const Decal decal{std::make_shared<const Texture>(std::move(image)), {size.x, 0, 0, 0, size.y, 0, 0, 0, 1}};
  return {{{{.outline = page_outline(size), .decal = decal}}}, size};
}

Artwork read_bitmap(const InputFile& file) {
  Image image = decode_bitmap(file.bytes());
  const Vec2 size(image.width, image.height);
  return artwork_of(std::move(image), size);
}

void check_if_bitmap(std::string_view bytes) {
  if (is_bitmap(bytes)) check_bitmap(bytes);
}

// Tells of the files that elements link to, and checks their images. librsvg would spend gigabytes on a large one, or
// leave it out without a word.
void follow_links(const InputFile& file, const OnFile& on_file) {
  pugi::xml_document xml;
  xml.load_buffer(file.bytes().data(), file.bytes().size());
  std::set<std::filesystem::path> images;
  xml.find_node([&](pugi::xml_node element) {
    for (const pugi::xml_attribute attribute : element.attributes()) {
      std::string_view link = std::string_view(attribute.name()).ends_with("href") ? attribute.value() : "";
      if (link.starts_with("data:image/") && link.contains(";base64,")) {
        check_if_bitmap(embedded_bytes(link));
        continue;
      }
      if (link.starts_with("file://")) link.remove_prefix(link.find("//") + 2);
      link = link.substr(0, link.find('#'));
      if (link.empty() || link.contains(':')) continue;
      const std::filesystem::path linked = beside(file.path(), percent_decoded(link));
      if (on_file) on_file(linked);
      if (lower_case(element.name()).ends_with("image")) images.insert(linked);
    }
    return false;
  });
  for (const std::filesystem::path& image : images) {
    std::error_code absent;
    if (file_size(image, absent) > 0 && !absent) check_if_bitmap(InputFile(image).bytes());
  }
}

// UTF-16 may hold anything.
bool may_have_effects(std::string_view bytes) {
  const auto has = [&](std::string_view word) { return bytes.contains(word); };
  return has({"\0", 1}) || has("filter") || has("mask");
}

Artwork read_svg(const InputFile& file) {
  constexpr double kImageSide = 2048;
  const SvgDocument document(file);
  const Vec2 size = document.size();
  if (!may_have_effects(file.bytes()) || !has_pixel_effects(document)) {
    if (std::optional<Figure> figure = figure_of(document)) return {std::move(*figure), size};
  }
  return artwork_of(document.image(kImageSide / std::max(size.x, size.y)), size);
}

}  // namespace

Artwork read_artwork(const std::filesystem::path& file, const OnFile& on_file) {
  if (on_file) on_file(file);
  const std::string extension = lower_case(file.extension().string());
  const bool is_svg = extension == ".svg" || extension == ".svgz";
  if (!is_svg && extension != ".png" && extension != ".jpg" && extension != ".jpeg") {
    fail("{}: artwork must be an .svg, .svgz, .png, .jpg or .jpeg file; rename or convert it", file.string());
  }
  const InputFile input = is_svg ? InputFile(file).uncompressed() : InputFile(file);
  refuse_impostors(input, extension.substr(1), is_svg ? "SVG" : "an image");
  try {
    if (is_svg) follow_links(input, on_file);
    return is_svg ? read_svg(input) : read_bitmap(input);
  } catch (const Error& error) {
    input.fail(error.what());
  }
}

}  // namespace limn
