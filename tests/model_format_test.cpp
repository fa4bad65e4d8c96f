// Models of every format: what comes out of them, and what is done to them.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <fstream>
#include <glm/geometric.hpp>
#include <limn/edit.hpp>
#include <set>
#include <sstream>

#include "geometry/geometry.hpp"
#include "support/models.hpp"
#include "support/pictures.hpp"
#include "system/child_process.hpp"

namespace limn::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::filesystem::path kModels = "/usr/share/assimp/models";
const std::filesystem::path kSteps = "/usr/share/opencascade/data/step";
const bool kHasStep = exists(kBinaryDir / "lib/limn/liblimn_step.so");

bool is_left_out(const std::string& name) { return !kHasStep && (name.ends_with(".step") || name.ends_with(".stp")); }

std::set<std::array<long, 3>> rounded(std::span<const Vec3> points) {
  std::set<std::array<long, 3>> all;
  for (const Vec3& p : points) all.insert({std::lround(1e4 * p.x), std::lround(1e4 * p.y), std::lround(1e4 * p.z)});
  return all;
}

// Negative if the mesh is inside out.
double volume_of(const Mesh& mesh) {
  const Geometry& all = mesh.geometry();
  double volume = 0;
  for (const auto [a, b, c] : all.triangles)
    volume += glm::dot(all.points[a], glm::cross(all.points[b], all.points[c]));
  return volume / 6;
}

double line_length(const Mesh& mesh) {
  double length = 0;
  for (const auto [a, b] : mesh.geometry().segments) length += glm::distance(mesh.points()[a], mesh.points()[b]);
  return length;
}

std::vector<std::string> names_of(const Mesh& mesh) {
  std::set<std::string> names;
  for (const MeshPart& part : mesh.parts()) names.insert(part.name);
  return {names.begin(), names.end()};
}

testing::AssertionResult spans(const Mesh& mesh, const Vec3& low, const Vec3& high) {
  const auto [from, to] = mesh.own_bounds();
  if (glm::distance(from, low) + glm::distance(to, high) < 1e-4) return testing::AssertionSuccess();
  return testing::AssertionFailure() << fmt::format("{} {} {} to {} {} {}", from.x, from.y, from.z, to.x, to.y, to.z);
}

constexpr double kBracketVolume = 8 * (30 * 5 + 10 * 15);

TEST(ModelFormat, AnLShapeIsNeitherMirroredNorTippedOverAndKnowsItsUnit) {
  // In limn's axes: the foot runs to the right, and the upright rises toward -y.
  std::vector<Vec3> wanted;
  for (const double z : {0, 8}) {
    for (const Vec2 p : {Vec2(0, 0), {30, 0}, {30, -5}, {10, -5}, {10, -20}, {0, -20}}) wanted.emplace_back(p, z);
  }
  const Folder folder;
  for (const auto& [name, bytes] : bracket_files()) {
    if (is_left_out(name)) continue;
    SCOPED_TRACE(name);
    std::istringstream stream(bytes);
    for (const Mesh& mesh : {load_mesh(folder.write(name, bytes)), load_mesh(stream)}) {
      EXPECT_EQ(rounded(mesh.points()), rounded(wanted));
      EXPECT_NEAR(volume_of(mesh), kBracketVolume, 1e-3);
      EXPECT_EQ(mesh.open_edge_count(), 0);
      EXPECT_EQ(mesh.unit().value_or(0), name.starts_with("inch")    ? 25.4
                                         : name.starts_with("metre") ? 1000
                                         : name.starts_with("mm")    ? 1
                                                                     : 0);
    }
  }
}

TEST(ModelFormat, AFileCutShortAnywhereIsAnErrorThatNamesIt) {
  auto files = bracket_files();
  files.erase("a.obj");  // It does not say how long it is.
  std::ostringstream binary_fbx;
  binary_fbx << std::ifstream(kModels / "FBX/box.fbx").rdbuf();
  files["binary.fbx"] = binary_fbx.str().substr(0, binary_fbx.str().size() - 200);  // Its footer holds nothing.
  for (const auto& [name, bytes] : files) {
    // The last digit of a text file cannot be missed.
    const std::size_t step = name.ends_with("fbx") ? bytes.size() / 23 : 1;
    for (std::size_t size = 1; size + 3 < bytes.size(); size += step) {
      std::istringstream start(bytes.substr(0, size));
      EXPECT_THAT(error_of([&, format = name.substr(name.find('.'))] { load_mesh(start, format); }),
                  testing::StartsWith("(input):"))
          << size << " bytes of " << name;
    }
  }
}

