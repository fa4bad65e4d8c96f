#include "write/xml_text.hpp"

#include <utf8cpp/utf8.h>

namespace limn {
namespace {

// Calls visit(character, its bytes), with U+FFFD for whatever is not valid UTF-8.
template <class Visit>
void for_each_character(std::string_view bytes, const Visit& visit) {
  const std::string text = utf8::replace_invalid(bytes);
  for (auto next = text.begin(); next != text.end();) {
    const auto first = next;
    const char32_t character = utf8::next(next, text.end());
    visit(character, std::string_view(first, next));
  }
}

}  // namespace

std::string xml_text(std::string_view bytes) {
  std::string text;
  for_each_character(bytes, [&](char32_t c, std::string_view spelling) {
    if (c < ' ' || c == 0xfffe || c == 0xffff) {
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
