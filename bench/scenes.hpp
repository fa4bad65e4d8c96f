#pragma once

#include <functional>
#include <limn/limn.hpp>

namespace limn::bench {

inline constexpr const char* kMotor = "/usr/share/opencascade/data/stl/motor.stl";
inline constexpr const char* kBunny = "/usr/share/glmark2/models/bunny.obj";

/// A 1920x1080 scene that turns, made when it is first timed.
struct Workload {
  std::string name;
  std::function<Scene()> make;
};

/// Real models in each style, and awkward scenes at two sizes ten times apart.
std::vector<Workload> workloads();

}  // namespace limn::bench
