#include "rows.hpp"
#include "scenes.hpp"

namespace limn::bench {
namespace {

void loads(benchmark::State& state, const char* file) {
  while (state.KeepRunning()) load_mesh(file);
}

}  // namespace

void add_model_rows() {
  add("load/motor.stl", loads, kMotor);
  add("load/bunny.obj", loads, kBunny);
}

}  // namespace limn::bench
