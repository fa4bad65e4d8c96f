#include "read/mtl.hpp"

#include <iomanip>
#include <sstream>

#include "read/scanner.hpp"

namespace limn {
namespace {

// Some exporters write "d 0" or "Tr 1" for opaque, and nobody means a part to be invisible.
float visible(float alpha) { return alpha > 0 ? alpha : 1; }

void read_library(const InputFile& file, Materials& materials) {
  constexpr std::uint8_t kGrey = 204;
  Color outside_any;
  Color* color = &outside_any;
  bool has_dissolve = false;
  for (Scanner scanner(file, file.text()); !scanner.done(); scanner.next_line()) {
    const auto fraction = [&] { return static_cast<float>(std::clamp(scanner.number(), 0.0, 1.0)); };
    const auto channel = [&] { return static_cast<std::uint8_t>(std::lround(255 * fraction())); };
    const std::string_view key = scanner.word();
    if (is_word(key, "newmtl")) {
      color = &(materials[std::string(scanner.rest_of_line())] = {kGrey, kGrey, kGrey});
      has_dissolve = false;
    } else if (is_word(key, "map_kd")) {
      // Some exporters write black under a texture.
      if (color->red + color->green + color->blue == 0) *color = {kGrey, kGrey, kGrey, color->alpha};
    } else if (!scanner.more() || std::isalpha(static_cast<unsigned char>(*scanner.place())) != 0) {
      continue;  // Such as "Kd spectral file".
    } else if (is_word(key, "kd")) {
      color->red = channel();
      color->green = scanner.more() ? channel() : color->red;
      color->blue = scanner.more() ? channel() : color->red;
    } else if (is_word(key, "d")) {
      if (Scanner(scanner).word() == "-halo") scanner.word();
      color->alpha = visible(fraction());
      has_dissolve = true;
    } else if (is_word(key, "tr") && !has_dissolve) {
      color->alpha = visible(1 - fraction());
    }
  }
}

bool read_if_present(const std::filesystem::path& obj_file, std::string_view name, const OnFile& on_file,
                     Materials& materials) {
  const std::filesystem::path named = beside(obj_file, name);
  // Exporters write the folder that the library had on their own machine.
  std::vector paths{named, obj_file.parent_path() / named.filename()};
  if (paths[0] == paths[1]) paths.pop_back();
  for (const auto& path : paths) {
    on_file(path);
    std::error_code error;
    if (!is_regular_file(path, error)) continue;
    // An editor's empty file may hold a byte-order mark.
    if (file_size(path, error) > 2) read_library(InputFile(path).in_utf8(), materials);
    return true;
  }
  return false;
}

}  // namespace

void add_materials(const std::filesystem::path& obj_file, std::string_view names, const OnFile& on_file,
                   Materials& materials) {
  // By the format, spaces part several names; in practice they are usually part of one.
  if (read_if_present(obj_file, names, on_file, materials) || names.find_first_of(" \t\"") == std::string_view::npos)
    return;
  std::istringstream list{std::string(names)};
  for (std::string name; list >> std::quoted(name, '"', '\0');) read_if_present(obj_file, name, on_file, materials);
}

}  // namespace limn
