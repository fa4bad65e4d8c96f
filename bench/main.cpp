#include <atomic>
#include <chrono>
#include <thread>

#include "rows.hpp"
#include "scenes.hpp"
#include "workbench.hpp"

namespace limn::bench {
namespace {

// Counts what is written to it.
class Meter : public std::streambuf {
 public:
  double bytes = 0;

 private:
  std::streamsize xsputn(const char* /*text*/, std::streamsize size) override {
    bytes += static_cast<double>(size);
    return size;
  }
};

// Draws a scene's next frame, or as any other format saves it.
class Job {
 public:
  Job(Scene scene, Format format) : scene_(std::move(scene)), format_(format) {
    // Forms become meshes when they are first drawn.
    renderer_.render(scene_, {});
  }

  void operator()() {
    if (format_ == Format::rgba) {
      renderer_.render(scene_, {frame / 30.0});
      return;
    }
    Meter meter;
    std::ostream out(&meter);
    save(scene_, out, {.format = format_});
    bytes = meter.bytes;
  }

  int frame = 0;
  double bytes = 0;

 private:
  Scene scene_;
  Format format_;
  Renderer renderer_;
};

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// The larger of a pair of scenes takes turns with ten runs of the smaller.
void times(benchmark::State& state, const Workload& workload, Format format) {
  Job job(workload.make(), format);
  std::optional<Job> tenth;
  if (workload.make_tenth) tenth.emplace(workload.make_tenth(), format);
  std::vector<double> growth;
  for (; state.KeepRunning(); ++job.frame) {
    const double seconds = seconds_of(std::ref(job));
    if (!tenth) continue;
    state.PauseTiming();
    tenth->frame = job.frame;
    growth.push_back(10 * seconds / seconds_of([&] {
                       for (int run = 0; run < 10; ++run) (*tenth)();
                     }));
    state.ResumeTiming();
  }
  if (job.bytes > 0) state.counters["bytes"] = job.bytes;
  if (tenth) state.counters["times_longer"] = median_of(growth);
  if (tenth && job.bytes > 0) state.counters["times_larger"] = job.bytes / tenth->bytes;
}

// How long one core takes to see what another has written. On a virtual machine it depends on where the host has put
// them just now, and a short job feels it.
double handover_seconds() {
  constexpr int kTurns = 2000;
  if (std::thread::hardware_concurrency() < 2) return 0;
  std::atomic<int> turn = 0;
  const auto play = [&](int first) {
    for (int own = first; own < kTurns; own += 2) {
      while (turn != own) continue;
      turn = own + 1;
    }
  };
  const std::jthread other(play, 0);
  while (turn == 0) continue;
  return seconds_of([&] { play(1); }) / kTurns;
}

// Two threads against one, in turns. `at_best` is what the machine gains by running two separate jobs at once.
void shares(benchmark::State& state, const Workload& workload, Format format) {
  Job job(workload.make(), format);
  Job other(workload.make(), format);
  const int runs = static_cast<int>(1 + 0.02 / seconds_of(std::ref(job)));
  const auto run_on = [&](int threads, Job& which) {
    with_threads(threads, [&] {
      for (int run = 0; run < runs; ++run) which();
    });
  };
  std::vector<double> gains;
  std::vector<double> bests;
  std::vector<double> handovers;
  while (state.KeepRunning()) {
    const double one = seconds_of([&] { run_on(1, job); });
    gains.push_back(one / seconds_of([&] { run_on(2, job); }));
    handovers.push_back(1e9 * handover_seconds());
    bests.push_back(2 * one / seconds_of([&] {
                      const std::jthread beside([&] { run_on(1, other); });
                      run_on(1, job);
                    }));
  }
  state.counters = {
      {"times_faster", median_of(gains)}, {"at_best", median_of(bests)}, {"handover_ns", median_of(handovers)}};
}

bool is_timed_on_threads(std::string_view name) {
  constexpr auto kOthers = std::to_array<std::string_view>(
      {"dots/1000000", "discs/10000", "small_triangles/100000", "coloured_lines/1000", "labels/1000", "spheres/1000"});
  return name.ends_with("/bunny") || std::ranges::contains(kOthers, name);
}

}  // namespace
}  // namespace limn::bench

int main(int argc, char** argv) {
  using namespace limn::bench;
  for (const Workload& workload : workloads()) add("frame/" + workload.name, times, workload, limn::Format::rgba);
  for (const Workload& workload : workloads()) add("svg/" + workload.name, times, workload, limn::Format::svg);
  add("pdf/" + workloads()[0].name, times, workloads()[0], limn::Format::pdf);
  add("png/" + workloads()[0].name, times, workloads()[0], limn::Format::png);
  for (const Workload& workload : workloads()) {
    if (!is_timed_on_threads(workload.name)) continue;
    add("threads/frame/" + workload.name, shares, workload, limn::Format::rgba)->Iterations(9);
    add("threads/svg/" + workload.name, shares, workload, limn::Format::svg)->Iterations(5);
  }
  add_command_rows();
  add_model_rows();
  add_workshop_rows();
  add_motion_rows();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
