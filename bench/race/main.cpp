// Races the command against its peers in turns, prints the tables and draws the chart.
//
// usage: limn_race CHART MODEL...
#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "../workbench.hpp"
#include "chart.hpp"
#include "entrants.hpp"

namespace limn::bench {
namespace {

struct Entrant {
  std::string name;
  std::string obj;
};

struct Race {
  std::string job;
  std::string peer;
  Entrant entrant;
};

struct Result {
  double ours;  // Seconds.
  double theirs;
  double times_faster;
};

// Medians, of each side's time and of the ratio within a round.
Result in_turns(int rounds, const std::function<double()>& ours, const std::function<double()>& theirs) {
  std::vector<Result> all(rounds);
  for (Result& round : all) {
    round.ours = ours();
    round.theirs = theirs();
    round.times_faster = round.theirs / round.ours;
  }
  const auto median = [&](double Result::* figure) {
    return median_of({std::from_range, all | std::views::transform(figure)});
  };
  return {median(&Result::ours), median(&Result::theirs), median(&Result::times_faster)};
}

// Of the pixels that the peer drew, the share where limn's colour is unlike all of the peer's within a pixel.
double unlike(const std::string& ours, const std::string& theirs) {
  constexpr int kPitch = 1920 * 4;
  constexpr int kSlack = 24;
  const auto at = [](const std::string& bytes, std::size_t i) -> int { return static_cast<std::uint8_t>(bytes[i]); };
  double drawn = 0;
  double wrong = 0;
  for (std::size_t pixel = kPitch + 4; pixel + kPitch + 4 < theirs.size(); pixel += 4) {
    bool differs = false;
    for (std::size_t i = pixel; i < pixel + 3; ++i) {
      std::array<int, 9> around{};
      for (int k = 0; k < 9; ++k) around[k] = at(theirs, i + (k / 3 - 1) * kPitch + (k % 3 - 1) * 4);
      differs |= at(ours, i) < std::ranges::min(around) - kSlack || at(ours, i) > std::ranges::max(around) + kSlack;
    }
    drawn += theirs.compare(pixel, 3, "\xff\xff\xff") != 0 ? 1 : 0;
    wrong += differs ? 1 : 0;
  }
  return wrong / drawn;
}

std::pair<Result, std::string> race_frames(const Workbench& bench, const Race& race) {
  const int frames = race.entrant.obj.size() > 10'000'000 ? 30 : 120;
  const auto draw = [&](int last, const char* out) {
    return bench.run(fmt::format("limn render scene.yaml --format rgba --frames 0-{} -o {}", last, out)).seconds;
  };
  const Result result = in_turns(
      5, [&] { return (draw(frames, "-") - draw(0, "-")) / frames; },
      [&] {
        bench.run(fmt::format("bench/peer_{} {} model.obj {}", race.peer, race.job, frames / 4));
        return std::stod(bench.read("peer.time"));
      });
  draw(0, "limn.rgba");
  return {result, fmt::format("{:.1f}%", 100 * unlike(bench.read("limn.rgba"), bench.read("peer.rgba")))};
}

std::pair<Result, std::string> race_files(const Workbench& bench, const Race& race) {
  const Result result = in_turns(
      5, [&] { return bench.run("limn render scene.yaml -o limn.svg").seconds; },
      [&] { return bench.run(fmt::format("bench/peer_{} {} model.obj peer.svg", race.peer, race.job)).seconds; });
  const auto size = [&](const char* name) { return static_cast<double>(file_size(bench / name)); };
  return {result, fmt::format("{:.0f} | {:.1f}", size("limn.svg") / 1000, size("peer.svg") / size("limn.svg"))};
}

void run(const std::vector<Race>& races, bool is_vector, std::vector<Bar>& bars) {
  fmt::print("\n| Job | Peer | limn, ms | Peer, ms | Times faster | {} |\n|---|---|---|---|---|---|{}\n",
             is_vector ? "limn's file, KB | Times smaller" : "Unlike", is_vector ? "---|" : "");
  for (const Race& race : races) {
    const Workbench bench;
    bench.write("model.obj", race.entrant.obj);
    bench.write("scene.yaml", scene_for(race.job));
    const auto [result, rest] = (is_vector ? race_files : race_frames)(bench, race);
    const std::string label = fmt::format("{}, {}", race.entrant.name, race.job);
    fmt::print("| {} | {} | {:.1f} | {:.1f} | {:.1f} | {} |\n", label, race.peer, 1000 * result.ours,
               1000 * result.theirs, result.times_faster, rest);
    bars.push_back(
        {fmt::format("{} {} ({})", label, is_vector ? "SVG" : "frame", race.peer), result.times_faster, is_vector});
  }
}

void run_all(const std::filesystem::path& chart, std::span<char*> files) {
  std::vector<Entrant> models;
  for (const std::filesystem::path file : files) models.push_back({file.stem(), fitted_obj(load_mesh(file))});
  const auto of_each_model = [&](std::initializer_list<std::pair<const char*, const char*>> jobs) {
    std::vector<Race> races;
    for (const auto& [job, peer] : jobs) {
      for (const Entrant& model : models) races.push_back({job, peer, model});
    }
    return races;
  };
  std::vector<Race> frames = of_each_model({{"shaded", "mesa"}, {"xray", "mesa"}});
  frames.push_back({"dots", "cairo", {"10,000 points", cloud_obj()}});
  frames.push_back({"strokes", "mesa", {"200 curves", curves_obj()}});
  std::vector<Bar> bars;
  run(frames, false, bars);
  run(of_each_model({{"outline", "embree"}, {"wire", "embree"}, {"shaded", "gl2ps"}}), true, bars);
  save(chart_of(bars), chart);
}

}  // namespace
}  // namespace limn::bench

int main(int argc, char** argv) try {
  if (argc < 3) throw limn::Error("usage: limn_race CHART MODEL...");
  limn::bench::run_all(argv[1], {argv + 2, argv + argc});
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
