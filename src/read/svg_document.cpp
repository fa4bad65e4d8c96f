#include "read/svg_document.hpp"

#include <cairo-svg.h>
#include <librsvg/rsvg.h>

#include <cstring>

#include "base/fail.hpp"
#include "base/words.hpp"
#include "limn/limits.hpp"
#include "read/guarded.hpp"
#include "system/owned.hpp"
#include "system/shared_library.hpp"

namespace limn {
namespace {

constexpr std::size_t kMostPlainBytes = 400'000'000;

// Cairo and GLib come with it.
struct Rsvg : SharedLibrary {
  Rsvg() : SharedLibrary("librsvg-2.so.2", "reading SVG", "librsvg2-2") {}

  LIMN_IMPORT(cairo_create);
  LIMN_IMPORT(cairo_destroy);
  LIMN_IMPORT(cairo_image_surface_create_for_data);
  LIMN_IMPORT(cairo_paint_with_alpha);
  LIMN_IMPORT(cairo_set_source_rgb);
  LIMN_IMPORT(cairo_scale);
  LIMN_IMPORT(cairo_status_to_string);
  LIMN_IMPORT(cairo_surface_destroy);
  LIMN_IMPORT(cairo_surface_finish);
  LIMN_IMPORT(cairo_surface_set_fallback_resolution);
  LIMN_IMPORT(cairo_surface_status);
  LIMN_IMPORT(cairo_svg_surface_create_for_stream);
  LIMN_IMPORT(g_error_free);
  LIMN_IMPORT(g_file_new_for_path);
  LIMN_IMPORT(g_memory_input_stream_new_from_data);
  LIMN_IMPORT(g_object_unref);
  LIMN_IMPORT(rsvg_handle_get_geometry_for_layer);
  LIMN_IMPORT(rsvg_handle_get_intrinsic_dimensions);
  LIMN_IMPORT(rsvg_handle_get_intrinsic_size_in_pixels);
  LIMN_IMPORT(rsvg_handle_new_from_stream_sync);
  LIMN_IMPORT(rsvg_handle_render_document);
  LIMN_IMPORT(rsvg_handle_set_dpi);
};

template <class T>
using GlibOwned = std::unique_ptr<T, void (*)(void*)>;

std::string message_of(const Rsvg& r, GError* error) {
  const Owned<GError> owned(error, r.g_error_free);
  const std::string_view text = owned ? owned->message : "no reason given";
  return std::string(trimmed(text.substr(0, text.find('\n'))));
}

// Roughly: it takes comments for markup.
bool is_shallow(std::string_view xml) {
  constexpr int kMostDepth = 256;
  int depth = 0;
  for (std::size_t i = 1; i < xml.size() && depth <= kMostDepth; ++i) {
    if (xml[i - 1] == '<' && xml[i] != '!' && xml[i] != '?') depth += xml[i] == '/' ? -1 : 1;
    if (xml[i - 1] == '/' && xml[i] == '>') --depth;
    depth = std::max(depth, 0);
  }
  return depth <= kMostDepth;
}

// A large embedded image needs the parser's limits lifted, but they also guard against deep nesting, and against
// entities that blow up.
RsvgHandleFlags flags_for(std::string_view bytes) {
  constexpr std::size_t kLarge = 5'000'000;
  const auto lacks = [&](auto part) { return !bytes.contains(part); };
  const bool lift = bytes.size() > kLarge && lacks('\0') && lacks("<!ENTITY") && is_shallow(bytes);
  return lift ? RSVG_HANDLE_FLAG_UNLIMITED : RSVG_HANDLE_FLAGS_NONE;
}

GlibOwned<RsvgHandle> load(const Rsvg& r, const InputFile& file) {
  const std::string_view bytes = file.bytes();
  const GlibOwned<GFile> base(r.g_file_new_for_path(absolute(file.path()).c_str()), r.g_object_unref);
  const GlibOwned<GInputStream> stream(r.g_memory_input_stream_new_from_data(bytes.data(), std::ssize(bytes), nullptr),
                                       r.g_object_unref);
  GError* error = nullptr;
  GlibOwned<RsvgHandle> handle(
      r.rsvg_handle_new_from_stream_sync(stream.get(), base.get(), flags_for(bytes), nullptr, &error),
      r.g_object_unref);
  if (!handle) fail("this is not SVG, or it is cut short or damaged ({}); export it again", message_of(r, error));
  r.rsvg_handle_set_dpi(handle.get(), 96);
  return handle;
}

Vec2 size_of(const Rsvg& r, RsvgHandle* handle) {
  if (Vec2 size(0); r.rsvg_handle_get_intrinsic_size_in_pixels(handle, &size.x, &size.y) != 0) return size;
  gboolean has_box = 0;
  RsvgRectangle box{};
  r.rsvg_handle_get_intrinsic_dimensions(handle, nullptr, nullptr, nullptr, nullptr, &has_box, &box);
  if (has_box != 0) return {box.width, box.height};
  // With no size at all, the page reaches as far as the ink.
  const RsvgRectangle viewport{0, 0, 100, 100};
  r.rsvg_handle_get_geometry_for_layer(handle, nullptr, &viewport, &box, nullptr, nullptr);
  return {box.x + box.width, box.y + box.height};
}

cairo_status_t append(void* text, const unsigned char* bytes, unsigned size) try {
  auto& plain = *static_cast<std::string*>(text);
  if (plain.size() > kMostPlainBytes) return CAIRO_STATUS_WRITE_ERROR;
  plain.append(reinterpret_cast<const char*>(bytes), size);
  return CAIRO_STATUS_SUCCESS;
} catch (const std::bad_alloc&) {
  return CAIRO_STATUS_NO_MEMORY;
}

Pixel straight(const char* cairo_pixel) {
  std::uint32_t argb = 0;
  std::memcpy(&argb, cairo_pixel, sizeof argb);
  const std::uint32_t alpha = argb >> 24;
  if (alpha == 0) return {};
  const auto channel = [&](int shift) {
    return static_cast<std::uint8_t>(std::min(((argb >> shift & 255) * 255 + alpha / 2) / alpha, 255U));
  };
  return {channel(16), channel(8), channel(0), static_cast<std::uint8_t>(alpha)};
}

struct Loaded {
  void draw(cairo_surface_t* surface, const Vec2& size, const Vec2& scale) const {
    const Owned<cairo_t> pen(r.cairo_create(surface), r.cairo_destroy);
    r.cairo_scale(pen.get(), scale.x, scale.y);
    const RsvgRectangle viewport{0, 0, size.x, size.y};
    GError* error = nullptr;
    if (r.rsvg_handle_render_document(handle.get(), pen.get(), &viewport, &error) == 0) {
      fail("cannot draw it ({}); simplify it, or export it as PNG", message_of(r, error));
    }
    r.cairo_surface_finish(surface);
    const cairo_status_t status = r.cairo_surface_status(surface);
    if (status == CAIRO_STATUS_WRITE_ERROR) {
      fail("its paths and images are past the limit of {} bytes; simplify it, or export it as PNG", kMostPlainBytes);
    }
    if (status != CAIRO_STATUS_SUCCESS) {
      fail("cannot draw it ({}); simplify it, or export it as PNG", r.cairo_status_to_string(status));
    }
  }

