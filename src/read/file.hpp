#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/buffer.hpp"

namespace limn {

/// A whole file in memory, followed by a zero byte.
class InputFile {
 public:
  /// Throws unless it is an ordinary file with something in it.
  explicit InputFile(std::filesystem::path path);

  /// Reads a stream to its end. `name` stands for it in messages.
  InputFile(std::istream& in, std::filesystem::path name);

  /// The same file as UTF-8, if it starts with the byte-order mark of UTF-16, as Windows' programs write it.
  [[nodiscard]] InputFile in_utf8() &&;

  /// What the file holds, if it is compressed by gzip.
  [[nodiscard]] InputFile uncompressed() &&;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), bytes_.size() - 1}; }

  /// The bytes after any byte-order mark.
  [[nodiscard]] std::string_view unmarked() const;

  /// The same. Throws if they are not UTF-8 or a relative of it.
  [[nodiscard]] std::string_view text() const;

  /// The number, from 1, of the line that holds one of the bytes.
  [[nodiscard]] std::size_t line_at(const char* place) const;

  [[noreturn]] void fail(std::string_view cause) const;
  [[noreturn]] void fail_on_line(std::size_t line, std::string_view cause) const;
  [[noreturn]] void fail_at(const char* place, std::string_view cause) const { fail_on_line(line_at(place), cause); }

 private:
  void replace_bytes(std::string_view bytes);

  std::filesystem::path path_;
  Buffer<char> bytes_;
};

/// Refuses what would unpack to far more than any real file of that size does. The error does not name the file.
void check_unpacked_size(std::size_t unpacked, std::size_t packed);

/// A file that another one names, perhaps with Windows' separators.
std::filesystem::path beside(const std::filesystem::path& file, std::string_view name);

/// A name as a URI spells it: "a%20b" is "a b".
std::string percent_decoded(std::string_view name);

}  // namespace limn
