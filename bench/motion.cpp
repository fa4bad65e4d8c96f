#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "rows.hpp"
#include "scenes.hpp"
#include "workbench.hpp"

namespace limn::bench {
namespace {

Scene turntable(const char* file, Look look, Size size) {
  Scene scene = studio_scene(load_mesh(file), {.look = look, .size = size});
  scene.camera.spin = 90;
  return scene;
}

// Every frame is drawn, converted and sent to the X server.
void shows(benchmark::State& state, const std::function<Scene()>& make) try {
  const Scene scene = make();
  bool is_first = true;
  const auto go_on = [&](Scene&, const Tick&) { return std::exchange(is_first, false) || state.KeepRunning(); };
  show(scene, {.size = Size{1280, 720}, .rate = 1e6, .on_frame = go_on});
  state.counters["fps"] = benchmark::Counter(static_cast<double>(state.iterations()), benchmark::Counter::kIsRate);
} catch (const Error& error) {
  state.SkipWithError(error.what());
}

// How near a GIF is to the raw frames, in decibels of peak signal to noise.
double likeness(const Workbench& bench, const std::string& gif) {
  bench.run(fmt::format("ffmpeg -v error -y -i {} -fps_mode passthrough -f rawvideo -pix_fmt rgba shown", gif));
  const std::string shown = bench.read("shown");
  const std::string wanted = bench.read("raw");
  if (shown.size() != wanted.size()) throw Error(gif + " has the wrong number of frames");
  double squares = 1;
  for (std::size_t i = 0; i < shown.size(); ++i)
    squares += std::pow(static_cast<std::uint8_t>(shown[i]) - static_cast<std::uint8_t>(wanted[i]), 2);
  return 10 * std::log10(255.0 * 255 * 0.75 * static_cast<double>(shown.size()) / squares);
}

// ffmpeg gets its frames ready drawn, and limn has to draw them.
void races_gif(benchmark::State& state, const std::string& input) {
  const Workbench bench;
  const std::string render = fmt::format("limn render {} --size 640x480 --fps 25 --duration 3", input);
  bench.run(render + " --format rgba -o raw");
  double ours = 0;
  double theirs = 0;
  while (state.KeepRunning()) {
    ours += bench.run(render + " -o limn.gif").seconds;
    state.PauseTiming();
    theirs += bench
                  .run(
                      "ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s 640x480 -r 25 -i raw "
                      "-vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse' ffmpeg.gif")
                  .seconds;
    state.ResumeTiming();
  }
  state.counters = {{"times_faster", theirs / ours},
                    {"dB", likeness(bench, "limn.gif")},
                    {"ffmpeg_dB", likeness(bench, "ffmpeg.gif")},
                    {"size_ratio", 1.0 * bench.read("limn.gif").size() / bench.read("ffmpeg.gif").size()}};
}

void writes(benchmark::State& state, Format format, int frames) {
  const Scene scene = turntable(kMotor, Look::shaded, {640, 480});
  while (state.KeepRunning()) {
    std::ostringstream out;
    save(scene, out, {.format = format, .frames = Frames{0, frames - 1}});
  }
}

void poses(benchmark::State& state, int copies) {
  const Workbench bench;
  const Scene scene = load_scene(bench.write("a.yaml", fmt::format(R"x(
canvas: {{width: 1920, height: 1080}}
objects:
  - {{type: disc, diameter: 8, repeat: {}, fill: "hsl(i + 90 * t, 80%, 50%)", opacity: {{0: 1, 1: 0.5, loop: mirror}},
     position: [1800 * random(i) - 900, 500 * sin(i + t), 0]}}
)x",
                                                                   copies)));
  Renderer renderer;
  for (int frame = 0; state.KeepRunning(); ++frame) renderer.render(scene, {frame / 30.0});
}

void picks(benchmark::State& state) {
  const Scene scene = turntable(kBunny, Look::shaded, {1280, 720});
  const Shot shot{.camera = fitted_camera(scene)};
  while (state.KeepRunning()) pick(scene, {640, 360}, shot);
}

}  // namespace

void add_motion_rows() {
  for (const Workload& workload : workloads()) add("window/" + workload.name, shows, workload.make);
  add("gif_race/bunny", races_gif, fmt::format("{} --turntable", kBunny));
  add("gif_race/motor_outline", races_gif, fmt::format("{} --turntable --style outline", kMotor));
  for (const std::string name : {"orbit", "zooming"})
    add("gif_race/" + name, races_gif, fmt::format("'{}/examples/classics/{}.yaml'", LIMN_SOURCE_DIR, name));
  for (const std::string name : {"gif", "mp4", "webm", "webp", "animated-svg"}) {
    for (const int frames : {10, 100})
      add(fmt::format("movie/{}/{}", name, frames), writes, format_named(name), frames);
  }
  for (const int copies : {1000, 10'000}) add(fmt::format("formulas/{}", copies), poses, copies);
  add("pick/bunny", picks);
}

}  // namespace limn::bench
