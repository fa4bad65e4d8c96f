#pragma once

#include <fast_float/fast_float.h>

#include <bit>
#include <cstring>

#include "base/require.hpp"
#include "base/words.hpp"
#include "read/file.hpp"

namespace limn {

/// Reads the words and numbers of a line-based model file.
class Scanner {
 public:
  /// The text is part of the file, and ends where a line or the file does.
  Scanner(const InputFile& file, std::string_view text) : file_(file), at_(text.data()), end_(at_ + text.size()) {}

  [[nodiscard]] bool done() const { return at_ >= end_; }
  [[nodiscard]] const char* place() const { return at_; }
  [[noreturn]] void fail(std::string_view cause) const { file_.fail_at(std::min(at_, end_ - 1), cause); }

  /// Skips blanks, and says whether the line goes on. A backslash at its end continues it.
  bool more() {
    while (true) {
      while (*at_ == ' ' || *at_ == '\t') ++at_;
      if (*at_ != '\\' || (at_[1] != '\n' && at_[1] != '\r')) return !is_gap(*at_) && *at_ != '#';
      at_ += at_[1] == '\r' && at_[2] == '\n' ? 3 : 2;
    }
  }

  void next_line() {
    if (*at_ != '\n') skip_to_line_end();
    at_ += *at_ == '\r' && at_[1] == '\n' ? 2 : 1;
  }

  /// Empty at the end of a line.
  std::string_view word() {
    if (!more()) return {};
    const char* start = at_;
    skip_word();
    return {start, at_};
  }

  /// Empty at the end of the text.
  std::string_view word_on_any_line() {
    while (!done() && !more()) next_line();
    return done() ? std::string_view() : word();
  }

  std::string_view rest_of_line() {
    more();
    const char* start = at_;
    skip_to_line_end();
    return trimmed({start, at_});
  }

  double number() {
    more();
    double value = 0;
    const auto [stop, error] = fast_float::from_chars(at_ + (*at_ == '+' ? 1 : 0), end_, value);
    if (error != std::errc() || !is_gap(*stop) || !is_sane(value)) [[unlikely]]
      return number_with_comma();
    at_ = stop;
    return value;
  }

  Vec3 point() { return {number(), number(), number()}; }

  /// A whole number, 0 or more, that fits in 32 bits.
  std::uint32_t count() {
    const double value = number();
    if (value >= 0 && value <= std::numeric_limits<std::uint32_t>::max() && value == std::floor(value))
      return static_cast<std::uint32_t>(value);
    fail(fmt::format("{} is out of range here; the file is damaged, so export it again", value));
  }

  void skip(std::size_t bytes) { at_ += bytes; }

  /// The whole number that a word starts with, as in `-12/5/5`.
  std::int64_t leading_integer() {
    if (end_ - at_ < 8) return any_integer();
    // Up to seven digits are joined in pairs, fours and eights within one word.
    std::uint64_t digits = eight_bytes(at_) ^ kEachByte * '0';
    const int count = std::countr_zero((digits | (digits + kEachByte * (128 - 10))) & kEachByte * 128) / 8;
    if (count == 0 || count == 8 || (!is_gap(at_[count]) && at_[count] != '/')) return any_integer();
    at_ += count;
    skip_word();
    digits <<= 64 - 8 * count;
    digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
    digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
    return static_cast<std::uint32_t>(digits * 10'000 + (digits >> 32));
  }

 private:
  static constexpr std::uint64_t kEachByte = 0x0101010101010101;

  // The first is the lowest.
  static std::uint64_t eight_bytes(const char* place) {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, place, sizeof bytes);
    return bytes;
  }

  void skip_to_line_end() {
    const char* at = at_;
    for (; end_ - at >= 8; at += 8) {
      const std::uint64_t controls = (eight_bytes(at) - kEachByte * ' ') & ~eight_bytes(at) & kEachByte * 128;
      if (controls == 0) continue;
      at += std::countr_zero(controls) / 8;
      break;
    }
    at_ = *at == '\n' || *at == '\r' ? at : at + std::strcspn(at, "\r\n");
  }

  [[gnu::noinline]] std::int64_t any_integer() {
    const char* digit = at_ + (*at_ == '-' || *at_ == '+' ? 1 : 0);
    const char* const first = digit;
    std::int64_t value = 0;
    for (; *digit >= '0' && *digit <= '9' && digit - first < 18; ++digit) value = 10 * value + (*digit - '0');
    if (digit == first || (*digit != '/' && !is_gap(*digit))) {
      fail(fmt::format("expected the number of a point, not {}", in_quotes(word())));
    }
    value = *at_ == '-' ? -value : value;
    at_ = digit;
    skip_word();
    return value;
  }

  static bool is_gap(char c) { return static_cast<unsigned char>(c) <= ' '; }

  void skip_word() {
    while (!is_gap(*at_)) ++at_;
  }

  // Some exporters write decimals as their user's language does.
  [[gnu::noinline]] double number_with_comma() {
    const std::string_view found = word();
    if (found.empty()) fail("a number is missing; the file may be cut short, so export it again");
    if (found.contains(',')) {
      double value = 0;
      const auto [stop, error] =
          fast_float::from_chars_advanced(found.data() + (found[0] == '+' ? 1 : 0), at_, value,
                                          fast_float::parse_options(fast_float::chars_format::general, ','));
      if (error == std::errc() && stop == at_ && is_sane(value) && !found.ends_with(',')) return value;
      fail(fmt::format("{} has a comma out of place; put only spaces between numbers", in_quotes(found)));
    }
    fail(fmt::format("{} is not a finite number within ±{:g}; repair the model and export it again", in_quotes(found),
                     limits::kMagnitude));
  }

  const InputFile& file_;
  const char* at_;
  const char* end_;
};

}  // namespace limn
