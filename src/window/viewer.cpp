#include <chrono>
#include <glm/geometric.hpp>
#include <utility>

#include "base/require.hpp"
#include "limn/window.hpp"
#include "scene/check.hpp"
#include "scene/paper_size.hpp"
#include "window/commands.hpp"
#include "window/display.hpp"
#include "window/overlay.hpp"
#include "window/session.hpp"
#include "window/watcher.hpp"

namespace limn {
namespace {

constexpr double kDegreesPerPoint = 0.4;
constexpr double kZoomPerNotch = 1.2;
constexpr double kClickSlack = 3;  // Points that the pointer may move before a press is a drag.
constexpr double kNoteSeconds = 3;
constexpr Color kNoteColor(20, 24, 31, 0.88F);
constexpr Color kMistakeColor(160, 24, 24, 0.92F);

using Load = std::function<Scene(const OnFile&)>;

double now() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

Size size_for(const Scene& scene, const WindowOptions& options) {
  const Size size = options.size.value_or(own_size(scene.canvas));
  check(size);
  return size;
}

// The loop: wait, let time pass, take the events, draw.
class Viewer {
 public:
  Viewer(Scene scene, const WindowOptions& options, Load load, Watcher watcher)
      : options_(options),
        load_(std::move(load)),
        watcher_(std::move(watcher)),
        session_(std::move(scene)),
        display_(options.title, size_for(session_.scene(), options)),
        period_(1 / require_positive("rate", options.rate.value_or(display_.refresh_rate()))) {}

  void run() {
    for (double last = now(); open_;) {
      const std::vector<Event> events = display_.events(patience());
      const double start = now();
      guarded([&] {
        stale_ |= is_restless();
        session_.resize(display_.size());
        session_.advance(start - std::exchange(last, start), hands_);
      });
      for (const Event& event : events) guarded([&] { handle(event); });
      if (start >= next_look_ && !watcher_.empty()) look_for_changes();
      if (!note_.empty() && start >= note_end_) note("");
      if (open_ && stale_ && start >= next_frame_ - 1e-3) draw(start);
    }
  }

 private:
  struct Drag {
    Vec2 start;
    Vec2 last;
    bool pans;
    bool moved = false;
  };

  [[nodiscard]] bool is_restless() const { return options_.on_frame || session_.is_restless(hands_); }

  // With nothing to wait for, the program sleeps until the user does something.
  [[nodiscard]] std::optional<double> patience() const {
    double until = std::numeric_limits<double>::infinity();
    if (stale_ || is_restless()) until = next_frame_;
    if (!watcher_.empty()) until = std::min(until, next_look_ + 1e-3);
    if (!note_.empty()) until = std::min(until, note_end_ + 1e-3);
    return std::isfinite(until) ? std::optional(until - now()) : std::nullopt;
  }

  // A scene that is being edited may go wrong at any moment, and its window must outlive that.
  void guarded(const std::function<void()>& job) {
    try {
      job();
    } catch (const Error& error) {
      if (!load_) throw;
      if (mistake_.empty()) complain(error.what());
    }
  }

  void complain(const std::string& mistake) {
    mistake_ = mistake;
    stale_ = true;
    tell(mistake);
  }

  void tell(const std::string& text) const {
    if (options_.on_text) options_.on_text(text);
  }

  void note(std::string text) {
    note_ = std::move(text);
    note_end_ = now() + kNoteSeconds;
    stale_ = true;
  }

  void look_for_changes() {
    next_look_ = now() + Watcher::kInterval;
    if (!watcher_.look()) return;
    watcher_.clear();
    try {
      Session next = session_;
      next.replace(load_([&](const std::filesystem::path& file) { watcher_.add(file); }));
      renderer_.render(next.scene(), next.shot(), spare_);
      session_ = std::move(next);
      mistake_.clear();
      stale_ = true;
    } catch (const std::runtime_error& error) {
      complain(error.what());
    }
  }

  void handle(const Event& event) {
    using Kind = Event::Kind;
    if (event.kind == Kind::move || event.kind == Kind::press) point_at(event.place);
    if (event.kind == Kind::leave) hands_.points = false;
    if (event.kind == Kind::close) open_ = false;
    if (event.kind == Kind::press) drag_ = {event.place, event.place, event.pans};
    if (event.kind == Kind::move && drag_) drag_to(event.place);
    if (event.kind == Kind::release && drag_) clicked_ |= !std::exchange(drag_, {})->moved;
    if (event.kind == Kind::wheel) session_.zoom(std::pow(kZoomPerNotch, event.notches), event.place);
    if (event.kind == Kind::key_down || event.kind == Kind::key_repeat)
      press(event.key, event.kind == Kind::key_repeat);
    if (event.kind == Kind::key_up) release(event.key);
    stale_ |= drag_ || (event.kind != Kind::move && event.kind != Kind::leave);
  }

  void point_at(const Vec2& place) {
    const Canvas& canvas = session_.scene().canvas;
    pointer_ = place;
    hands_.pointer = session_.on_canvas(place) - Vec2(canvas.width, canvas.height) / 2.0;
    hands_.points = true;
  }

