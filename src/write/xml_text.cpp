#include "write/xml_text.hpp"

#include <cstdint>

namespace limn {
namespace {

constexpr char32_t kInvalid = 0xfffd;

// Calls visit(character, its bytes). A byte that is not part of valid UTF-8 counts as kInvalid.
template <class Visit>
void for_each_character(std::string_view text, const Visit& visit) {
  while (!text.empty()) {
    const auto lead = static_cast<std::uint8_t>(text[0]);
    const std::size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 1;
    char32_t code = size == 1 ? lead : lead & (0x7f >> size);
    bool valid = size <= text.size() && (lead < 0x80 || (lead >= 0xc2 && lead <= 0xf4));
    for (std::size_t i = 1; valid && i < size; ++i) {
      valid = (text[i] & 0xc0) == 0x80;
      code = code << 6 | (text[i] & 0x3f);
    }
    valid = valid && (size != 3 || (code >= 0x800 && (code < 0xd800 || code > 0xdfff) && code < 0xfffe)) &&
            (size != 4 || (code >= 0x10000 && code <= 0x10ffff));
    visit(valid ? code : kInvalid, text.substr(0, valid ? size : 1));
    text.remove_prefix(valid ? size : 1);
  }
}

}  // namespace

std::string xml_text(std::string_view bytes) {
  std::string text;
  for_each_character(bytes, [&](char32_t c, std::string_view spelling) {
    if (c < ' ' || c == kInvalid) {
      text += "\ufffd";
    } else {
      text += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '"' ? "&quot;" : spelling;
    }
  });
  return text;
}

std::string xml_id(std::string_view name) {
  std::string id;
  for_each_character(name, [&](char32_t c, std::string_view spelling) {
    const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
    const bool is_letter = within('a', 'z') || within('A', 'Z') || c == '_' ||
                           (within(0xc0, 0x2ff) && c != 0xd7 && c != 0xf7) || within(0x37f, 0x1fff) ||
                           within(0x3001, 0xd7ff);
    const bool may_follow = within('0', '9') || c == '-' || c == '.';
    if (id.empty() && may_follow) id += '_';
    id += is_letter || may_follow ? spelling : "_";
  });
  return id.empty() || id.starts_with("_-") ? id.insert(0, 1, '_') : id;
}

}  // namespace limn
