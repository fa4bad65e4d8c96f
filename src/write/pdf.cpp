#include "write/pdf.hpp"

#include <cairo-pdf.h>

#include <array>
#include <map>
#include <numbers>
#include <utility>

#include "base/fail.hpp"
#include "geometry/affine.hpp"
#include "paper/margins.hpp"
#include "system/owned.hpp"
#include "system/shared_library.hpp"

namespace limn {
namespace {

struct Cairo : SharedLibrary {
  Cairo() : SharedLibrary("libcairo.so.2", "PDF output", "libcairo2") {}

  LIMN_IMPORT(cairo_arc);
  LIMN_IMPORT(cairo_clip);
  LIMN_IMPORT(cairo_image_surface_create);
  LIMN_IMPORT(cairo_image_surface_get_data);
  LIMN_IMPORT(cairo_new_path);
  LIMN_IMPORT(cairo_paint_with_alpha);
  LIMN_IMPORT(cairo_pattern_add_color_stop_rgba);
  LIMN_IMPORT(cairo_pattern_create_linear);
  LIMN_IMPORT(cairo_pattern_create_radial);
  LIMN_IMPORT(cairo_pattern_destroy);
  LIMN_IMPORT(cairo_rectangle);
  LIMN_IMPORT(cairo_restore);
  LIMN_IMPORT(cairo_save);
  LIMN_IMPORT(cairo_set_source);
  LIMN_IMPORT(cairo_set_source_surface);
  LIMN_IMPORT(cairo_surface_mark_dirty);
  LIMN_IMPORT(cairo_transform);
  LIMN_IMPORT(cairo_close_path);
  LIMN_IMPORT(cairo_create);
  LIMN_IMPORT(cairo_destroy);
  LIMN_IMPORT(cairo_fill);
  LIMN_IMPORT(cairo_line_to);
  LIMN_IMPORT(cairo_move_to);
  LIMN_IMPORT(cairo_paint);
  LIMN_IMPORT(cairo_pdf_surface_create_for_stream);
  LIMN_IMPORT(cairo_pdf_surface_set_metadata);
  LIMN_IMPORT(cairo_scale);
  LIMN_IMPORT(cairo_set_dash);
  LIMN_IMPORT(cairo_set_line_cap);
  LIMN_IMPORT(cairo_set_line_join);
  LIMN_IMPORT(cairo_set_line_width);
  LIMN_IMPORT(cairo_set_source_rgba);
  LIMN_IMPORT(cairo_status);
  LIMN_IMPORT(cairo_status_to_string);
  LIMN_IMPORT(cairo_stroke);
  LIMN_IMPORT(cairo_surface_destroy);
  LIMN_IMPORT(cairo_surface_finish);
  LIMN_IMPORT(cairo_surface_status);
};

cairo_status_t append(void* text, const unsigned char* bytes, unsigned size) try {
  static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), size);
  return CAIRO_STATUS_SUCCESS;
} catch (const std::bad_alloc&) {
  return CAIRO_STATUS_NO_MEMORY;
}

class Painter {
 public:
  Painter(const Cairo& cairo, cairo_t* pen) : c_(cairo), pen_(pen) {}

  void set(const Color& color) const {
    c_.cairo_set_source_rgba(pen_, color.red / 255.0, color.green / 255.0, color.blue / 255.0, color.alpha);
  }

  void draw(const Page::Mark& mark) {
    std::visit([&](const auto& shape) { trace(shape); }, mark.shape);
    std::visit([&](const auto& paint) { apply(paint); }, mark.paint);
  }

 private:
  using Surface = Owned<cairo_surface_t>;

  void trace(const Page::Path& path) const {
    for (const Page::Polyline& line : path) {
      for (auto* step = c_.cairo_move_to; const Vec2& point : line.points)
        std::exchange(step, c_.cairo_line_to)(pen_, point.x, point.y);
      if (line.closed) c_.cairo_close_path(pen_);
    }
  }

  void trace(const Page::Ellipse& ellipse) const {
    const Vec2 axis = direction(ellipse.degrees);
    within({ellipse.center, axis * ellipse.radii.x, Vec2(-axis.y, axis.x) * ellipse.radii.y}, [&] {
      c_.cairo_arc(pen_, 0, 0, 1, 0, 2 * std::numbers::pi);
      c_.cairo_close_path(pen_);
    });
  }

  void apply(const Color& color) const {
    set(color);
    c_.cairo_fill(pen_);
  }

