#include "write/gif.hpp"

#include <cgif.h>

#include <cmath>
#include <utility>

#include "base/fail.hpp"
#include "system/shared_library.hpp"
#include "write/palette.hpp"

namespace limn {
namespace {

struct Cgif : SharedLibrary {
  Cgif() : SharedLibrary("libcgif.so.0", "GIF output", "libcgif0") {}

  LIMN_IMPORT(cgif_addframe);
  LIMN_IMPORT(cgif_close);
  LIMN_IMPORT(cgif_newgif);
};

int append(void* bytes, const std::uint8_t* more, std::size_t size) try {
  static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(more), size);
  return 0;
} catch (const std::bad_alloc&) {
  return -1;
}

void require_done(bool done) {
  if (!done) fail("cannot encode the GIF; there may be too little memory");
}

}  // namespace

GifTiming::GifTiming(int frames, double fps) : frames_(frames) {
  constexpr double kLongestDelay = 655;
  if (1 / fps > kLongestDelay) fail("a GIF's frame lasts at most {} seconds; raise the fps", kLongestDelay);
  total_ = std::max<std::int64_t>(2, std::llround(100 * (frames / fps)));
  count_ = static_cast<int>(std::min<std::int64_t>(frames, total_ / 2));
}

struct GifEncoder::State {
  Cgif cgif;
  bool see_through = false;
  std::string bytes;
  std::unique_ptr<CGIF, int (*)(CGIF*)> gif{nullptr, cgif.cgif_close};
  Image last;
  Paletted reduced;
};

GifEncoder::GifEncoder(Size size, bool see_through) : state_(std::make_unique<State>()) {
  state_->see_through = see_through;
  CGIF_Config config{};
  config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE | (see_through ? CGIF_ATTR_HAS_TRANSPARENCY : 0);
  config.width = size.width;
  config.height = size.height;
  config.numLoops = CGIF_INFINITE_LOOP;
  config.pWriteFn = append;
  config.pContext = &state_->bytes;
  state_->gif.reset(state_->cgif.cgif_newgif(&config));
  require_done(state_->gif != nullptr);
}

GifEncoder::~GifEncoder() = default;

std::string GifEncoder::add(Image& image, int delay) {
  State& state = *state_;
  const bool is_patch = !state.see_through && !state.last.pixels.empty();
  reduce_colors(image, is_patch ? &state.last : nullptr, state.reduced);
  std::swap(image, state.last);
  CGIF_FrameConfig frame{};
  frame.pLocalPalette = state.reduced.rgb.data();
  frame.numLocalPaletteEntries = state.reduced.rgb.size() / 3;
  frame.pImageData = state.reduced.indices.data();
  frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE | (is_patch ? CGIF_FRAME_ATTR_HAS_SET_TRANS : 0);
  frame.genFlags = is_patch ? CGIF_FRAME_GEN_USE_DIFF_WINDOW : 0;
  frame.delay = delay;
  require_done(state.cgif.cgif_addframe(state.gif.get(), &frame) == CGIF_OK);
  return std::exchange(state.bytes, {});
}

std::string GifEncoder::finish() {
  require_done(state_->cgif.cgif_close(state_->gif.release()) == CGIF_OK);
  return std::move(state_->bytes);
}

}  // namespace limn
