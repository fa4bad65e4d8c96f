#include "read/bitmap.hpp"

#include <stb_image.h>

#include <array>
#include <climits>
#include <cstring>

#include "base/fail.hpp"
#include "system/owned.hpp"
#include "system/shared_library.hpp"

namespace limn {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kJpegStart = "\xff\xd8\xff";
constexpr std::string_view kPngStart = "\x89PNG";
constexpr std::int64_t kMostSide = 16'384;
constexpr std::int64_t kMostPixels = 100'000'000;

struct Stb : SharedLibrary {
  Stb() : SharedLibrary("libstb.so.0", "reading a PNG or JPEG image", "libstb0") {}

  LIMN_IMPORT(stbi_image_free);
  LIMN_IMPORT(stbi_load_from_memory);
};

struct Header {
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::size_t orientation = 1;  ///< As in EXIF.
};

[[noreturn]] void fail_damaged() { fail("the image is cut short or damaged; export or copy it again"); }

// Zero past the end.
std::size_t number_at(std::string_view bytes, std::size_t place, std::size_t size, bool big_endian = true) {
  std::size_t value = 0;
  for (std::size_t i = 0; i < size && place + size <= bytes.size(); ++i) {
    value = value << 8 | static_cast<unsigned char>(bytes[place + (big_endian ? i : size - 1 - i)]);
  }
  return value;
}

std::size_t orientation_in(std::string_view tiff) {
  constexpr std::size_t kOrientationTag = 0x112;
  constexpr std::size_t kEntryBytes = 12;
  const bool big_endian = tiff.starts_with("MM");
  const std::size_t table = number_at(tiff, 4, 4, big_endian);
  for (std::size_t i = 0; i < number_at(tiff, table, 2, big_endian); ++i) {
    const std::size_t entry = table + 2 + i * kEntryBytes;
    if (number_at(tiff, entry, 2, big_endian) == kOrientationTag) return number_at(tiff, entry + 8, 2, big_endian);
  }
  return 1;
}

Header jpeg_header(std::string_view bytes) {
  Header header;
  std::size_t place = 2;
  while ((place = bytes.find_first_not_of('\xff', bytes.find('\xff', place))) != std::string_view::npos) {
    const std::size_t marker = number_at(bytes, place, 1);
    const std::size_t length = number_at(bytes, place + 1, 2);
    if (length < 2 || place + 1 + length > bytes.size()) break;
    const std::string_view body = bytes.substr(place + 3, length - 2);
    if (marker == 0xe1 && body.starts_with("Exif\0\0"sv)) header.orientation = orientation_in(body.substr(6));
    if (marker >= 0xc0 && marker <= 0xc2) {
      header.height = static_cast<std::int64_t>(number_at(body, 1, 2));
      header.width = static_cast<std::int64_t>(number_at(body, 3, 2));
    }
    // The pixels start here. If their end were missing, stb would make up the rest.
    if (marker == 0xda && bytes.find("\xff\xd9", place) != std::string_view::npos) return header;
    if (marker == 0xda) break;
    place += 1 + length;
  }
  fail_damaged();
}

// stb knows more formats, but only these two are let through to it.
Header header_of(std::string_view bytes) {
  if (bytes.starts_with(kJpegStart)) return jpeg_header(bytes);
  if (!bytes.starts_with(kPngStart)) fail("this is not a PNG or JPEG image; convert it to one");
  if (number_at(bytes, 12, 4) != number_at("IHDR", 0, 4)) fail_damaged();
  return {static_cast<std::int64_t>(number_at(bytes, 16, 4)), static_cast<std::int64_t>(number_at(bytes, 20, 4))};
}

Image upright(Image stored, std::size_t orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool transposed = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Image image{transposed ? stored.height : stored.width, transposed ? stored.width : stored.height};
  image.pixels.reserve(stored.pixels.size());
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const int i = transposed ? y : x;
      const int j = transposed ? x : y;
      image.pixels.push_back(stored.at(from_right ? stored.width - 1 - i : i, from_bottom ? stored.height - 1 - j : j));
    }
  }
  return image;
}

Image decoded(std::string_view bytes) {
  if (bytes.size() > INT_MAX) fail("the image is larger than the limit of {} bytes; scale it down", INT_MAX);
  const Stb stb;
  Image image;
  const Owned<void> pixels(
      stb.stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                                &image.width, &image.height, nullptr, 4),
      stb.stbi_image_free);
  if (!pixels) fail("the image is cut short, damaged or in a rare coding; export it again as an ordinary PNG or JPEG");
  image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
  std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(Pixel));
  return image;
}

}  // namespace

std::string embedded_bytes(std::string_view address) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<unsigned, 256> values{};
  for (unsigned i = 0; i < kDigits.size(); ++i) values[static_cast<unsigned char>(kDigits[i])] = i;
  const std::string_view text = address.substr(address.find(',') + 1);
  std::string bytes;
  unsigned bits = 0;
  int held = 0;
  for (const char digit : text.substr(0, text.find('='))) {
    if (static_cast<unsigned char>(digit) <= ' ') continue;
    bits = bits << 6 | values[static_cast<unsigned char>(digit)];
    held += 6;
    if (held < 8) continue;
    held -= 8;
    bytes.push_back(static_cast<char>(bits >> held));
  }
  return bytes;
}

bool is_bitmap(std::string_view bytes) { return bytes.starts_with(kJpegStart) || bytes.starts_with(kPngStart); }

void check_bitmap(std::string_view bytes) {
  const auto [width, height, orientation] = header_of(bytes);
  if (width > kMostSide || height > kMostSide || width * height > kMostPixels) {
    fail("an image of {}x{} is past the limit of {} pixels a side and {} megapixels; scale it down", width, height,
         kMostSide, kMostPixels / 1'000'000);
  }
}

Image decode_bitmap(std::string_view bytes) {
  check_bitmap(bytes);
  return upright(decoded(bytes), header_of(bytes).orientation);
}

}  // namespace limn
