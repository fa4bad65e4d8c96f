#include "limn/save.hpp"

#include <cerrno>
#include <ostream>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/words.hpp"
#include "limn/limits.hpp"
#include "scene/check.hpp"
#include "write/numbered_name.hpp"
#include "write/output_file.hpp"
#include "write/pdf.hpp"
#include "write/png.hpp"
#include "write/svg.hpp"

namespace limn {
namespace {

using Sink = std::function<void(int frame, std::string_view bytes)>;

bool is_vector(Format format) { return format == Format::svg || format == Format::pdf; }

std::string encode(const Page& page, Format format) {
  return format == Format::svg ? encode_svg(page) : encode_pdf(page);
}

// Draws frames and hands each one's bytes to a sink, in order.
class Film {
 public:
  Film(const Scene& scene, const SaveOptions& options, bool whole_by_default) : scene_(&scene), options_(options) {
    check(scene.animation);
    frames_ = options.frames.value_or(Frames{0, whole_by_default ? frame_count(scene) - 1 : 0});
    if (frames_.first < 0 || frames_.last < frames_.first || frames_.last >= limits::kFrames) {
      fail("frames must run upward, within 0 to {}, not {}-{}", limits::kFrames - 1, frames_.first, frames_.last);
    }
    if (scene.camera.fit) {
      scene_ = &fitted_.emplace(scene);
      fitted_->camera = fitted_camera(scene);
    }
  }

  [[nodiscard]] int length() const { return frames_.last - frames_.first + 1; }

  void play(Format format, const Sink& sink) const {
    is_vector(format) ? play_pages(format, sink) : play_images(format, sink);
  }

 private:
  void play_pages(Format format, const Sink& sink) const {
    for (int frame = frames_.first; frame <= frames_.last; ++frame) {
      const Page page = vectorize(*scene_, shot(frame), [&](double done) { report(frame + 0.9 * done); });
      const std::string bytes = encode(page, format);
      report(frame + 1);
      sink(frame, bytes);
    }
  }

  void play_images(Format format, const Sink& sink) const {
    // Compressing a PNG takes one thread and longer than drawing it, so several are compressed at once.
    constexpr int kMostAtOnce = 8;
    const int at_once = format == Format::png ? std::min(static_cast<int>(worker_count()), kMostAtOnce) : 1;
    Renderer renderer;
    std::vector<Image> images(at_once);
    std::vector<std::string> encoded(at_once);
    for (int first = frames_.first; first <= frames_.last; first += at_once) {
      const int count = std::min(at_once, frames_.last - first + 1);
      for (int i = 0; i < count; ++i) renderer.render(*scene_, shot(first + i), images[i]);
      if (format == Format::png) parallel_jobs(count, [&](std::size_t i) { encoded[i] = encode_png(images[i]); });
      report(first + count);
      for (int i = 0; i < count; ++i) sink(first + i, format == Format::png ? encoded[i] : raw_bytes(images[i]));
    }
  }

  void report(double frame) const {
    if (options_.progress) options_.progress((frame - frames_.first) / length());
  }

  [[nodiscard]] Shot shot(int frame) const { return {frame / scene_->animation.fps, options_.size}; }

  static std::string_view raw_bytes(const Image& image) {
    return {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Pixel)};
  }

  const Scene* scene_;
  const SaveOptions& options_;
  std::optional<Scene> fitted_;
  Frames frames_;
};

Format format_of(const std::filesystem::path& file) try {
  if (!file.has_extension()) fail("the name has no extension to tell the format by; add one, such as .png");
  return format_named(file.extension().string().substr(1));
} catch (const Error& error) {
  fail("{}: {}", file.string(), error.what());
}

bool holds_many_frames(Format format) { return format == Format::rgba; }

}  // namespace

Format format_named(std::string_view name) {
  return choose<Format>("output format", name,
                        {{"png", Format::png}, {"svg", Format::svg}, {"pdf", Format::pdf}, {"rgba", Format::rgba}});
}

void save(const Scene& scene, const std::filesystem::path& file, const SaveOptions& options) {
  const Format format = options.format ? *options.format : format_of(file);
  const NumberedName name(file);
  const Film film(scene, options, name.was_given() || holds_many_frames(format));
  if (name.was_given() || (film.length() > 1 && !holds_many_frames(format))) {
    film.play(format, [&](int frame, std::string_view bytes) { write_file(name(frame), bytes); });
    return;
  }
  // Opened only once there is something to write, so that a process that is killed before then leaves nothing.
  std::optional<OutputFile> out;
  film.play(format, [&](int, std::string_view bytes) { (out ? *out : out.emplace(file)).write(bytes); });
  if (out) out->commit();
}

void save(const Scene& scene, std::ostream& out, const SaveOptions& options) {
  const Format format = options.format.value_or(Format::png);
  Film(scene, options, holds_many_frames(format)).play(format, [&](int frame, std::string_view bytes) {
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