TEST(ModelFormat, WhatIsNoModelOrIsDamagedIsNamedAsSuch) {
  const auto files = bracket_files();
  const auto changed = [&](const std::string& name, const std::string& from, const std::string& to) {
    std::string bytes = files.at(name);
    return bytes.replace(bytes.find(from), from.size(), to);
  };
  const std::string nodes = R"("nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}])";
  std::string huge = gltf_with(nodes, "a.bin");
  huge.replace(huge.find(R"("count": 12)"), 11, R"("count": 900000000)");
  const Folder folder;
  folder.write("a.bin", gltf_buffer());
  folder.write("short.bin", gltf_buffer().substr(0, 300));
  folder.write("wild.bin", gltf_buffer().replace(380, 1, "\x7f"));
  for (const auto& [name, bytes, cause] : std::vector<std::array<std::string, 3>>{
           {"a.glb", "", "empty"},
           {"a.stl", "\n<!DOCTYPE html>\n<html><body>Sign in</body></html>", "a web page"},
           {"a.step", "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "git lfs pull"},
           {"a.obj", files.at("mm.step"), "looks like .step"},
           {"a.ply", changed("big.ply", "vertex 12", "vertex 4000000000"), "says 4000000000"},
           {"a.ply", changed("text.ply", "face 20", "face 19"), "holds more"},
           {"a.ply", changed("text.ply", "3 0 6 7", "3 0 6 12"), ":23: there is no point 12"},
           {"a.off", changed("a.off", "12 20", "12 2000000000"), "cut short"},
           {"a.3mf", zipped_3mf({{"a.model", R"(<model><resources><object id="1"><components><component objectid="1"/>
               </components></object></resources><build><item objectid="1"/></build></model>)"}}),
            "hold themselves"},
           {"a.gltf", gltf_with(nodes, "gone.bin"), "gone.bin: no such file"},
           {"a.gltf", gltf_with(nodes, "short.bin"), "cut short"},
           {"a.gltf", gltf_with(nodes, "wild.bin"), "out-of-range"},
           {"a.gltf", huge, "damaged"},
           {"a.gltf", gltf_with(nodes + R"(, "extensionsRequired": ["KHR_mesh_quantization"])", "a.bin"), "extension"},
           {"a.dae", changed("metre.dae", "<p>0 6 7", "<p>0 6 99"), "damaged"},
           {"c.step", changed("mm.step", "=PLANE(", "=PLAIN("), kHasStep ? "damaged" : "without STEP"},
           {"a.fbx", changed("metre.fbx", "a: 0,6,", "a: 0,66,"), "damaged"},
           {"b.step", changed("mm.step", "POLY_LOOP('',(#", "POLY_LOOP('',(#999"),
            kHasStep ? "damaged" : "without STEP"}}) {
    const auto path = folder.write(name, bytes);
    EXPECT_THAT(error_of([&] { load_mesh(path); }), AllOf(HasSubstr(name), HasSubstr(cause)));
  }
}

TEST(ModelFormat, AReaderThatCrashesLoopsOrPrintsDoesNoHarm) {
  std::string heard;
  const auto hear = [&](std::string_view message) { heard += message; };
  testing::internal::CaptureStdout();
  EXPECT_EQ(run_in_child([](Parent& parent) { std::puts("noise"), std::fflush(stdout), parent.send("a"); }, hear),
            Ending::done);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
  EXPECT_EQ(run_in_child([](Parent& parent) { parent.send("b"), std::abort(); }, hear), Ending::crashed);
  const auto loop = [](Parent& parent) {
    parent.allow(1, 1e9);
    while (std::clock() < 5 * CLOCKS_PER_SEC) continue;
  };
  EXPECT_EQ(run_in_child(loop, hear), Ending::out_of_time);
  EXPECT_EQ(heard, "ab");
}

TEST(ModelFormat, GltfHasHierarchyInstancesMirrorsAndLinearColours) {
  const Folder folder;
  folder.write("a b.bin", gltf_buffer());
  const auto path = folder.write("a.gltf", gltf_with(R"("scenes": [{"nodes": [0]}], "nodes": [
      {"name": "all", "children": [1, 4]}, {"name": "shelf", "translation": [0, 100, 0], "children": [2, 3]},
      {"name": "leg", "mesh": 0}, {"name": "leg", "mesh": 0, "translation": [-5, 0, 0], "scale": [-2, 1, 1]},
      {"name": "spare", "mesh": 0}])",
                                                     "a%20b.bin"));
  std::vector<std::filesystem::path> told;
  const Mesh mesh = load_mesh(path, {}, [&](const auto& file) { told.push_back(file); });
  EXPECT_THAT(told, ElementsAre(path, folder / "a b.bin"));
  EXPECT_THAT(names_of(mesh), ElementsAre("shelf/leg#1", "shelf/leg#2", "spare"));
  EXPECT_EQ(mesh.parts()[0].color, Color(188, 0, 0, 0.4F));
  EXPECT_NEAR(volume_of(mesh), 4 * kBracketVolume, 1e-3);
  EXPECT_TRUE(spans(edited(mesh, {.only = {"leg#2"}}), {-65, 100, -8}, {-5, 120, 0}));
}