  void apply(const Page::Ink& ink) const {
    const Stroke& stroke = ink.stroke;
    c_.cairo_set_line_cap(pen_, ink.round_ends ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
    set(stroke.color);
    c_.cairo_set_line_width(pen_, stroke.width);
    c_.cairo_set_dash(pen_, std::array{stroke.dash.on, stroke.dash.off}.data(), stroke.dash.off > 0 ? 2 : 0, 0);
    c_.cairo_stroke(pen_);
  }

  void apply(const Page::Ramp& ramp) const {
    const Owned<cairo_pattern_t> pattern(ramp.radial
                                             ? c_.cairo_pattern_create_radial(ramp.focus.x, ramp.focus.y, 0, 0, 0, 1)
                                             : c_.cairo_pattern_create_linear(0, 0, 1, 0),
                                         c_.cairo_pattern_destroy);
    for (const auto& [at, color] : ramp.stops) {
      c_.cairo_pattern_add_color_stop_rgba(pattern.get(), at, color.red / 255.0, color.green / 255.0,
                                           color.blue / 255.0, color.alpha);
    }
    within(ramp.frame, [&] {
      c_.cairo_set_source(pen_, pattern.get());
      c_.cairo_fill(pen_);
    });
  }

  void apply(const Page::Picture& picture) {
    const Image& image = *picture.image;
    within({picture.frame.origin, picture.frame.x / double(image.width), picture.frame.y / double(image.height)}, [&] {
      c_.cairo_clip(pen_);
      c_.cairo_set_source_surface(pen_, surface_for(image), 0, 0);
      c_.cairo_paint_with_alpha(pen_, picture.opacity);
    });
  }

  // Cairo gives up for good on a matrix that it cannot invert, and such a frame has nothing to show.
  template <class Draw>
  void within(const Page::Frame& frame, const Draw& draw) const {
    if (!std::isnormal(cross2(frame.x, frame.y))) return c_.cairo_new_path(pen_);
    const cairo_matrix_t matrix{frame.x.x, frame.x.y, frame.y.x, frame.y.y, frame.origin.x, frame.origin.y};
    c_.cairo_save(pen_);
    c_.cairo_transform(pen_, &matrix);
    draw();
    c_.cairo_restore(pen_);
  }

  // One surface for each image, so that the file holds it once.
  cairo_surface_t* surface_for(const Image& image) {
    if (const auto known = surfaces_.find(&image); known != surfaces_.end()) return known->second.get();
    Surface surface(c_.cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image.width, image.height),
                    c_.cairo_surface_destroy);
    auto* words = reinterpret_cast<std::uint32_t*>(c_.cairo_image_surface_get_data(surface.get()));
    if (words == nullptr) throw std::bad_alloc();
    for (const auto [red, green, blue, alpha] : image.pixels) {
      const auto times = [a = alpha](std::uint32_t channel) { return (channel * a + 127) / 255; };
      *words++ = times(255) << 24 | times(red) << 16 | times(green) << 8 | times(blue);
    }
    c_.cairo_surface_mark_dirty(surface.get());
    return surfaces_.emplace(&image, std::move(surface)).first->second.get();
  }

  const Cairo& c_;
  cairo_t* pen_;
  std::map<const Image*, Surface> surfaces_;
};

}  // namespace

std::string encode_pdf(const Page& page) {
  constexpr double kPoints = 72.0 / 96;
  const Cairo c;
  const Vec2 extent = extent_of(page);
  std::string bytes;
  const Owned<cairo_surface_t> surface(
      c.cairo_pdf_surface_create_for_stream(append, &bytes, kPoints * extent.x, kPoints * extent.y),
      c.cairo_surface_destroy);
  c.cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATOR, "limn");
  // Newer versions of Cairo would put in the time, and the same input must give the same bytes.
  c.cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATE_DATE, "");
  const Owned<cairo_t> pen(c.cairo_create(surface.get()), c.cairo_destroy);
  c.cairo_scale(pen.get(), kPoints, kPoints);
  c.cairo_set_line_join(pen.get(), CAIRO_LINE_JOIN_ROUND);
  Painter painter(c, pen.get());
  if (page.background.shows()) {
    painter.set(page.background);
    c.cairo_paint(pen.get());
  }
  if (overflows(page)) {
    const double margin = page.paper->margin * kMm;
    c.cairo_rectangle(pen.get(), margin, margin, extent.x - 2 * margin, extent.y - 2 * margin);
    c.cairo_clip(pen.get());
  }
  for (const Page::Mark& mark : page.marks) painter.draw(mark);
  c.cairo_surface_finish(surface.get());
  for (const cairo_status_t status : {c.cairo_status(pen.get()), c.cairo_surface_status(surface.get())}) {
    if (status != CAIRO_STATUS_SUCCESS) fail("cannot make the PDF: {}", c.cairo_status_to_string(status));
  }
  return bytes;
}

}  // namespace limn
