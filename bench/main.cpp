#include <sstream>

#include "rows.hpp"
#include "scenes.hpp"

namespace limn::bench {
namespace {

void frames(benchmark::State& state, const Workload& workload) {
  const Scene scene = workload.make();
  Renderer renderer;
  Image image;
  renderer.render(scene, {}, image);
  for (int frame = 0; state.KeepRunning(); ++frame) renderer.render(scene, {frame / 30.0}, image);
}

void files(benchmark::State& state, const Workload& workload, Format format) {
  const Scene scene = workload.make();
  while (state.KeepRunning()) {
    std::ostringstream out;
    save(scene, out, {.format = format});
    state.counters["bytes"] = static_cast<double>(out.tellp());
  }
}

}  // namespace
}  // namespace limn::bench

int main(int argc, char** argv) {
  using namespace limn::bench;
  for (const Workload& workload : workloads()) add("frame/" + workload.name, frames, workload);
  for (const Workload& workload : workloads()) add("svg/" + workload.name, files, workload, limn::Format::svg);
  add("pdf/" + workloads()[0].name, files, workloads()[0], limn::Format::pdf);
  add("png/" + workloads()[0].name, files, workloads()[0], limn::Format::png);
  add_model_rows();
  add_workshop_rows();
  add_motion_rows();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
