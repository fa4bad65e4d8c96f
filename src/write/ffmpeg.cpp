#include "write/ffmpeg.hpp"

#include <fmt/core.h>

#include <iterator>
#include <sstream>

#include "base/parallel.hpp"

namespace limn {
namespace {

// Left alone, ffmpeg converts by BT.601 and says nothing, and players then assume BT.709.
constexpr const char* kToVideo = "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd+full_chroma_inp";
constexpr const char* kVideoColors = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";

std::string encoder_for(Format format, Size size, bool see_through) {
  if (format == Format::webp)
    return "-c:v libwebp_anim -pix_fmt bgra -lossless 1 -compression_level 1 -quality 20 -loop 0 -f webp";
  if (format == Format::webm) {
    return fmt::format(
        "-vf {} {} -pix_fmt {} -c:v libvpx-vp9 -crf 24 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1 -f webm",
        kToVideo, kVideoColors, see_through ? "yuva420p" : "yuv420p");
  }
  // H.264 needs even sides, so the last column or row is repeated.
  const int right = size.width % 2;
  const int bottom = size.height % 2;
  const std::string even =
      right + bottom > 0 ? fmt::format("pad=iw+{0}:ih+{1},format=gbrp,fillborders=0:{0}:0:{1},", right, bottom) : "";
  return fmt::format("-vf {}{} {} -pix_fmt yuv420p -c:v libx264 -crf 18 -preset veryfast -movflags +faststart -f mp4",
                     even, kToVideo, kVideoColors);
}

}  // namespace

std::vector<std::string> ffmpeg_command(Format format, Size size, double fps, bool see_through) {
  // Without -xerror, ffmpeg reports success after it has failed to write.
  std::istringstream words(
      fmt::format("ffmpeg -v error -xerror -f rawvideo -pix_fmt rgba -s {}x{} -framerate {} -i - -threads {} {} -y {}",
                  size.width, size.height, fps, std::min<std::size_t>(worker_count(), 16),
                  encoder_for(format, size, see_through), Filter::kOutput));
  return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace limn
