#include "window/display.hpp"

#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/words.hpp"
#include "system/owned.hpp"
#include "system/shared_library.hpp"

namespace limn {
namespace {

struct Sdl : SharedLibrary {
  Sdl() : SharedLibrary("libSDL2-2.0.so.0", "the window", "libsdl2-2.0-0") {}

  LIMN_IMPORT(SDL_ConvertPixels);
  LIMN_IMPORT(SDL_CreateWindow);
  LIMN_IMPORT(SDL_DestroyWindow);
  LIMN_IMPORT(SDL_GetCurrentDisplayMode);
  LIMN_IMPORT(SDL_GetCurrentVideoDriver);
  LIMN_IMPORT(SDL_GetDisplayDPI);
  LIMN_IMPORT(SDL_GetDisplayUsableBounds);
  LIMN_IMPORT(SDL_GetError);
  LIMN_IMPORT(SDL_GetKeyName);
  LIMN_IMPORT(SDL_GetWindowDisplayIndex);
  LIMN_IMPORT(SDL_GetWindowSize);
  LIMN_IMPORT(SDL_GetWindowSurface);
  LIMN_IMPORT(SDL_InitSubSystem);
  LIMN_IMPORT(SDL_QuitSubSystem);
  LIMN_IMPORT(SDL_SetClipboardText);
  LIMN_IMPORT(SDL_SetHint);
  LIMN_IMPORT(SDL_StopTextInput);
  LIMN_IMPORT(SDL_UpdateWindowSurface);
  LIMN_IMPORT(SDL_WaitEventTimeout);
};

// While this lives, Xlib does not end the process over an error. SDL wakes itself over a second connection, and a busy
// server may see that message only once the window has gone.
class XErrorsIgnored {
 public:
  XErrorsIgnored() = default;
  XErrorsIgnored(const XErrorsIgnored&) = delete;
  XErrorsIgnored& operator=(const XErrorsIgnored&) = delete;
  ~XErrorsIgnored() { set_(before_); }

 private:
  using Handler = int (*)(void*, void*);
  Handler (*set_)(Handler) =
      SharedLibrary("libX11.so.6", "the window", "libx11-6").find<Handler(Handler)>("XSetErrorHandler");
  Handler before_ = set_([](void*, void*) { return 0; });
};

// SDL's video, while this lives.
class Video : public Sdl {
 public:
  Video() {
    // SDL's defaults are for games.
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
#ifdef __linux__
    // Left to choose, it would take over the console, or draw where nobody can see.
    SDL_SetHint(SDL_HINT_VIDEODRIVER, std::getenv("WAYLAND_DISPLAY") != nullptr ? "x11,wayland" : "x11");
#endif
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
      fail("there is no display to open a window on; write a file instead, with 'limn render INPUT -o picture.png'");
    // X11 takes pixels as they are, and going through OpenGL would be slower without a GPU.
    if (is_x11()) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_StopTextInput();
  }
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video() { SDL_QuitSubSystem(SDL_INIT_VIDEO); }

  // Elsewhere than on X11, the system scales points to pixels itself.
  [[nodiscard]] double own_scale() const {
    float dots_per_inch = 0;
    if (!is_x11() || SDL_GetDisplayDPI(0, nullptr, &dots_per_inch, nullptr) != 0) return 1;
    return std::clamp(std::floor(dots_per_inch / 96.0 + 0.25), 1.0, 3.0);
  }

 private:
  [[nodiscard]] bool is_x11() const { return std::string_view(SDL_GetCurrentVideoDriver()) == "x11"; }

#ifdef __linux__
  // From before SDL starts, since SDL goes back to the handler that it found before it closes that connection.
  XErrorsIgnored ignored_;
#endif
};

std::string name_of(const Sdl& sdl, SDL_Keycode key) {
  std::string name = lower_case(sdl.SDL_GetKeyName(key));
  return name.starts_with("keypad ") ? name.substr(name.find(' ') + 1) : name;
}

}  // namespace

struct Display::State {
  Video sdl;
  double own_scale = sdl.own_scale();
  Owned<SDL_Window> window{nullptr, sdl.SDL_DestroyWindow};
  Vec2 pointer{0};
  bool shifted = false;  // As of the event in hand; SDL's own state may be ahead.

  [[nodiscard]] SDL_Surface& surface() const {
    SDL_Surface* surface = sdl.SDL_GetWindowSurface(window.get());
    if (surface == nullptr) fail("cannot draw in the window: {}", sdl.SDL_GetError());
    return *surface;
  }

