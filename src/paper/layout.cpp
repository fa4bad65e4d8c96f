#include "paper/layout.hpp"

#include <fast_float/fast_float.h>

#include "base/require.hpp"
#include "base/words.hpp"
#include "project/projector.hpp"
#include "scene/paper_size.hpp"

namespace limn {
namespace {

constexpr double kInch = 25.4;

struct Quantity {
  double number;  // NaN if the text does not start with one.
  std::string_view rest;
};

Quantity quantity_in(std::string_view text) {
  text = trimmed(text);
  double number = 0;
  const auto [stop, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || !is_sane(number)) return {std::nan(""), text};
  return {number, trimmed(text.substr(stop - text.data()))};
}

// ISO 216 and 269: each size is half the one before, rounded down to a millimetre.
std::optional<Vec2> iso_paper(std::string_view name) {
  if (name.size() < 2 || name[0] < 'a' || name[0] > 'c') return {};
  Vec2 size = name[0] == 'a' ? Vec2(841, 1189) : name[0] == 'b' ? Vec2(1000, 1414) : Vec2(917, 1297);
  for (int number = 0; number <= 10; ++number, size = {std::floor(size.y / 2), size.x}) {
    if (name.substr(1) == std::to_string(number)) return size;
  }
  return {};
}

std::optional<Vec2> us_paper(std::string_view name) {
  for (const auto& [known, inches] : std::initializer_list<std::pair<std::string_view, Vec2>>{
           {"letter", {8.5, 11}},
           {"legal", {8.5, 14}},
           {"tabloid", {11, 17}},
           {"ledger", {17, 11}},
           {"ansi-a", {8.5, 11}},
           {"ansi-b", {11, 17}},
           {"ansi-c", {17, 22}},
           {"ansi-d", {22, 34}},
           {"ansi-e", {34, 44}},
           {"arch-a", {9, 12}},
           {"arch-b", {12, 18}},
           {"arch-c", {18, 24}},
           {"arch-d", {24, 36}},
           {"arch-e", {36, 48}},
       }) {
    if (name == known) return inches * kInch;
  }
  return {};
}

// What a scene draws in the course of its animation, in canvas pixels.
struct Spread {
  Bounds bounds;
  double ink = 0;  // How far that reaches past the bounds, in millimetres.
};

Spread spread_of(const Scene& scene) {
  constexpr int kMostSamples = 48;
  const int frames = census(scene).moves ? frame_count(scene) : 1;
  const int samples = std::min(frames, kMostSamples);
  Spread spread;
  Projector projector;
  for (int sample = 0; sample < samples; ++sample) {
    // Steps of the golden ratio cannot fall in with the period of a motion.
    const double frame = samples == frames ? sample : std::fmod(sample * std::numbers::phi, 1) * frames;
    const Shot shot{frame / scene.animation.fps};
    for (const Pass& pass : passes_of(scene, shot)) {
      const Drawing& drawing = projector.project(scene, pass, shot);
      for (const Vec3& point : drawing.points) {
        if (std::isfinite(point.z)) spread.bounds.add(point);
      }
      for (const Circle& circle : drawing.circles) {
        for (const double side : {-1, 1}) spread.bounds.add(circle.center + side * circle.radius);
      }
      for (const Pen& pen : drawing.pens) {
        if (pen.body == kNoIndex) spread.ink = std::max(spread.ink, (pen.width + pen.barb) / 2 / kMm);
      }
    }
  }
  const Framing framing = framing_of(scene.canvas, own_size(scene.canvas));
  const auto on_canvas = [&](const Vec2& p) {
    return Vec3(framing.center + (p - framing.middle) / framing.enlargement, 0);
  };
  if (spread.bounds.empty()) spread.bounds.add({framing.middle, 0});
  return {{on_canvas(spread.bounds.low), on_canvas(spread.bounds.high)}, spread.ink};
}

// How many times a size goes into the room.
double times_into(const Vec2& size, const Vec2& room) { return std::min(room.x / size.x, room.y / size.y); }

Paper filled(const Scene& scene, bool to_contents, const Layout& layout) {
  Paper paper{oriented(layout.paper.value_or(kA4), layout.orientation), layout.margin};
  const Vec2 canvas(scene.canvas.width, scene.canvas.height);
  const Spread spread = to_contents ? spread_of(scene) : Spread{{Vec3(0), Vec3(canvas, 0)}};
  const Vec2 room = paper.size - 2 * paper.margin;
  paper.center = spread.bounds.center();
  paper.pixel = times_into(glm::max(Vec2(spread.bounds.size()), 1.0), glm::max(room - 2 * spread.ink, room / 2.0));
  return paper;
}

Paper to_scale(Scene& scene, double scale, const Layout& layout) {
  const Camera camera = stage_at(scene, 0).camera;
  if (!camera.orthographic) {
    fail("a picture in perspective has no scale; choose a named view, or make the camera orthographic");
  }
  const double pixel = scale * layout.unit / camera.zoom;
  Spread spread = spread_of(scene);
  if (times_into(Vec2(spread.bounds.size()) * pixel, Vec2(kLargestPaper)) >= 1) {
    // Curves are divided by how large they appear, and the canvas leaves things out, so only this is exact.
    scene.canvas.paper = Paper{Vec2(kLargestPaper), 0, spread.bounds.center(), pixel};
    spread = spread_of(scene);
  }
  const Vec2 size = Vec2(spread.bounds.size()) * pixel;
  const Vec2 paper = layout.paper ? oriented(*layout.paper, layout.orientation) : Vec2(kLargestPaper);
  const Vec2 room = paper - 2 * layout.margin;
  if (times_into(size, room) * kFitSlack < 1) {
    const bool fits_turned = times_into(size, {room.y, room.x}) * kFitSlack >= 1;
    fail("at {} the drawing is {}, which does not fit in the {} within the margins{}; {} would fit{}",
         scale_text(scale), size_text(size), size_text(room), layout.paper ? "" : " of the largest paper",
         scale_text(standard_scale(scale * times_into(size, room))),
         !fits_turned      ? ""
         : room.x < room.y ? ", and so would this scale in landscape"
                           : ", and so would this scale in portrait");
  }
  const Vec2 snug = glm::min(glm::max(size, 1.0) + 2 * layout.margin, paper);
  // It is the middle of a line that must fit, and its outer half is not cut off.
  return {layout.paper ? paper : snug, std::max(layout.margin - spread.ink, 0.0), spread.bounds.center(), pixel};
}

}  // namespace

double unit_named(std::string_view name) {
  return choose<double>("unit", name,
                        {{"um", 0.001},
                         {"mm", 1},
                         {"cm", 10},
                         {"m", 1000},
                         {"in", kInch},
                         {"ft", 12 * kInch},
                         {"pt", kInch / 72},
                         {"px", 1 / kMm}});
}

double length_named(std::string_view text) {
  const auto [number, unit] = quantity_in(text);
  if (number >= 0) return number * (unit.empty() ? 1 : unit_named(unit));
  fail("expected a length of 0 or more, such as 0.35mm or 0.5in, not {}", in_quotes(text));
}

Vec2 paper_named(std::string_view name) {
  const std::string text = lower_case(name);
  if (const auto size = iso_paper(text)) return *size;
  if (const auto size = us_paper(text)) return *size;
  const std::size_t cross = text.contains("pxx") ? text.find("pxx") + 2 : text.find('x');
  if (cross != std::string::npos) {
    const Quantity width = quantity_in(std::string_view(text).substr(0, cross));
    const Quantity height = quantity_in(std::string_view(text).substr(cross + 1));
    if (width.number > 0 && height.number > 0 && !height.rest.empty()) {
      return {width.number * unit_named(width.rest.empty() ? height.rest : width.rest),
              height.number * unit_named(height.rest)};
    }
  }
  fail("expected a paper such as a4, b5, letter or ansi-c, or a size with a unit such as 300x200mm, not {}",
       in_quotes(name));
}

double scale_named(std::string_view text) {
  const Quantity drawn = quantity_in(text);
  const Quantity real = drawn.rest.starts_with(':') ? quantity_in(drawn.rest.substr(1)) : Quantity{1, drawn.rest};
  if (drawn.number > 0 && real.number > 0 && real.rest.empty()) return drawn.number / real.number;
  fail("expected a scale such as 5:1 or 1:20, not {}", in_quotes(text));
}

Orientation orientation_named(std::string_view name) {
  return choose<Orientation>("orientation", name,
                             {{"portrait", Orientation::portrait}, {"landscape", Orientation::landscape}});
}

void check(const Layout& layout) {
  if (layout.scale) require_positive("the scale", *layout.scale);
  require_positive("the unit", layout.unit);
  check(Paper{layout.paper.value_or(layout.scale ? Vec2(kLargestPaper) : kA4), layout.margin});
}

Vec2 oriented(const Vec2& paper, std::optional<Orientation> orientation) {
  const bool turns = orientation && (paper.x > paper.y) != (*orientation == Orientation::landscape);
  return turns ? Vec2(paper.y, paper.x) : paper;
}

double standard_scale(double most) {
  most *= kFitSlack;
  const double power = std::pow(10, std::floor(std::log10(most)));
  return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

std::string scale_text(double scale) {
  return scale >= 1 ? length_text(scale, 3) + ":1" : "1:" + length_text(1 / scale, 3);
}

std::string length_text(double length, int decimals) {
  if (length > 0) decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(length))), decimals, 12);
  std::string text = fmt::format("{:.{}f}", length, decimals);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string size_text(const Vec2& size) { return fmt::format("{} x {} mm", length_text(size.x), length_text(size.y)); }

Scene on_paper(Scene scene, const Layout& layout) {
  check(layout);
  scene.canvas.paper.reset();
  const bool fits = scene.camera.fit;
  if (fits) scene.camera = fitted_camera(scene);
  scene.canvas.paper = layout.scale ? to_scale(scene, *layout.scale, layout) : filled(scene, fits, layout);
  return scene;
}

}  // namespace limn
