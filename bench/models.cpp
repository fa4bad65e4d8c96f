#include "rows.hpp"
#include "scenes.hpp"

namespace limn::bench {
namespace {

const std::filesystem::path kModels = "/usr/share/assimp/models";
const std::filesystem::path kEngine = kModels / "glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb";

void loads(benchmark::State& state, const std::filesystem::path& file) {
  try {
    while (state.KeepRunning()) load_mesh(file);
  } catch (const Error& error) {
    state.SkipWithError(error.what());
  }
}

void edits(benchmark::State& state, const std::filesystem::path& file, const Edits& changes) {
  const Mesh mesh = load_mesh(file);
  while (state.KeepRunning()) edited(mesh, changes);
}

}  // namespace

void add_model_rows() {
  for (const std::filesystem::path& file : std::vector<std::filesystem::path>{
           kMotor, kBunny, kModels / "PLY/Wuson.ply", kModels / "OFF/Wuson.off", kModels / "3MF/box.3mf", kEngine,
           kModels / "Collada/duck.dae", kModels / "FBX/spider.fbx", "/usr/share/opencascade/data/step/screw.step",
           "/usr/share/opencascade/data/step/linkrods.step"}) {
    add("load/" + file.filename().string(), loads, file);
  }
  add("parts/engine", edits, kEngine, Edits{.hide = {"body_1*"}, .colors = {{"rod*", "tomato"}}});
  add("explode/engine", edits, kEngine, Edits{.explode = 1});
  add("section/motor", edits, kMotor, Edits{.sections = {{Axis::y}}});
  add("section/bunny", edits, kBunny, Edits{.sections = {{Axis::z}}});
  add("contours/bunny", edits, kBunny, Edits{.contours = Contours{0.02}});
}

}  // namespace limn::bench
