#include "write/pdf.hpp"

#include <cairo-pdf.h>

#include <array>
#include <memory>
#include <numbers>
#include <utility>

#include "base/fail.hpp"
#include "base/overloaded.hpp"
#include "system/shared_library.hpp"

namespace limn {
namespace {

struct Cairo : SharedLibrary {
  Cairo() : SharedLibrary("libcairo.so.2", "PDF output", "libcairo2") {}

  LIMN_IMPORT(cairo_arc);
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

void set_color(const Cairo& c, cairo_t* pen, const Color& color) {
  c.cairo_set_source_rgba(pen, color.red / 255.0, color.green / 255.0, color.blue / 255.0, color.alpha);
}

void draw(const Cairo& c, cairo_t* pen, const Page::Mark& mark) {
  std::visit(Overloaded{[&](const Page::Path& path) {
                          for (const Page::Polyline& line : path) {
                            for (auto* step = c.cairo_move_to; const Vec2& point : line.points) {
                              std::exchange(step, c.cairo_line_to)(pen, point.x, point.y);
                            }
                            if (line.closed) c.cairo_close_path(pen);
                          }
                        },
                        [&](const Page::Circle& circle) {
                          c.cairo_arc(pen, circle.center.x, circle.center.y, circle.radius, 0, 2 * std::numbers::pi);
                          c.cairo_close_path(pen);
                        }},
             mark.shape);
  if (const auto* stroke = std::get_if<Stroke>(&mark.paint)) {
    set_color(c, pen, stroke->color);
    c.cairo_set_line_width(pen, stroke->width);
    c.cairo_set_dash(pen, std::array{stroke->dash.on, stroke->dash.off}.data(), stroke->dash.off > 0 ? 2 : 0, 0);
    c.cairo_stroke(pen);
  } else {
    set_color(c, pen, std::get<Color>(mark.paint));
    c.cairo_fill(pen);
  }
}

}  // namespace

std::string encode_pdf(const Page& page) {
  constexpr double kPoints = 72.0 / 96;
  const Cairo c;
  std::string bytes;
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
      c.cairo_pdf_surface_create_for_stream(append, &bytes, kPoints * page.size.width, kPoints * page.size.height),
      c.cairo_surface_destroy);
  c.cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATOR, "limn");
  // Newer versions of Cairo would put in the time, and the same input must give the same bytes.
  c.cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATE_DATE, "");
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> pen(c.cairo_create(surface.get()), c.cairo_destroy);
  c.cairo_scale(pen.get(), kPoints, kPoints);
  c.cairo_set_line_cap(pen.get(), CAIRO_LINE_CAP_ROUND);
  c.cairo_set_line_join(pen.get(), CAIRO_LINE_JOIN_ROUND);
  if (page.background.shows()) {
    set_color(c, pen.get(), page.background);
    c.cairo_paint(pen.get());
  }
  for (const Page::Mark& mark : page.marks) draw(c, pen.get(), mark);
  c.cairo_surface_finish(surface.get());
  for (const cairo_status_t status : {c.cairo_status(pen.get()), c.cairo_surface_status(surface.get())}) {
    if (status != CAIRO_STATUS_SUCCESS) fail("cannot make the PDF: {}", c.cairo_status_to_string(status));
  }
  return bytes;
}

}  // namespace limn
