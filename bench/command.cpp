// The whole process, from its start to its files, with its peak of memory.
#include <fmt/core.h>

#include "rows.hpp"
#include "scenes.hpp"
#include "workbench.hpp"

namespace limn::bench {
namespace {

// Writes what a row needs, and returns the command's input and options.
using Input = std::function<std::string(const Workbench&)>;

void renders(benchmark::State& state, const Input& input, const std::string& output) {
  const Workbench bench;
  const std::string command = fmt::format("limn render {} -o {}", input(bench), output);
  while (state.KeepRunning()) state.counters["MB"] = bench.run(command).megabytes;
}

// One command against another, in turns. The row's own time is the first one's.
void compares(benchmark::State& state, const std::string& first, const std::string& second) {
  const Workbench bench;
  double ours = 0;
  double theirs = 0;
  while (state.KeepRunning()) {
    ours += bench.run(first).seconds;
    state.PauseTiming();
    theirs += bench.run(second).seconds;
    state.ResumeTiming();
  }
  state.counters = {{"times_faster", theirs / ours},
                    {"ms_more", 1000 * (ours - theirs) / static_cast<double>(state.iterations())}};
}

Input plain(const std::string& words) {
  return [=](const Workbench&) { return words; };
}

// A file with a line for each of many random places.
Input listing(const std::string& name, const std::string& head, const std::string& line, const std::string& tail,
              int count) {
  return [=](const Workbench& bench) {
    Dice dice;
    std::string text = head;
    for (int i = 0; i < count; ++i) {
      const Vec3 place = dice.point(300);
      text += fmt::format(fmt::runtime(line), place.x, place.y, place.z, i);
    }
    return bench.write(name, text + tail).filename().string();
  };
}

void add_big_files() {
  const auto add_listing = [](const std::string& name, const std::string& head, const std::string& line, int most,
                              const std::string& tail = "") {
    for (const std::string format : {"png", "svg", "pdf", "hpgl"}) {
      if (format == "pdf" && name == "copies.yaml") continue;  // It is as slow as their SVG.
      for (const int count : {most / 10, most}) {
        add(fmt::format("command/{}/{}/{}", name, format, count), renders, listing(name, head, line, tail, count),
            "out." + format);
      }
    }
  };
  const std::string scene = "canvas: {width: 1920, height: 1080}\ncamera: {yaw: 25, pitch: 20}\nobjects:\n";
  const std::string place = "position: [{0:.3f}, {1:.3f}, {2:.3f}]";
  // At 100,000 objects these two are 10 MB.
  add_listing("boxes.yaml", scene, "  - {{type: box, size: 4, fill: steelblue, rotate: [0, {3}, 0], " + place + "}}\n",
              100'000);
  add_listing("discs.json", R"({"canvas": {"width": 1920, "height": 1080}, "objects": [)",
              R"({{"type": "disc", "name": "disc {3}", "diameter": 6, "position": [{0:.3f}, {1:.3f}, {2:.3f}]}},)",
              100'000, R"({"type": "disc", "diameter": 6}]})");
  add_listing("labels.yaml", scene, "  - {{type: text, text: Site {3}, size: 10, " + place + "}}\n", 10'000);
  add_listing("copies.yaml", scene,
              std::string("  - {{type: model, file: ") + kMotor + ", scale: 0.1, " + place + "}}\n", 1000);
  add_listing("points.obj", "", "v {0:.4f} {1:.4f} {2:.4f}\n", 1'000'000);
}

}  // namespace

void add_command_rows() {
  const std::string orbit = fmt::format("'{}/examples/orbit.yaml'", LIMN_SOURCE_DIR);
  add("command/start-up", compares, "limn render " + orbit + " -o out.svg", "bench/empty_program");
  for (const std::string output : {"out.png", "out.svg", "out.pdf", "out.hpgl", "out.dxf"})
    add("command/motor/" + output, renders, plain(kMotor), output);
  for (const std::string options : {"--style outline", "--style hatched", "--sheet third", "--section z"})
    add("command/bunny/" + options, renders, plain(kBunny + (" " + options)), "out.svg");
  for (const std::string size : {"2430x1366", "7680x4320"})
    add("command/bunny/" + size, renders, plain(kBunny + (" --size " + size)), "out.png");
  for (const std::string format : {"gif", "mp4"}) {
    for (const int seconds : {1, 10}) {
      add(fmt::format("command/turntable/{}/{}", format, seconds), renders,
          plain(fmt::format("{} --turntable --size 640x480 --duration {}", kMotor, seconds)), "out." + format);
    }
  }
  add_big_files();
}

}  // namespace limn::bench
