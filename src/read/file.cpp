#include "read/file.hpp"

#include <utf8cpp/utf8.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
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

InputFile InputFile::in_utf8() && {
  const bool is_big_endian = bytes().starts_with("\xfe\xff");
  if (!is_big_endian && !bytes().starts_with("\xff\xfe")) return std::move(*this);
  std::u16string units;
  for (std::size_t i = 2; i + 1 < bytes().size(); i += 2) {
    const auto [first, second] = std::pair<std::uint8_t, std::uint8_t>(bytes_[i], bytes_[i + 1]);
    units += static_cast<char16_t>(is_big_endian ? first << 8 | second : second << 8 | first);
  }
  if (units.empty()) fail("the file is empty; save or export it again");
  try {
    replace_bytes(utf8::utf16to8(units));
  } catch (const utf8::exception&) {
    fail("it starts as UTF-16 text, but is cut short or damaged; save it as UTF-8 text");
  }
  return std::move(*this);
}

InputFile InputFile::uncompressed() && try {
  if (!bytes().starts_with("\x1f\x8b")) return std::move(*this);
  constexpr int kAsGzip = MAX_WBITS + 16;
  z_stream stream{};
  stream.next_in = reinterpret_cast<Bytef*>(bytes_.data());
  stream.avail_in = bytes().size();
  if (inflateInit2(&stream, kAsGzip) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
  std::string whole;
  std::array<char, 1 << 16> block;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) limn::fail("it is cut short or damaged; export or copy it again");
    check_unpacked_size(whole.append(block.data(), block.size() - stream.avail_out).size(), bytes().size());
  }
  replace_bytes(whole);
  return std::move(*this);
} catch (const Error& error) {
  fail(error.what());
}

void InputFile::replace_bytes(std::string_view bytes) {
  bytes_.resize(bytes.size() + 1);
  bytes_[bytes.copy(bytes_.data(), bytes.size())] = '\0';
}

std::string_view InputFile::unmarked() const {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  return bytes().substr(bytes().starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

std::string_view InputFile::text() const {
  if (bytes().substr(0, 16).contains('\0')) fail("this is not text; save or export it again as UTF-8");
  return unmarked();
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

void check_unpacked_size(std::size_t unpacked, std::size_t packed) {
  constexpr std::size_t kAlwaysAllowed = 10'000'000;
  constexpr std::size_t kMostRatio = 200;
  if (unpacked > limits::kFileBytes) fail("it unpacks to more than the limit of {} bytes", limits::kFileBytes);
  if (unpacked > kAlwaysAllowed && unpacked / kMostRatio > packed)
    fail("it unpacks to more than the limit of {} times its size; export it again", kMostRatio);
}

std::filesystem::path beside(const std::filesystem::path& file, std::string_view name) {
  std::string portable(name);
  std::ranges::replace(portable, '\\', '/');
  return file.parent_path() / portable;
}

std::string percent_decoded(std::string_view name) {
  std::string plain;
  while (!name.empty()) {
    unsigned char code = 0;
    const char* digits = name.data() + 1;
    const bool is_code =
        name.size() > 2 && name[0] == '%' && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    plain += is_code ? static_cast<char>(code) : name[0];
    name.remove_prefix(is_code ? 3 : 1);
  }
  return plain;
}

}  // namespace limn
