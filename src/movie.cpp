#include "movie.hpp"

namespace limn {

bool is_movie(Format format) { return format == Format::rgba; }

void play_movie(const Film& film, Format /*format*/, const Sink& sink) {
  Renderer renderer;
  Image image;
  for (int frame = film.frames().first; frame <= film.frames().last; ++frame) {
    renderer.render(film.scene(), film.shot(frame), image);
    film.report(frame + 1);
    sink(frame, {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Pixel)});
  }
}

}  // namespace limn