  [[nodiscard]] std::string plain(const Vec2& size, double scale) const {
    const Vec2 page = glm::ceil(size * scale);
    std::string text;
    const Owned<cairo_surface_t> surface(r.cairo_svg_surface_create_for_stream(append, &text, page.x, page.y),
                                         r.cairo_surface_destroy);
    // What Cairo cannot say in SVG it draws as an image, which is only taken as a sign and so may be tiny.
    r.cairo_surface_set_fallback_resolution(surface.get(), 4, 4);
    // Cairo tracks the part of the page that is drawn on. Unless that is all of it, many small shapes take minutes.
    // So it gets a first coat, in a colour by which the reader knows it.
    {
      const Owned<cairo_t> pen(r.cairo_create(surface.get()), r.cairo_destroy);
      r.cairo_set_source_rgb(pen.get(), 0.00123, 0, 0);
      r.cairo_paint_with_alpha(pen.get(), 1);
    }
    draw(surface.get(), size, Vec2(scale));
    return text;
  }

  [[nodiscard]] std::string pixels(const Vec2& size, int width, int height) const {
    std::string bytes(sizeof(Pixel) * width * height, '\0');
    const Owned<cairo_surface_t> surface(
        r.cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(bytes.data()), CAIRO_FORMAT_ARGB32,
                                              width, height, 4 * width),
        r.cairo_surface_destroy);
    draw(surface.get(), size, Vec2(width, height) / size);
    return bytes;
  }

  const Rsvg& r;
  GlibOwned<RsvgHandle> handle;
};

// librsvg ends the process on some files, and takes hours over others.
std::string ask(const InputFile& file, const std::function<std::string(const Loaded&)>& question) {
  static const Rsvg r;
  return guarded(file, {}, {.seconds = 20, .seconds_a_megabyte = 10},
                 [&](const OnFile&) { return question({r, load(r, file)}); });
}

}  // namespace

SvgDocument::SvgDocument(const InputFile& file) : file_(file) {
  ask(file, [](const Loaded& svg) {
    const Vec2 size = size_of(svg.r, svg.handle.get());
    return std::string(reinterpret_cast<const char*>(&size), sizeof size);
  }).copy(reinterpret_cast<char*>(&size_), sizeof size_);
  const auto is_usable = [](double side) { return side > 1 / limits::kMagnitude && side < limits::kMagnitude; };
  if (!is_usable(size_.x) || !is_usable(size_.y)) {
    fail("its page is {:g} by {:g}; give it a usable width and height, or a viewBox", size_.x, size_.y);
  }
}

std::string SvgDocument::plain(double scale) const {
  return ask(file_, [&](const Loaded& svg) { return svg.plain(size_, scale); });
}

Image SvgDocument::image(double scale) const {
  const Vec2 page = glm::max(glm::round(size_ * scale), 1.0);
  Image image{static_cast<int>(page.x), static_cast<int>(page.y)};
  const std::string bytes = ask(file_, [&](const Loaded& svg) { return svg.pixels(size_, image.width, image.height); });
  image.pixels.reserve(bytes.size() / sizeof(Pixel));
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(Pixel)) image.pixels.push_back(straight(&bytes[at]));
  return image;
}

}  // namespace limn
