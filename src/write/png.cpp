#include "write/png.hpp"

#include <png.h>

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"

namespace limn {
namespace {

// libpng reports errors by longjmp, so nothing here may need a destructor.
bool write_rows(png_structp png, png_infop info, const Image& image, bool opaque, png_uint_32 per_metre) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  png_set_IHDR(png, info, image.width, image.height, 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
  if (per_metre > 0) png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
  // Flat colours repeat exactly, so row filters only cost time and bytes.
  png_set_filter(png, 0, PNG_FILTER_NONE);
  png_set_compression_level(png, 2);
  png_write_info(png, info);
  if (opaque) png_set_filler(png, 0, PNG_FILLER_AFTER);
  for (int y = 0; y < image.height; ++y) png_write_row(png, &image.at(0, y).red);
  png_write_end(png, info);
  return true;
}

void append(png_structp png, png_bytep bytes, std::size_t size) {
  try {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(bytes), size);
    return;
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): an exception cannot pass through C.
  }
  png_longjmp(png, 1);
}

}  // namespace

std::string encode_png(const Image& image, double resolution) {
  if (image.width < 1 || image.height < 1 || std::ssize(image.pixels) != std::int64_t{image.width} * image.height) {
    fail("an image of {}x{} cannot have {} pixels", image.width, image.height, image.pixels.size());
  }
  const bool opaque = std::ranges::all_of(image.pixels, [](const Pixel& pixel) { return pixel.alpha == 255; });
  const auto on_error = [](png_structp failed, png_const_charp) { png_longjmp(failed, 1); };
  png_structp png =
      png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);
  std::string bytes;
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  const bool written = info != nullptr && write_rows(png, info, image, opaque, std::lround(1000 * resolution));
  png_destroy_write_struct(&png, &info);
  if (!written) fail("cannot encode a PNG of {}x{}; there may be too little memory", image.width, image.height);
  return bytes;
}

}  // namespace limn
