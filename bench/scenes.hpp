#pragma once

#include <functional>
#include <limn/limn.hpp>
#include <random>

namespace limn::bench {

inline constexpr const char* kMotor = "/usr/share/opencascade/data/stl/motor.stl";
inline constexpr const char* kBunny = "/usr/share/glmark2/models/bunny.obj";

/// The same places and colours in every run.
class Dice {
 public:
  Vec3 point(double reach) { return Vec3{unit_(random_), unit_(random_), unit_(random_)} * reach; }
  Color color() {
    const Vec3 channels = point(100) + 120.0;
    return {static_cast<std::uint8_t>(channels.x), static_cast<std::uint8_t>(channels.y),
            static_cast<std::uint8_t>(channels.z)};
  }

 private:
  std::mt19937 random_{1};
  std::uniform_real_distribution<double> unit_{-1, 1};
};

/// A 1920x1080 scene that turns, made when it is first timed.
struct Workload {
  std::string name;
  std::function<Scene()> make;
  std::function<Scene()> make_tenth{};  ///< For the larger of a pair, the smaller.
};

/// Real models in each style, and awkward scenes at two sizes ten times apart.
std::vector<Workload> workloads();

}  // namespace limn::bench
