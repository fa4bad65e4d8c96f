#include "base/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/fail.hpp"

namespace limn {
namespace {

// Levenshtein's distance.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::ranges::iota(row, 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replace = diagonal + (letter == b[j] ? 0 : 1);
      diagonal = std::exchange(row[j + 1], std::min({replace, row[j] + 1, row[j + 1] + 1}));
    }
  }
  return row.back();
}

constexpr std::size_t kLongestQuote = 60;

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lower_case(c);
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

std::string in_quotes(std::string_view text) {
  std::string shown(text.substr(0, kLongestQuote));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 127; }, '?');
  return fmt::format("'{}{}'", shown, text.size() > kLongestQuote ? "..." : "");
}

std::optional<std::string_view> closest_word(std::string_view word, std::span<const std::string_view> known) {
  const std::string lower = lower_case(word.substr(0, kLongestQuote));
  std::optional<std::string_view> best;
  std::size_t fewest = std::min(lower.size(), 2 + lower.size() / 4);
  for (const std::string_view candidate : known) {
    if (const std::size_t edits = edits_between(lower, candidate); edits < fewest) {
      fewest = edits;
      best = candidate;
    }
  }
  return best;
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
  if (const auto best = closest_word(word, known)) return fmt::format("did you mean '{}'?", *best);
  return fmt::format("use one of: {}", fmt::join(known, ", "));
}

void fail_unknown(std::string_view what, std::string_view word, std::span<const std::string_view> known) {
  fail("unknown {} {}; {}", what, in_quotes(word), suggestion(word, known));
}

}  // namespace limn
