#include "limn/save.hpp"

#include <cerrno>
#include <ostream>

#include "base/require.hpp"
#include "base/words.hpp"
#include "movie.hpp"
#include "scene/paper_size.hpp"
#include "write/numbered_name.hpp"
#include "write/output_file.hpp"
#include "write/pdf.hpp"
#include "write/plot_files.hpp"
#include "write/png.hpp"
#include "write/svg.hpp"

namespace limn {
namespace {

bool is_vector(Format format) { return format == Format::svg || format == Format::pdf; }

std::string encode(const Page& page, Format format) {
  return format == Format::svg ? encode_svg(page) : encode_pdf(page);
}

std::string encode(const Plot& plot, Format format) {
  return format == Format::hpgl  ? encode_hpgl(plot)
         : format == Format::dxf ? encode_dxf(plot)
                                 : encode_plotter_svg(plot);
}

void play_plots(const Film& film, Format format, const Sink& sink) {
  for (int frame = film.frames().first; frame <= film.frames().last; ++frame) {
    const Plot lines = plot(film.scene(), film.shot(frame), [&](double done) { film.report(frame + 0.9 * done); });
    const std::string bytes = encode(lines, format);
    film.report(frame + 1);
    sink(frame, bytes);
    if (film.options().on_plot) film.options().on_plot(lines);
  }
}

void play_pages(const Film& film, Format format, const Sink& sink) {
  for (int frame = film.frames().first; frame <= film.frames().last; ++frame) {
    const Page page = vectorize(film.scene(), film.shot(frame), [&](double done) { film.report(frame + 0.9 * done); });
    const std::string bytes = encode(page, format);
    film.report(frame + 1);
    sink(frame, bytes);
  }
}

void play_pngs(const Film& film, const Sink& sink) {
  const Canvas& canvas = film.scene().canvas;
  const double resolution = canvas.paper ? PaperFrame(canvas, *film.options().size).millimetre : 0;
  film.play(
      [&](const Image& image, std::string& png) -> std::string_view { return png = encode_png(image, resolution); },
      sink);
}

// Draws frames and hands their bytes to a sink, in order.
void play(const Film& film, Format format, const Sink& sink) {
  if (is_movie(format)) return play_movie(film, format, sink);
  if (is_plot(format)) return play_plots(film, format, sink);
  is_vector(format) ? play_pages(film, format, sink) : play_pngs(film, sink);
}

// Paper has no pixels until it is given a resolution. A still gets one for print, and a movie one for the screen.
SaveOptions with_size(SaveOptions options, const Canvas& canvas, Format format) {
  constexpr double kMostPixels = 36e6;
  if (!canvas.paper) return options;
  const Size own = own_size(canvas);
  if (format == Format::animated_svg || is_vector(format) || is_plot(format)) options.size = own;
  if (options.size) return options;
  const Vec2 inches = canvas.paper->size / 25.4;
  const double most = std::floor(limits::kCanvasSide / std::max(inches.x, inches.y));
  const double usual = format == Format::png || format == Format::rgba ? 300 : 96;
  const double dpi =
      options.dpi.value_or(std::min({usual, most, std::floor(std::sqrt(kMostPixels / inches.x / inches.y))}));
  const glm::ivec2 pixels(glm::max(glm::round(inches * require_between("dpi on this paper", dpi, 1, most)), 1.0));
  options.size = {pixels.x, pixels.y};
  return options;
}

}  // namespace

bool is_plot(Format format) { return format == Format::plotter_svg || format == Format::hpgl || format == Format::dxf; }

Format format_of(const std::filesystem::path& file) try {
  if (!file.has_extension()) fail("the name has no extension to tell the format by; add one, such as .png");
  return format_named(file.extension().string().substr(1));
} catch (const Error& error) {
  fail("{}: {}", file.string(), error.what());
}

Format format_named(std::string_view name) {
  return choose<Format>("output format", name,
                        {{"png", Format::png},
                         {"svg", Format::svg},
                         {"pdf", Format::pdf},
                         {"plotter-svg", Format::plotter_svg},
                         {"hpgl", Format::hpgl},
                         {"plt", Format::hpgl},
                         {"dxf", Format::dxf},
                         {"gif", Format::gif},
                         {"mp4", Format::mp4},
                         {"webm", Format::webm},
                         {"webp", Format::webp},
                         {"animated-svg", Format::animated_svg},
                         {"rgba", Format::rgba}});
}

void save(const Scene& scene, const std::filesystem::path& file, const SaveOptions& options) {
  const Format format = options.format ? *options.format : format_of(file);
  const NumberedName name(file);
  if (name.was_given() && is_movie(format) && format != Format::rgba) {
    fail("{}: a movie is one file; take the number out of its name, or write PNG frames", file.string());
  }
  const SaveOptions sized = with_size(options, scene.canvas, format);
  const Film film(scene, sized, name.was_given() || is_movie(format));
  const auto told = [&](std::filesystem::path path) {
    if (options.on_file) options.on_file(path);
    return path;
  };
  if (name.was_given() || (film.length() > 1 && !is_movie(format))) {
    play(film, format, [&](int frame, std::string_view bytes) { write_file(told(name(frame)), bytes); });
    return;
  }
  // Opened first, so that a file that cannot be written costs no drawing.
  OutputFile out(told(file));
  play(film, format, [&](int, std::string_view bytes) { out.write(bytes); });
  out.commit();
}

void save(const Scene& scene, std::ostream& out, const SaveOptions& options) {
  const Format format = options.format.value_or(Format::png);
  const SaveOptions sized = with_size(options, scene.canvas, format);
  play(Film(scene, sized, is_movie(format)), format, [&](int frame, std::string_view bytes) {
    if (!out.write(bytes.data(), std::ssize(bytes)).flush()) {
      fail("cannot write frame {} to the output: {}", frame, std::generic_category().message(errno));
    }
  });
}

void save(const Image& image, const std::filesystem::path& png_file) { write_file(png_file, encode_png(image)); }

void save(const Page& page, const std::filesystem::path& svg_or_pdf_file) {
  const Format format = format_of(svg_or_pdf_file);
  if (!is_vector(format)) fail("{}: a page is saved as .svg or .pdf", svg_or_pdf_file.string());
  write_file(svg_or_pdf_file, encode(page, format));
}

void save(const Plot& plot, const std::filesystem::path& svg_hpgl_or_dxf_file) {
  const Format format = format_of(svg_hpgl_or_dxf_file);
  if (format != Format::svg && !is_plot(format))
    fail("{}: a plot is saved as .svg, .hpgl or .dxf", svg_hpgl_or_dxf_file.string());
  write_file(svg_hpgl_or_dxf_file, encode(plot, format));
}

}  // namespace limn
