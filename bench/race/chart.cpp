#include "chart.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace limn::bench {

Scene chart_of(const std::vector<Bar>& bars) {
  constexpr double kRow = 26;
  constexpr double kLongest = 440;
  constexpr double kDepth = 14;
  const double height = kRow * static_cast<double>(bars.size());
  const double unit = kLongest / std::ranges::max(bars, {}, &Bar::times_faster).times_faster;
  Scene scene{.canvas = {800, static_cast<int>(height) + 70},
              .camera = {.focal_length = 1200, .vanishing_point = {{770, 30}}, .target = {kLongest + 50, 0, 0}}};
  const auto label = [&](const std::string& words, const Vec3& place, Align align) {
    scene.add(text(words, 14, Font(), align)).at(place).fill("#222");
  };
  for (double y = kRow; const Bar& bar : bars) {
    const double length = unit * bar.times_faster;
    scene.add(box({length, 0.6 * kRow, kDepth}))
        .at({length / 2, y, kDepth / 2})
        .fill(bar.is_vector ? "#ffb44d" : "#6db3ff")
        .stroke("#222", 0.7);
    label(bar.label, {-10, y, 0}, Align::right);
    label(fmt::format("{:.1f}×", bar.times_faster), {std::max(length, unit) + 12, y, 0}, Align::left);
    y += kRow;
  }
  scene.add(path({{unit, 0, -1}, {unit, height + kRow, -1}})).stroke({"#222", 1, {3, 4}});
  label("as fast as the peer", {unit, -12, 0}, Align::center);
  return scene;
}

}  // namespace limn::bench
