#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string_view>

#include "limn/plot.hpp"

namespace limn {

enum class Format {
  png,
  svg,
  pdf,
  plotter_svg,  ///< This and the next two hold a Plot.
  hpgl,
  dxf,
  gif,
  mp4,  ///< This and the next two need the program `ffmpeg`.
  webm,
  webp,
  animated_svg,
  rgba,  ///< Raw frames, end to end: the bytes of each Image.
};

/// The format with that name or file extension, in any case.
Format format_named(std::string_view name);

/// The format that a file's extension stands for.
Format format_of(const std::filesystem::path& file);

/// Whether the format holds a Plot.
bool is_plot(Format format);

/// An inclusive range of frame numbers.
struct Frames {
  int first = 0;
  int last = first;
};

struct SaveOptions {
  std::optional<Format> format{};  ///< Default: by the file's extension.
  std::optional<Size> size{};      ///< As in Shot. Default for pixels on paper: by `dpi`.
  std::optional<Frames> frames{};  ///< Default: frame 0 for a still, all for a sequence or a movie.
  Progress progress{};
  std::optional<double> dpi{};                 ///< For a PNG on paper. Default: 300, or less above A2.
  std::function<void(const Plot&)> on_plot{};  ///< Shown each Plot once it is written.
  /// Told of each file before it is written. It may throw, to keep the file.
  std::function<void(const std::filesystem::path&)> on_file{};
};

/// Writes a file, which appears whole or not at all.
///
/// A name such as `frame-%04d.png` writes a numbered sequence. So does a range of frames, which turns
/// `frame.png` into `frame-0000.png` and so on.
void save(const Scene& scene, const std::filesystem::path& file, const SaveOptions& options = {});

/// Writes the frames one after another. The format defaults to PNG.
void save(const Scene& scene, std::ostream& out, const SaveOptions& options = {});

void save(const Image& image, const std::filesystem::path& png_file);
void save(const Page& page, const std::filesystem::path& svg_or_pdf_file);
void save(const Plot& plot, const std::filesystem::path& svg_hpgl_or_dxf_file);

}  // namespace limn
