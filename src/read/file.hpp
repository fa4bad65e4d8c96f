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

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), bytes_.size() - 1}; }

  /// The bytes after any byte-order mark. Throws if they are not UTF-8 or a relative of it.
  [[nodiscard]] std::string_view text() const;

  /// The number, from 1, of the line that holds one of the bytes.
  [[nodiscard]] std::size_t line_at(const char* place) const;

  [[noreturn]] void fail(std::string_view cause) const;
  [[noreturn]] void fail_on_line(std::size_t line, std::string_view cause) const;
  [[noreturn]] void fail_at(const char* place, std::string_view cause) const { fail_on_line(line_at(place), cause); }

 private:
  std::filesystem::path path_;
  Buffer<char> bytes_;
};

/// A file that another one names, perhaps with Windows' separators.
std::filesystem::path beside(const std::filesystem::path& file, std::string_view name);

}  // namespace limn