TEST(ModelFormat, A3mfHasComponentsInOtherFilesAndColourGroups) {
  const Folder folder;
  const Mesh mesh = load_mesh(folder.write(
      "a.3mf",
      zipped_3mf({{"main.model", R"(<model><resources><object id="2" name="left"><components>
          <component p:path="/3D/parts.model" objectid="1" transform="0 1 0 -1 0 0 0 0 1 0 0 0"/></components></object>
          </resources><build><item objectid="2" transform="1 0 0 0 1 0 0 0 1 100 0 0"/></build></model>)"},
                  {"parts.model",
                   R"(<model><resources><m:colorgroup id="5"><m:color color="#000000"/><m:color color="#3366CCFF"/>
          </m:colorgroup><object id="1" name="bracket" pid="5" pindex="1">)" +
                       mesh_in_3mf() + "</object></resources></model>"}})));
  EXPECT_TRUE(spans(mesh, {92, 0, 0}, {100, 30, 20}));
  EXPECT_EQ(mesh.unit(), 1);
  EXPECT_THAT(names_of(mesh), ElementsAre("bracket"));
  EXPECT_EQ(mesh.parts()[0].color, Color("#36c"));
}

TEST(ModelFormat, PlyAndOffHaveColoursLinesAndClouds) {
  const Folder folder;
  const std::string header =
      "ply\nformat ascii 1.0\nelement vertex 3\nproperty double x\nproperty double y\nproperty double z\n"
      "property uchar red\nproperty uchar green\nproperty uchar blue\n";
  const Mesh painted = load_mesh(folder.write(
      "a.ply", header + "element face 1\nproperty list uchar int vertex_index\nelement edge 1\nproperty int "
                        "vertex1\nproperty int vertex2\nend_header\n"
                        "5000000.125 0 0 255 0 0\n5000001 0 0 0 255 0\n5000000.125 1 0 0 0 255\n3 0 1 2\n0 1\n"));
  EXPECT_TRUE(spans(painted, {5000000.125, 0, 0}, {5000001, 1, 0}));
  EXPECT_EQ(painted.parts()[0].color, Color(85, 85, 85));
  EXPECT_EQ(line_length(painted), 0.875);
  const Mesh cloud =
      load_mesh(folder.write("b.ply", header + "end_header\n0 0 0 9 9 9\nnan nan nan 0 0 0\n1 2 3 0 0 255\n"));
  EXPECT_EQ(cloud.geometry().marks.size(), 2);
  EXPECT_EQ(cloud.parts().back().color, Color("blue"));

  std::string off = "OFF12 1 0\n";
  for (int i = 0; i < 12; ++i) off += fmt::format("{} {} 0\n", i, i * i);
  const Mesh polygon = load_mesh(folder.write("a.off", off + "12 0 1 2 3 4 5 6 7 8 9 10 11 1.0 0.2 0.0\n"));
  EXPECT_EQ(polygon.triangle_count(), 10);
  EXPECT_EQ(polygon.parts()[0].color, Color("#f30"));
}

