#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string_view>

#include "limn/page.hpp"

namespace limn {

enum class Format {
  png,
  svg,
  pdf,
  gif,
  mp4,  ///< This and the next two need the program `ffmpeg`.
  webm,
  webp,
  animated_svg,
  rgba,  ///< Raw frames, end to end: the bytes of each Image.
};

/// The format with that name or file extension, in any case.
Format format_named(std::string_view name);

/// An inclusive range of frame numbers.
struct Frames {
  int first = 0;
  int last = first;
};

struct SaveOptions {
  std::optional<Format> format{};  ///< Default: by the file's extension.
  std::optional<Size> size{};      ///< As in Shot.
  std::optional<Frames> frames{};  ///< Default: frame 0 for a still, all for a sequence or a movie.
  Progress progress{};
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

}  // namespace limn
