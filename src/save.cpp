#include "limn/save.hpp"

#include <cerrno>
#include <ostream>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/words.hpp"
#include "movie.hpp"
#include "write/numbered_name.hpp"
#include "write/output_file.hpp"
#include "write/pdf.hpp"
#include "write/png.hpp"
#include "write/svg.hpp"

namespace limn {
namespace {

bool is_vector(Format format) { return format == Format::svg || format == Format::pdf; }

std::string encode(const Page& page, Format format) {
  return format == Format::svg ? encode_svg(page) : encode_pdf(page);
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
  // Compressing a PNG takes one thread and longer than drawing it, so several are compressed at once.
  constexpr int kMostAtOnce = 8;
  const int at_once = std::min(static_cast<int>(worker_count()), kMostAtOnce);
  Renderer renderer;
  std::vector<Image> images(at_once);
  std::vector<std::string> encoded(at_once);
  for (int first = film.frames().first; first <= film.frames().last; first += at_once) {
    const int count = std::min(at_once, film.frames().last - first + 1);
    for (int i = 0; i < count; ++i) renderer.render(film.scene(), film.shot(first + i), images[i]);
    parallel_jobs(count, [&](std::size_t i) { encoded[i] = encode_png(images[i]); });
    film.report(first + count);
    for (int i = 0; i < count; ++i) sink(first + i, encoded[i]);
  }
}

// Draws frames and hands their bytes to a sink, in order.
void play(const Film& film, Format format, const Sink& sink) {
  if (is_movie(format)) return play_movie(film, format, sink);
  is_vector(format) ? play_pages(film, format, sink) : play_pngs(film, sink);
}

Format format_of(const std::filesystem::path& file) try {
  if (!file.has_extension()) fail("the name has no extension to tell the format by; add one, such as .png");
  return format_named(file.extension().string().substr(1));
} catch (const Error& error) {
  fail("{}: {}", file.string(), error.what());
}

}  // namespace

Format format_named(std::string_view name) {
  return choose<Format>("output format", name,
                        {{"png", Format::png},
                         {"svg", Format::svg},
                         {"pdf", Format::pdf},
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
  const Film film(scene, options, name.was_given() || is_movie(format));
  if (name.was_given() || (film.length() > 1 && !is_movie(format))) {
    play(film, format, [&](int frame, std::string_view bytes) { write_file(name(frame), bytes); });
    return;
  }
  // Opened only once there is something to write, so that a process that is killed before then leaves nothing.
  std::optional<OutputFile> out;
  play(film, format, [&](int, std::string_view bytes) { (out ? *out : out.emplace(file)).write(bytes); });
  if (out) out->commit();
}

void save(const Scene& scene, std::ostream& out, const SaveOptions& options) {
  const Format format = options.format.value_or(Format::png);
  play(Film(scene, options, is_movie(format)), format, [&](int frame, std::string_view bytes) {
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

}  // namespace limn