TEST(ModelFormat, AnObjTellsOfItsMaterialLibraryEvenIfThatIsMissing) {
  const Folder folder;
  std::vector<std::filesystem::path> told;
  load_mesh(folder.write("a.obj", "mtllib a.mtl\nv 1 2 3\n"), {}, [&](const auto& file) { told.push_back(file); });
  EXPECT_THAT(told, ElementsAre(folder / "a.obj", folder / "a.mtl"));
}

// The length of the edges that `edges: all` draws, apart from silhouettes.
double edge_length(const Mesh& mesh) {
  double length = 0;
  for (const Edge& edge : mesh.geometry().edges()) {
    if (!edge.diagonal) length += glm::distance(mesh.points()[edge.ends[0]], mesh.points()[edge.ends[1]]);
  }
  return length;
}

TEST(ModelFormat, StepHasAssembliesNamesAndColours) {
  if (!kHasStep) GTEST_SKIP();
  const Folder folder;
  const Mesh mesh = load_mesh(folder.write("a.step", step_assembly()));
  EXPECT_THAT(names_of(mesh), ElementsAre("bracket#1", "bracket#2"));
  EXPECT_TRUE(spans(edited(mesh, {.hide = {"bracket#1"}}), {92, 0, 0}, {100, 30, 20}));
  for (const MeshPart& part : mesh.parts()) EXPECT_EQ(part.color, Color("#c30"));
  const Outcome outcome = folder.run("limn info a.step");
  EXPECT_THAT(outcome.out, AllOf(testing::StartsWith("points"), HasSubstr("unit        mm\n"),
                                 testing::EndsWith("bracket#2 #cc3300\n")));
  EXPECT_EQ(outcome.err, "");
}

TEST(ModelFormat, StepHasItsTrueEdgesAndNoSeamsAlsoWhenCut) {
  if (!kHasStep) GTEST_SKIP();
  const Folder folder;
  const Mesh rod = load_mesh(folder.write("a.step", step_rod()));
  const double circle = 10 * std::numbers::pi;
  EXPECT_TRUE(spans(rod, {-5, -5, 0}, {5, 5, 20}));
  EXPECT_NEAR(edge_length(rod), 2 * circle, 0.05);
  EXPECT_NEAR(edge_length(edited(rod, {.sections = {{Axis::x}}})), circle + 60, 0.05);

  // From the side, at any crease angle, it is a rectangle of 40 by 80 pixels.
  Scene scene = flat_scene();
  scene.add(mesh(rod))
      .scale(4)
      .rotate({0, 70, 0})
      .at({100, 140, 0})
      .fill("none")
      .occlude()
      .stroke("black", 2)
      .crease_angle(1);
  EXPECT_NEAR(darkness(render(scene)), 2 * 240, 12);
}

TEST(ModelFormat, PackagedModelsDraw) {
  // The rest are damaged on purpose or by a change of line endings, or hold only lights and cameras.
  const std::set<std::string> unsound{"invalid.off", "pond.0.ply", "cameras.dae", "lights.dae", "transparentTest.fbx"};
  std::vector<std::filesystem::path> files{kSteps / "screw.step",
                                           kSteps / "linkrods.step",
                                           kModels / "glTF/CesiumMilkTruck/CesiumMilkTruck.gltf",
                                           kModels / "glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb",
                                           kModels / "glTF2/draco/2CylinderEngine.gltf",
                                           kModels / "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf",
                                           kModels / "glTF2/simple_skin/simple_skin.gltf"};
  for (const char* kind : {"PLY", "OFF", "3MF", "Collada", "FBX", "glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode"}) {
    for (const auto& entry : std::filesystem::directory_iterator(kModels / kind)) {
      const std::string extension = entry.path().extension();
      if (std::set<std::string>{".ply", ".off", ".3mf", ".dae", ".DAE", ".zae", ".fbx", ".FBX", ".gltf"}.contains(
              extension))
        files.push_back(entry);
    }
  }
  EXPECT_GT(files.size(), 75);
  for (const auto& file : files) {
    if (unsound.contains(file.filename()) || is_left_out(file)) continue;
    EXPECT_GT(darkness(render(studio_scene(load_mesh(file), {.size = {200, 200}}))), 0.5) << file;
  }
}

