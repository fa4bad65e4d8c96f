// Matching the words that users type, and saying what they may have meant.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace limn {

std::string lower_case(std::string_view text);

constexpr char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Whether the text is that lower-case word, in any case.
constexpr bool is_word(std::string_view text, std::string_view word) {
  if (text.size() != word.size()) return false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (lower_case(text[i]) != word[i]) return false;
  }
  return true;
}

std::string_view trimmed(std::string_view text);

/// A user's text in quotes, shortened and made safe for a terminal.
std::string in_quotes(std::string_view text);

/// The known word that is within a typing slip of this one, if any.
std::optional<std::string_view> closest_word(std::string_view word, std::span<const std::string_view> known);

/// "did you mean 'x'?" or, failing that, the list of choices.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);

[[noreturn]] void fail_unknown(std::string_view what, std::string_view word, std::span<const std::string_view> known);

/// The value whose name is that word. `what` names the kind of thing in the error.
template <class T>
T choose(std::string_view what, std::string_view word, std::initializer_list<std::pair<std::string_view, T>> choices) {
  for (const auto& [name, value] : choices) {
    if (is_word(word, name)) return value;
  }
  std::vector<std::string_view> known;
  for (const auto& choice : choices) known.push_back(choice.first);
  fail_unknown(what, word, known);
}

}  // namespace limn
