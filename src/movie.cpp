#include "movie.hpp"

#include "base/parallel.hpp"
#include "raster/rasteriser.hpp"
#include "write/animated_svg.hpp"
#include "write/ffmpeg.hpp"
#include "write/gif.hpp"

namespace limn {
namespace {

std::string_view bytes_of(const Image& image, std::string& /*spare*/) {
  return {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Pixel)};
}

std::string_view bytes_over_white(const Image& image, std::string& spare) {
  Image flat{image.width, image.height, std::vector(image.pixels.size(), Pixel{255, 255, 255, 255})};
  lay_over(image, flat);
  return spare = bytes_of(flat, spare);
}

bool is_see_through(const Film& film) {
  for (int frame = film.frames().first; frame <= film.frames().last; ++frame) {
    if (stage_at(film.scene(), film.shot(frame).time).background.alpha < 1) return true;
    if (!film.scene().animate.moves()) break;
  }
  return false;
}

void play_gif(const Film& film, const Sink& sink) {
  const GifTiming timing(film.length(), film.scene().animation.fps);
  GifEncoder encoder(film.size(), is_see_through(film));
  const int first = film.frames().first;
  const int at_once = film.takes_turns() ? 1 : film.frames_at_once();
  std::vector<Renderer> renderers(at_once);
  std::vector<Image> drawn(at_once);
  std::vector<Image> next(at_once);
  // Encoding takes one thread, and the others draw the next frames meanwhile.
  for (int start = -at_once; start < timing.count(); start += at_once) {
    const int end = std::min(start + at_once, timing.count());
    std::string bytes;
    parallel_jobs(1 + std::min(at_once, timing.count() - end), [&](int job) {
      if (job > 0)
        return renderers[job - 1].render(film.scene(), film.shot(first + timing.frame(end + job - 1)), next[job - 1]);
      for (int k = std::max(start, 0); k < end; ++k) bytes += encoder.add(drawn[k - start], timing.delay(k));
    });
    drawn.swap(next);
    film.report(first + timing.frame(end));
    sink(first, bytes);
  }
  sink(film.frames().last, encoder.finish());
}

void play_video(const Film& film, Format format, const Sink& sink) {
  const Size size = film.size();
  const bool see_through = is_see_through(film);
  Filter ffmpeg(ffmpeg_command(format, size, film.scene().animation.fps, see_through), "MP4, WebM or WebP output");
  film.play(see_through && format == Format::mp4 ? bytes_over_white : bytes_of,
            [&](int frame, std::string_view bytes) { ffmpeg.feed(bytes, [&] { film.report(frame + 1); }); });
  const int last = film.frames().last;
  ffmpeg.finish([&](std::string_view bytes) { sink(last, bytes); }, [&] { film.report(last + 1); });
}

void play_animated_svg(const Film& film, const Sink& sink) {
  AnimatedSvg svg(film.length(), film.scene().animation.fps);
  for (int frame = film.frames().first; frame <= film.frames().last; ++frame) {
    const Page page = vectorize(film.scene(), film.shot(frame), [&](double done) { film.report(frame + 0.9 * done); });
    film.report(frame + 1);
    sink(frame, svg.add(page));
  }
  sink(film.frames().last, svg.finish());
}

}  // namespace

bool is_movie(Format format) {
  return std::ranges::contains(
      std::array{Format::gif, Format::mp4, Format::webm, Format::webp, Format::animated_svg, Format::rgba}, format);
}

void play_movie(const Film& film, Format format, const Sink& sink) {
  if (format == Format::rgba) return film.play(bytes_of, sink);
  if (format == Format::gif) return play_gif(film, sink);
  if (format == Format::animated_svg) return play_animated_svg(film, sink);
  play_video(film, format, sink);
}

}  // namespace limn