TEST(ModelFormat, PackagedModelsStandUpright) {
  // Each is longest along one axis, and has more of its points toward one end of y, as a head has.
  const auto top_heavy = [](const Mesh& mesh) {
    return 2 * std::ranges::count_if(mesh.points(), [&](const Vec3& p) { return p.y < mesh.bounds().center().y; }) >
           std::ssize(mesh.points());
  };
  for (const auto& file : {kModels / "Collada/human.zae", kSteps / "screw.step"}) {
    if (is_left_out(file)) continue;
    const Mesh mesh = load_mesh(file);
    EXPECT_GT(mesh.bounds().size().y, std::max(mesh.bounds().size().x, mesh.bounds().size().z)) << file;
    EXPECT_TRUE(top_heavy(mesh)) << file;
  }
  // These stand on the ground, which is at y = 0.
  for (const char* name : {"Collada/teapot_instancenodes.DAE", "PLY/Wuson.ply", "OFF/Wuson.off"}) {
    const Bounds bounds = load_mesh(kModels / name).bounds();
    EXPECT_NEAR(bounds.high.y, 0, 0.03 * bounds.size().y) << name;
  }
}

// Adds a box with z up, wound outward or inward.
void add_box(MeshData& data, const Vec3& low, const Vec3& high, bool inward = false) {
  const MeshData box = cube(0.5);
  for (std::size_t i = 0; i < box.faces.size(); ++i) {
    std::vector<std::uint32_t> face;
    for (const std::uint32_t corner : box.faces[i])
      face.insert(inward ? face.begin() : face.end(), data.points.size() + corner);
    data.faces.add(face);
  }
  for (const Vec3& p : box.points) data.points.push_back(low + (p + 0.5) * (high - low));
  data.up = Up::z;
}

// Three boxes in a row, which touch.
Mesh row_of_boxes() {
  MeshData data;
  for (const char* name : {"case/lid", "case/bolt#1", "bolt#2"}) {
    const double x = 10.0 * static_cast<double>(data.parts.size());
    data.parts.push_back({.name = name, .first_face = data.faces.size()});
    add_box(data, {x, 0, 0}, {x + 10, 10, 10});
  }
  return Mesh(data);
}

TEST(ModelEdit, PartsAreChosenByNameAssemblyOrPattern) {
  const Mesh row = row_of_boxes();
  EXPECT_THAT(names_of(edited(row, {.hide = {"bolt"}})), ElementsAre("case/lid"));
  EXPECT_THAT(names_of(edited(row, {.only = {"case"}, .hide = {"l?d"}})), ElementsAre("case/bolt#1"));
  EXPECT_TRUE(spans(edited(row, {.hide = {"*#2"}}), {0, 0, 0}, {20, 10, 10}));
  EXPECT_TRUE(spans(edited(row, {.only = {"lid"}, .sections = {{Axis::x}}}), {0, 0, 0}, {5, 10, 10}));
  const Mesh painted = edited(row, {.colors = {{"*", "red"}, {"lid", "blue"}}});
  EXPECT_EQ(painted.parts()[0].color, Color("blue"));
  EXPECT_EQ(painted.parts()[2].color, Color("red"));
  EXPECT_THAT(error_of([&] { edited(row, {.hide = {"blot"}}); }), HasSubstr("did you mean 'bolt'?"));
}

