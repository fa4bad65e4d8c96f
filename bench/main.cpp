#include <chrono>
#include <sstream>

#include "rows.hpp"
#include "scenes.hpp"

namespace limn::bench {
namespace {

void frames(benchmark::State& state, const Workload& workload) {
  const Scene scene = workload.make();
  Renderer renderer;
  renderer.render(scene, {});
  for (int frame = 0; state.KeepRunning(); ++frame) renderer.render(scene, {frame / 30.0});
}

void files(benchmark::State& state, const Workload& workload, Format format) {
  const Scene scene = workload.make();
  render(scene);  // Forms become meshes when they are first drawn.
  while (state.KeepRunning()) {
    std::ostringstream out;
    save(scene, out, {.format = format});
    state.counters["bytes"] = static_cast<double>(out.tellp());
  }
}

// Two threads against one, in turns.
void shares(benchmark::State& state, const Workload& workload, Format format) {
  const Scene scene = workload.make();
  Renderer renderer;
  const auto seconds_on = [&](int threads) {
    const auto start = std::chrono::steady_clock::now();
    with_threads(threads, [&] {
      std::ostringstream out;
      if (format != Format::rgba) return save(scene, out, {.format = format});
      for (int frame = 0; frame < 10; ++frame) renderer.render(scene, {frame / 30.0});
    });
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  seconds_on(2);
  double one = 0;
  double two = 0;
  while (state.KeepRunning()) {
    one += seconds_on(1);
    two += seconds_on(2);
  }
  state.counters["times_faster"] = one / two;
}

}  // namespace
}  // namespace limn::bench

int main(int argc, char** argv) {
  using namespace limn::bench;
  for (const Workload& workload : workloads()) add("frame/" + workload.name, frames, workload);
  for (const Workload& workload : workloads()) add("svg/" + workload.name, files, workload, limn::Format::svg);
  add("pdf/" + workloads()[0].name, files, workloads()[0], limn::Format::pdf);
  add("png/" + workloads()[0].name, files, workloads()[0], limn::Format::png);
  for (const Workload& workload : workloads()) {
    if (!workload.name.ends_with("/bunny")) continue;
    add("threads/frame/" + workload.name, shares, workload, limn::Format::rgba);
    add("threads/svg/" + workload.name, shares, workload, limn::Format::svg);
  }
  add_command_rows();
  add_model_rows();
  add_workshop_rows();
  add_motion_rows();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