  [[nodiscard]] double system_scale() const {
    int width = 1;
    sdl.SDL_GetWindowSize(window.get(), &width, nullptr);
    return 1.0 * surface().w / width;
  }

  std::optional<Event> translate(const SDL_Event& event) {
    using Kind = Event::Kind;
    const auto at = [&](int x, int y) { return pointer = (Vec2(x, y) + 0.5) * system_scale(); };
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) shifted = (event.key.keysym.mod & KMOD_SHIFT) != 0;
    switch (event.type) {
      case SDL_QUIT:
        return Event{Kind::close};
      case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_LEAVE) return Event{Kind::leave};
        if (event.window.event != SDL_WINDOWEVENT_EXPOSED && event.window.event != SDL_WINDOWEVENT_SIZE_CHANGED) break;
        return Event{Kind::redraw};
      case SDL_MOUSEMOTION:
        return Event{Kind::move, at(event.motion.x, event.motion.y)};
      case SDL_MOUSEBUTTONDOWN:
        return Event{.kind = Kind::press,
                     .place = at(event.button.x, event.button.y),
                     .pans = event.button.button != SDL_BUTTON_LEFT || shifted};
      case SDL_MOUSEBUTTONUP:
        return Event{Kind::release, at(event.button.x, event.button.y)};
      case SDL_MOUSEWHEEL:
        return Event{Kind::wheel, pointer, event.wheel.preciseY};
      case SDL_KEYDOWN:
        return Event{.kind = event.key.repeat != 0 ? Kind::key_repeat : Kind::key_down,
                     .key = name_of(sdl, event.key.keysym.sym)};
      case SDL_KEYUP:
        return Event{.kind = Kind::key_up, .key = name_of(sdl, event.key.keysym.sym)};
      default:
        break;
    }
    return {};
  }
};

Display::Display(const std::string& title, Size size) : state_(std::make_unique<State>()) {
  const Sdl& sdl = state_->sdl;
  double scale = state_->own_scale;
  if (SDL_Rect room{}; sdl.SDL_GetDisplayUsableBounds(0, &room) == 0)
    scale = std::min({scale, 1.0 * room.w / size.width, 1.0 * room.h / size.height});
  const auto scaled = [&](int side) { return std::max(1, static_cast<int>(std::lround(side * scale))); };
  state_->window.reset(sdl.SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                            scaled(size.width), scaled(size.height),
                                            SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  if (!state_->window) fail("cannot open a window: {}", sdl.SDL_GetError());
}

Display::~Display() = default;

Size Display::size() const {
  const SDL_Surface& surface = state_->surface();
  return {surface.w, surface.h};
}

double Display::density() const { return state_->own_scale * state_->system_scale(); }

double Display::refresh_rate() const {
  constexpr double kIfUnknown = 120;
  SDL_DisplayMode mode{};
  state_->sdl.SDL_GetCurrentDisplayMode(state_->sdl.SDL_GetWindowDisplayIndex(state_->window.get()), &mode);
  return mode.refresh_rate > 0 ? mode.refresh_rate : kIfUnknown;
}

void Display::present(const Image& image) {
  const SDL_Surface& surface = state_->surface();
  constexpr std::size_t kRows = 64;
  parallel_chunks(std::min(image.height, surface.h), kRows, [&](std::size_t, std::size_t top, std::size_t bottom) {
    state_->sdl.SDL_ConvertPixels(std::min(image.width, surface.w), bottom - top, SDL_PIXELFORMAT_RGBA32,
                                  &image.at(0, top), image.width * sizeof(Pixel), surface.format->format,
                                  static_cast<char*>(surface.pixels) + top * surface.pitch, surface.pitch);
  });
  // It fails only if the window was resized meanwhile, and an event then asks for another picture.
  state_->sdl.SDL_UpdateWindowSurface(state_->window.get());
}

void Display::copy(const std::string& text) { state_->sdl.SDL_SetClipboardText(text.c_str()); }

std::vector<Event> Display::events(std::optional<double> patience) {
  std::vector<Event> events;
  int milliseconds = patience ? static_cast<int>(std::max(0.0, 1000 * *patience)) : -1;
  for (SDL_Event raw; state_->sdl.SDL_WaitEventTimeout(&raw, milliseconds) != 0; milliseconds = 0) {
    if (auto event = state_->translate(raw)) events.push_back(std::move(*event));
  }
  return events;
}

}  // namespace limn