TEST(ModelEdit, ExplodedPartsComeApartWholeAndHollowsStayInside) {
  const Mesh apart = edited(row_of_boxes(), {.explode = 1.5});
  EXPECT_TRUE(spans(apart, {-15, 0, 0}, {45, 10, 10}));
  EXPECT_EQ(apart.open_edge_count(), 0);
  MeshData unnamed;
  add_box(unnamed, {0, 0, 0}, {10, 10, 10});
  add_box(unnamed, {1, 1, 1}, {2, 2, 2}, true);
  add_box(unnamed, {20, 0, 0}, {30, 10, 10});
  EXPECT_TRUE(spans(edited(Mesh(unnamed), {.explode = 1}), {-10, 0, 0}, {40, 10, 10}));
}

TEST(ModelEdit, ASectionLeavesAClosedSolidWhereverItFalls) {
  const Mesh whole(bracket());
  for (const auto& [text, volume] : {std::pair{"z", 1600.0},
                                     {"z=5", 1200},
                                     {"z=5,flip", 1200},
                                     {"z=100%", 2400},
                                     {"x=10", 1600},
                                     {"x=50%, flip", 600},
                                     {"y=2", 1800},
                                     {"y=2,flip", 600}}) {
    const Mesh left = edited(whole, {.sections = {section_from(text)}});
    EXPECT_NEAR(volume_of(left), volume, 1e-6) << text;
    EXPECT_EQ(left.open_edge_count(), 0) << text;
  }
  const Mesh corner = edited(whole, {.sections = {{Axis::z, 12}, {Axis::x, 20}}});
  EXPECT_TRUE(spans(corner, {0, 0, 0}, {20, 8, 12}));
  EXPECT_NEAR(volume_of(corner), 8 * (20 * 5 + 10 * 7), 1e-6);
  EXPECT_THAT(error_of([&] { edited(whole, {.sections = {{Axis::z, 21}}}); }), HasSubstr("z runs from 0 to 20"));
  for (const char* wrong : {"", "w", "z=", "z%", "z=1mm", "z=101%", "z=nan", "z,flop"})
    EXPECT_THROW(section_from(wrong), Error) << wrong;
}

TEST(ModelEdit, HatchingFillsTheCapButNotItsHolesHoweverTheFacesAreWound) {
  MeshData hollow;
  add_box(hollow, {0, 0, 0}, {30, 30, 30});
  add_box(hollow, {5, 5, 5}, {25, 25, 25}, true);
  MeshData tangled = hollow;
  for (std::size_t face = 0; face < 12; face += 2)
    std::swap(tangled.faces.indices[4 * face], tangled.faces.indices[4 * face + 2]);
  for (const MeshData& data : {hollow, tangled}) {
    const Mesh left = edited(Mesh(data), {.sections = {{Axis::z}}, .section_hatch = 0.1});
    // Lines that are d apart cover an area of d times their length. The rest is the cap's border.
    EXPECT_NEAR(0.1 * (line_length(left) - 120 - 80), 30 * 30 - 20 * 20, 1);
    EXPECT_EQ(left.open_edge_count(), 0);
  }
}

TEST(ModelEdit, NeighboursAreHatchedDifferently) {
  const Mesh left = edited(row_of_boxes(), {.sections = {{Axis::z}}});
  std::array<std::set<long>, 3> slopes;
  for (const auto [from, to] : left.geometry().segments) {
    const Vec3 along = left.points()[to] - left.points()[from];
    if (std::min(std::abs(along.x), std::abs(along.z)) < 1e-6) continue;
    slopes.at(static_cast<int>((left.points()[from].x + along.x / 2) / 10))
        .insert(std::lround(100 * along.z / along.x));
  }
  EXPECT_THAT(slopes, ElementsAre(ElementsAre(100), ElementsAre(-100), ElementsAre(100)));
}

TEST(ModelEdit, ASmallHoleIsBridgedButAnOpenBoxGetsNoCap) {
  const auto capped = [](double width) {
    // Three walls and a fourth with a gap in it.
    MeshData data{.up = Up::z};
    for (const Vec2 p : {Vec2(width, 0), {10, 0}, {10, 10}, {0, 10}, {0, 0}})
      data.points.insert(data.points.end(), {{p, 0}, {p, 5}});
    for (std::uint32_t i = 0; i < 8; i += 2) data.faces.add({i, i + 2, i + 3, i + 1});
    return edited(Mesh(data), {.sections = {{Axis::z}}}).segment_count() > 0;
  };
  EXPECT_TRUE(capped(1));
  EXPECT_FALSE(capped(9));
}