  void drag_to(const Vec2& place) {
    drag_->moved |= glm::distance(place, drag_->start) > kClickSlack * display_.density();
    if (!drag_->moved) return;
    const Vec2 way = place - std::exchange(drag_->last, place);
    drag_->pans ? session_.pan(way) : session_.orbit(way * (kDegreesPerPoint / display_.density()));
  }

  void press(const std::string& key, bool again) {
    if (!again) {
      pressed_.insert(key);
      down_.insert(key);
      if (!asked_.contains(key) || session_.claims(key)) hands_.held.insert(key);
    }
    if (asked_.contains(key) || session_.claims(key)) return session_.press(key);
    const Vec2 middle = Vec2(display_.size().width, display_.size().height) / 2.0;
    if (key == "." || key == ",") session_.step(key == "." ? 1 : -1);
    if (key == "+" || key == "=" || key == "-")
      session_.zoom(key == "-" ? 1 / kZoomPerNotch : kZoomPerNotch, hands_.points ? pointer_ : middle);
    if (again) return;
    if (key == "space") session_.toggle_pause();
    if (key == "r") session_.reset();
    if (key == "h" || key == "f1" || key == "/" || key == "?") helps_ = !helps_;
    if (key == "q" || key == "escape") open_ = false;
    if (key == "p" || key == "s") snapshot(key == "p" ? "png" : "svg");
    if (key == "c") print_camera();
  }

  void release(const std::string& key) {
    // A tap that falls between two frames still counts for one.
    if (pressed_.contains(key) && hands_.held.contains(key)) session_.advance(period_, hands_);
    hands_.held.erase(key);
    down_.erase(key);
  }

  void announce(const std::string& text) {
    tell(text);
    note(text);
  }

  void print_camera() {
    const std::string words = words_for(session_.camera(), session_.scene().controls);
    display_.copy(words.substr(0, words.find('\n')));
    announce(words);
  }

  void snapshot(std::string_view extension) try {
    announce("Saved " + save_snapshot(session_.scene(), session_.shot(), options_.title, extension).string());
  } catch (const Error& error) {
    announce(error.what());
  }

  void call_program(double elapsed) {
    const auto asks = [&](const KeySet& keys) {
      return [this, &keys](std::string_view key) { return keys.contains(*asked_.emplace(key).first); };
    };
    const Shot shot = session_.shot();
    const Tick tick{shot.time,
                    elapsed,
                    hands_.points ? std::optional(session_.on_canvas(pointer_)) : std::nullopt,
                    std::exchange(clicked_, false),
                    asks(down_),
                    asks(pressed_),
                    [&](const Vec2& place) { return pick(session_.scene(), session_.in_window(place), shot); }};
    open_ = options_.on_frame(session_.scene(), tick);
  }

  void draw(double start) {
    next_frame_ = std::max(next_frame_ + period_, start + period_ / 2);
    const double elapsed = start - std::exchange(last_frame_, start).value_or(start);
    if (options_.on_frame) call_program(elapsed);
    pressed_.clear();
    guarded([&] {
      renderer_.render(session_.scene(), session_.shot(), spare_);
      if (stage_at(session_.scene(), session_.shot().time).background.alpha < 1)
        put_on_checks(spare_, display_.density());
      std::swap(picture_, spare_);
    });
    stale_ = false;
    const std::string text = helps_ ? key_list(session_.scene().controls) : !note_.empty() ? note_ : mistake_;
    if (text.empty()) return display_.present(picture_);
    const auto [width, height] = display_.size();
    spare_ = picture_.width == width && picture_.height == height ? picture_ : render({.canvas = {width, height}});
    banner_.draw_on(spare_, text, text == mistake_ ? kMistakeColor : kNoteColor, display_.density());
    display_.present(spare_);
  }

  const WindowOptions& options_;
  Load load_;
  Watcher watcher_;
  Session session_;
  Display display_;
  double period_;

  bool open_ = true;
  bool stale_ = true;
  double next_frame_ = 0;
  double next_look_ = 0;
  std::optional<double> last_frame_;

  Hands hands_;
  Vec2 pointer_{0};
  std::optional<Drag> drag_;
  bool clicked_ = false;
  KeySet down_;
  KeySet pressed_;
  KeySet asked_;  // By the program, which thereby takes them from the window.

  Renderer renderer_;
  Image picture_;  // The last good one.
  Image spare_;
  Banner banner_;
  bool helps_ = false;
  std::string mistake_;
  std::string note_;
  double note_end_ = 0;
};

}  // namespace

void show(Scene scene, const WindowOptions& options) { Viewer(std::move(scene), options, {}, {}).run(); }

void show(Scene scene, const std::function<void(Scene&, const Tick&)>& on_frame) {
  show(std::move(scene), {.on_frame = [&](Scene& shown, const Tick& tick) {
         on_frame(shown, tick);
         return true;
       }});
}

void show_live(const Load& load, const WindowOptions& options) {
  Watcher watcher;
  Scene scene = load([&](const std::filesystem::path& file) { watcher.add(file); });
  Viewer(std::move(scene), options, load, std::move(watcher)).run();
}

}  // namespace limn
