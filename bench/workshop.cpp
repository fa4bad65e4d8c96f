#include <random>
#include <sstream>

#include "rows.hpp"
#include "scenes.hpp"

namespace limn::bench {
namespace {

Scene on_a4(const char* file, Look look) {
  return on_paper(studio_scene(load_mesh(file), {.look = look, .line_width = 0.35 * kMm}));
}

void write(const Scene& scene, Format format) {
  std::ostringstream out;
  save(scene, out, {.format = format});
}

void lays_out(benchmark::State& state, const char* file) {
  const Scene scene = studio_scene(load_mesh(file), {.look = Look::outline, .view = View::front});
  while (state.KeepRunning()) on_paper(scene, {.scale = 0.5});
}

void draws_sheet(benchmark::State& state, const char* file) {
  const Mesh model = load_mesh(file);
  while (state.KeepRunning()) write(sheet_scene(model), Format::svg);
}

void writes(benchmark::State& state, const char* file, Look look, Format format) {
  const Scene scene = on_a4(file, look);
  while (state.KeepRunning()) write(scene, format);
}

// Strokes that do not meet, so that nearly all the work is ordering them.
void orders(benchmark::State& state, std::uint32_t count) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> place(-1900, 1900);
  MeshData data;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Vec3 start{place(random), place(random), 0};
    data.points.insert(data.points.end(), {start, start + Vec3(1, 1, 0)});
    data.lines.add({2 * i, 2 * i + 1});
  }
  Scene scene{.canvas = {4000, 4000}, .camera = {.orthographic = true}};
  scene.add(mesh(std::move(data)));
  while (state.KeepRunning()) plot(scene);
}

}  // namespace

void add_workshop_rows() {
  for (const auto& [name, file] : {std::pair<std::string, const char*>{"motor", kMotor}, {"bunny", kBunny}}) {
    add("paper/" + name, lays_out, file);
    add("sheet/" + name, draws_sheet, file);
    add("hatch/" + name + ".svg", writes, file, Look::hatched, Format::svg);
    add("hatch/" + name + ".png", writes, file, Look::hatched, Format::png);
    add("plot/" + name + "-outline.svg", writes, file, Look::outline, Format::plotter_svg);
    add("plot/" + name + "-hatched.svg", writes, file, Look::hatched, Format::plotter_svg);
    add("plot/" + name + "-hatched.hpgl", writes, file, Look::hatched, Format::hpgl);
    add("plot/" + name + "-hatched.dxf", writes, file, Look::hatched, Format::dxf);
  }
  for (const std::uint32_t count : {100'000, 1'000'000}) add("order/" + std::to_string(count), orders, count);
}

}  // namespace limn::bench
