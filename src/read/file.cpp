#include "read/file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "limn/limits.hpp"

namespace limn {

InputFile::InputFile(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  const auto status = std::filesystem::status(path_, error);
  if (status.type() == std::filesystem::file_type::not_found) fail("no such file; check its name and folder");
  if (!error && !is_regular_file(status)) fail("this is a folder or a device, not a file");
  const std::uintmax_t size = std::filesystem::file_size(path_, error);
  if (error) fail("cannot read it: " + error.message());
  if (size == 0) fail("the file is empty; save or export it again");
  if (size > limits::kFileBytes) fail(fmt::format("the file is larger than the limit of {} bytes", limits::kFileBytes));
  bytes_.resize(size + 1);
  bytes_.back() = '\0';
  parallel_chunks(size, 1 << 21, [&](std::size_t, std::size_t begin, std::size_t end) {
    std::ifstream in(path_, std::ios::binary);
    if (!in ||
        !in.seekg(static_cast<std::streamoff>(begin)).read(&bytes_[begin], static_cast<std::streamsize>(end - begin)))
      fail("cannot read it: " + std::generic_category().message(errno));
  });
}

InputFile::InputFile(std::istream& in, std::filesystem::path name) : path_(std::move(name)) {
  constexpr std::streamsize kBlock = 1 << 20;
  std::size_t size = 0;
  for (; in && size <= limits::kFileBytes; size += in.gcount()) {
    bytes_.resize(size + kBlock);
    in.read(&bytes_[size], kBlock);
  }
  if (in.bad()) fail("cannot read it");
  if (size == 0) fail("it is empty; check the program that should write it");
  if (size > limits::kFileBytes) fail(fmt::format("it is larger than the limit of {} bytes", limits::kFileBytes));
  bytes_.resize(size);
  bytes_.push_back('\0');
}

std::string_view InputFile::text() const {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (bytes().substr(0, 16).find('\0') != std::string_view::npos)
    fail("this is binary or UTF-16; save it as UTF-8 text");
  return bytes().substr(bytes().starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

std::size_t InputFile::line_at(const char* place) const {
  std::size_t line = 1;
  for (const char* c = bytes_.data(); c < place; ++c) line += *c == '\n' || (*c == '\r' && c[1] != '\n') ? 1 : 0;
  return line;
}

void InputFile::fail(std::string_view cause) const { limn::fail("{}: {}", path_.string(), cause); }

void InputFile::fail_on_line(std::size_t line, std::string_view cause) const {
  limn::fail("{}:{}: {}", path_.string(), line, cause);
}

std::filesystem::path beside(const std::filesystem::path& file, std::string_view name) {
  std::string portable(name);
  std::ranges::replace(portable, '\\', '/');
  return file.parent_path() / portable;
}

}  // namespace limn
