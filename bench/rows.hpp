#pragma once

#include <benchmark/benchmark.h>

#include <string>

namespace limn::bench {

/// Adds a row that times job(state, args...).
template <class... Args>
benchmark::internal::Benchmark* add(const std::string& name, const Args&... args) {
  return benchmark::RegisterBenchmark(name.c_str(), args...)->UseRealTime()->Unit(benchmark::kMillisecond);
}

void add_command_rows();
void add_model_rows();
void add_workshop_rows();
void add_motion_rows();

}  // namespace limn::bench