TEST(ModelEdit, ContoursAreAtMultiplesOfTheirSpacing) {
  const Mesh whole(bracket());
  // Round the foot at 4, and round the upright at 8, 12, 16 and 20.
  EXPECT_NEAR(line_length(edited(whole, {.contours = contours_from("4")})), 76 + 4 * 36, 1e-9);
  EXPECT_NEAR(line_length(edited(whole, {.contours = contours_from("y=3")})), 2 * 100, 1e-9);
  EXPECT_THAT(error_of([&] { edited(whole, {.contours = Contours{1e-9}}); }), HasSubstr("too many"));
  EXPECT_THAT(error_of([&] { edited(whole, {.contours = Contours{50}}); }), HasSubstr("measures 20 along z"));
}

TEST(ModelEdit, TheCommandASceneAndTheLibraryAgree) {
  const Folder folder;
  const auto path = kModels / "Collada/teapots.DAE";
  const Mesh wanted = edited(load_mesh(path), {.hide = {"Teapot03"},
                                               .colors = {{"*1", "tomato"}},
                                               .contours = Contours{8},
                                               .sections = {{Axis::x, 60, true, true}},
                                               .explode = 0.5});
  const std::string options = " --hide Teapot03 --color '*1=tomato' --contours 8 --section x=60%,flip --explode 0.5";
  ASSERT_EQ(folder.run("limn render - -o a.png --size 300x200" + options + " < " + path.string()).err, "");
  EXPECT_EQ(count_differing(folder.picture("a.png"), render(studio_scene(wanted, {.size = {300, 200}}))), 0);

  Scene scene{.canvas = {300, 200}, .camera = {.yaw = -40, .fit = true}};
  scene.add(mesh(wanted));
  const Scene read = load_scene(folder.write(
      "a.yaml", "canvas: {width: 300, height: 200}\ncamera: {yaw: -40, fit: true}\nobjects:\n- {type: model, file: " +
                    path.string() +
                    ", hide: Teapot03, colors: {'*1': tomato}, contours: 8, section: {axis: x, percent: 60, flip: "
                    "true}, explode: 0.5}"));
  EXPECT_EQ(count_differing(render(read), render(scene)), 0);

  EXPECT_EQ(folder.run("limn info a.yaml --explode 1").status, 2);
  EXPECT_EQ(folder.run("limn info " + kMotor + " --section up").status, 2);
  EXPECT_THAT(folder.run("limn info " + kMotor + " --section z=0%").err, HasSubstr("nothing is left"));
  EXPECT_THAT(folder.run("printf '1 0 0\\n4 5 6\\n' | limn info -").err, HasSubstr("does not tell its format"));
  EXPECT_THAT(folder.run("printf '1 0 0\\n4 5 6\\n' | limn info - --input-format off").out,
              HasSubstr("file's y    5 to 5"));
}

TEST(ModelFormat, AnStlJobLoadsNoHeavyLibraryAndAnInstalledCommandFindsItsPlugIn) {
  const Folder folder;
  EXPECT_THAT(
      folder.run("LD_DEBUG=files limn info " + kMotor).err,
      AllOf(HasSubstr("libc.so"), testing::Not(testing::ContainsRegex("libassimp|libTK|limn_step|libminizip"))));
  if (!kHasStep) return;
  folder.write("a.step", step_rod());
  const Outcome moved = folder.run(fmt::format(
      "mkdir bin && cp {0}/limn bin && cp -r {0}/lib . && LD_DEBUG=files bin/limn info a.step", kBinaryDir.string()));
  EXPECT_EQ(moved.status, 0);
  EXPECT_NE(moved.err.find("bin/../lib/limn/liblimn_step.so"), std::string::npos);
}

}  // namespace
}  // namespace limn::test
