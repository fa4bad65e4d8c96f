#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/pictures.hpp"

namespace limn::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Image picture_of(const std::string& name, const std::string& text) {
  return render(load_scene(Folder().write(name, text)), {0.5});
}

TEST(SceneFile, SaysWhatCppSays) {
  const Image read = picture_of("all.yaml", R"(
canvas: {width: 240, height: 180, background: ivory}
camera: {focal_length: 310, vanishing_point: [110, 95], target: [1, 2, 3], yaw: 20, pitch: 10, zoom: 0.9}
objects:
  - {type: disc, name: moon, diameter: 20, fill: red, orbit: {axis: z, radius: 60, speed: 9, phase: 5}, repeat: 3, fade: 0.8}
  - type: group
    position: [5, 6, 7]
    rotate: [10, 20, 30]
    scale: [1, 1.2, 1]
    spin: [0, 0, 12]
    opacity: 0.9
    objects:
      - {type: polygon, points: &p [[0, 0, 0], [70, 0, 0], [0, 70, 0]], holes: [[[9, 9, 0], [30, 9, 0], [9, 30, 0]]], shading: flat}
      - {type: path, points: *p, closed: true, scale: -1, stroke: {color: blue, width: 3}, dots: {color: green, diameter: 8}}
  - {type: mesh, points: *p, faces: [[0, 1, 2]], lines: [[0, 1]], fill: none, occlude: true, stroke: teal,
     edges: [boundary, crease], crease_angle: 10, bounce: {axis: x, from: -90, to: -50, speed: 8}, position: [-80, 0, -9]}
)");
  const std::vector<Vec3> points{{0, 0, 0}, {70, 0, 0}, {0, 70, 0}};
  Scene scene{.canvas = {240, 180, "ivory"}, .camera = {310, false, Vec2(110, 95), {1, 2, 3}, 20, 10, 0.9}};
  scene.add(disc(20)).name("moon").fill("red").orbit({Axis::z, 60, 9, 5}).repeat(3).fade(0.8);
  scene
      .add(group({polygon(points, {{{9, 9, 0}, {30, 9, 0}, {9, 30, 0}}}).shading(Shading::flat),
                  closed_path(points).scale(-1).stroke("blue", 3).dots("green", 8)}))
      .at({5, 6, 7})
      .rotate({10, 20, 30})
      .scale({1, 1.2, 1})
      .spin({0, 0, 12})
      .opacity(0.9);
  scene.add(mesh({.points = points, .faces = {{0, 1, 2}}, .lines = {{0, 1}}}))
      .fill("none")
      .occlude()
      .stroke("teal")
      .edges(Edges::boundary | Edges::crease)
      .crease_angle(10)
      .bounce({Axis::x, -90, -50, 8})
      .at({-80, 0, -9});
  EXPECT_EQ(count_differing(read, render(scene, {0.5})), 0);
  EXPECT_GT(darkness(read), 1000);
}

TEST(SceneFile, ReadsAsPeopleSaveIt) {
  const std::string clean =
      "canvas: {width: 90, height: 60}\nobjects:\n  - {type: disc, diameter: 40, fill: \"#336699\"}\n";
  std::string utf16 = "\xff\xfe";
  for (const char c : clean) utf16 += {c, '\0'};
  const Image wanted = picture_of("clean.yaml", clean);
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"powershell.yaml", utf16},
           {"WINDOWS.YML",
            "\xef\xbb\xbf---\r\ncanvas:\r\n  width: 90.0\r\n  height: +60\r\nobjects:\r\n- type: Disc\r\n  diameter: "
            "4e1\r\n  fill: '#369'"},
           {"merged.yaml",
            "canvas: {width: 90, height: 60}\nobjects:\n- &a {type: disc, diameter: 9, fill: '#369'}\n- {<<: *a, "
            "diameter: 40}"},
           {"python.json",
            "\xef\xbb\xbf{\n\t\"canvas\": {\"width\": 90, \"height\": 60}, // small\n"
            R"("objects": [{"type": "disc", "name": "\ud83c\udf19", "diameter": 40.0, "fill": "#336699"}]})"}}) {
    EXPECT_EQ(count_differing(picture_of(name, text), wanted), 0) << name;
  }
}

TEST(SceneFile, FindsModelsBesideItself) {
  const Folder folder;
  folder.write("art/parts/one.obj", "v 0 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3\n");
  const Scene scene =
      load_scene(folder.write("art/scene.yaml", "objects: [{type: model, file: parts\\one.obj, up: z}]"));
  EXPECT_EQ(std::get<Mesh>(scene.objects[0].shape()).points()[2], Vec3(0, -3, 2));
}

TEST(SceneFile, SaysWhatCppSaysOfShapesAndPaints) {
  const Image read = picture_of("all.yaml", R"(
canvas: {width: 240, height: 180}
camera: {yaw: 20, pitch: 10}
light: {direction: [1, -1, -1], ambient: 0.4, follows_camera: false}
fog: {from: -50, to: 300, color: gray}
behind: [{type: rectangle, size: [90, 60], radius: 5, fill: {linear: [[0.2, red], [0.9, blue]], from: [0, 0], to: [1, 1]}}]
in_front: [{type: text, text: Hi, size: 30, font: serif, align: left, position: [9, 150, 0]}]
objects:
  - {type: torus, diameter: 70, thickness: 20, shading: toon, bands: 4}
  - {type: star, tips: 6, diameter: 50, inner_diameter: 30, extrude: 9, position: [70, 0, 0]}
  - {type: path, points: [[0, 0, 0], {bezier: [[9, -70, 0], [50, -70, 9]]}, {arc: [[80, -70, 9], [80, -40, 9]]}], arrow: both,
     stroke: {width: 4, solid: true}}
  - {type: surface, z: 9 * sin(x / 9), x: [-100, -16 * pi], y: [0, 40], steps: 12, lines: 3, colors: [red, gold]}
)");
  Scene scene{.canvas = {240, 180},
              .camera = {.yaw = 20, .pitch = 10},
              .light = {{1, -1, -1}, 0.4, false},
              .fog = Fog{-50, 300, "gray"}};
  scene.behind = {rectangle({90, 60}, 5).fill(Gradient{{{0.2, "red"}, {0.9, "blue"}}, false, {0, 0}, {1, 1}})};
  scene.in_front = {text("Hi", 30, Font("serif"), Align::left).at({9, 150, 0})};
  scene.add(torus(70, 20)).shading(Shading::toon).bands(4);
  scene.add(star(6, 50, 30)).extrude(9).at({70, 0, 0});
  scene
      .add(curved_path(
          Curve().move_to({0, 0, 0}).bezier_to({9, -70, 0}, {50, -70, 9}).arc_to({80, -70, 9}, {80, -40, 9})))
      .arrow(Arrow::both)
      .stroke({.width = 4, .solid = true});
  scene.add(surface([](double x, double y) { return Vec3(x, y, 9 * std::sin(x / 9)); }, {-100, -16 * M_PI}, {0, 40},
                    {12, {"red", "gold"}, 3}));
  EXPECT_EQ(count_differing(read, render(scene, {0.5})), 0);
}

TEST(SceneFile, SymbolsTakeChangesAndIncludesBringTheirOwnFiles) {
  const Folder folder;
  folder.write("kit/one.obj", "v 0 0 0\nv 50 0 0\nv 0 50 0\nf 1 2 3\n");
  folder.write("kit/kit.yaml",
               "symbols: {wedge: {type: model, file: one.obj, fill: red}}\nobjects: [{type: disc, diameter: 9}]");
  const Scene scene = load_scene(folder.write("a.yaml", R"(
symbols:
  dot: {type: disc, diameter: 20, fill: blue}
  big: {type: use, symbol: dot, diameter: 60}
objects:
  - {type: include, file: kit/kit.yaml, position: [0, 90, 0]}
  - {type: use, symbol: wedge, position: [90, 0, 0]}
  - {type: use, symbol: dot, position: [-90, 0, 0]}
  - {type: use, symbol: big, fill: lime}
)"));
  folder.write("two.obj", folder.read("kit/one.obj"));
  EXPECT_NO_THROW(load_scene(folder.write(
      "b.yaml", "objects: [{type: include, file: kit/kit.yaml}, {type: use, symbol: wedge, file: two.obj}]")));
  const Scene wanted{.objects = {include(folder / "kit/kit.yaml").at({0, 90, 0}),
                                 model(folder / "kit/one.obj").fill("red").at({90, 0, 0}),
                                 disc(20).fill("blue").at({-90, 0, 0}), disc(60).fill("lime")}};
  EXPECT_EQ(count_differing(render(scene), render(wanted)), 0);
}

TEST(SceneFile, SharesOnlyShapesThatMeanTheSame) {
  const Folder folder;
  folder.write("one.obj", "v 0 0 0\nv 50 0 0\nv 0 50 0\nf 1 2 3\n");
  folder.write("kit/one.obj", "v 0 0 0\nv -50 0 0\nv 0 -50 0\nf 1 2 3\n");
  folder.write("kit/kit.yaml", "objects: [{type: model, file: one.obj}]");
  const Scene scene = load_scene(folder.write("a.yaml", R"(
objects:
  - {type: rectangle, size: 20, position: [-90, -90, 0]}
  - {type: rectangle, size: 20, position: [-60, -90, 0], fill: red}
  - {type: rectangle, size: 20, position: [-30, -90, 0]}
  - {type: ellipse, size: 20, position: [0, -90, 0]}
  - {type: rectangle, size: 20, radius: 8, position: [30, -90, 0]}
  - {type: rectangle, size: [20, 8], position: [60, -90, 0]}
  - {type: disc, diameter: 9 + 20 * t, position: [-90, 90, 0]}
  - {type: disc, diameter: 9 + 20 * t, position: [-60, 90, 0]}
  - {type: disc, diameter: 9 + 20 * t, position: [-30, 90, 0]}
  - {type: model, file: one.obj}
  - {type: model, file: one.obj}
  - {type: include, file: kit/kit.yaml}
)"));
  const Scene wanted{.objects = {rectangle({20, 20}).at({-90, -90, 0}),
                                 rectangle({20, 20}).at({-60, -90, 0}).fill("red"),
                                 rectangle({20, 20}).at({-30, -90, 0}), ellipse({20, 20}).at({0, -90, 0}),
                                 rectangle({20, 20}, 8).at({30, -90, 0}), rectangle({20, 8}).at({60, -90, 0}),
                                 disc(19).at({-90, 90, 0}), disc(19).at({-60, 90, 0}), disc(19).at({-30, 90, 0}),
                                 model(folder / "one.obj"), model(folder / "kit/one.obj")}};
  EXPECT_EQ(count_differing(render(scene, {0.5}), render(wanted)), 0);
  const auto form_of = [&](int i) { return std::get<std::shared_ptr<const Form>>(scene.objects[i].shape()); };
  EXPECT_EQ(form_of(1), form_of(2));
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

std::string alias_bomb() {
  std::string text = "objects:\n- &a0 {type: disc, diameter: 1}\n";
  for (int i = 0; i < 12; ++i)
    text += fmt::format("- &a{} {{type: group, objects: [{}]}}\n", i + 1, repeated(fmt::format("*a{},", i), 10));
  return text;
}

TEST(SceneFile, NamesTheLineCauseAndFixOfAMistake) {
  const std::string disc = "objects:\n- type: disc\n  diameter: 9\n";
  const std::vector<std::array<std::string, 3>> cases{
      {"objects:\n- type: disc\n  diamter: 9\n", ":3:", "did you mean 'diameter'?"},
      {disc + "  color: red\n", ":4:", "use 'fill'"},
      {"objects:\n- typ: disc\n", ":2:", "did you mean 'type'?"},
      {"objects:\n- type: disk\n", ":2:", "did you mean 'disc'?"},
      {"objects:\n- type: disc\n", ":2:", "needs the key 'diameter'"},
      {"objects:\n- {type:disc}\n", ":2:", "space after the colon"},
      {disc + "  diameter: 8\n", ":4:", "duplicate key 'diameter', first given on line 3"},
      {disc + "  fill: #ff0000\n", ":4:", "quotes"},
      {disc + "  stroke: {color: #ff0000}\n", ":4:", "quotes"},
      {disc + "  stroke: {color: rgb(1, 0, 0)}\n", ":4:", "quotes"},
      {disc + "  position: [1, .nan, 0]\n", ":4:", "finite"},
      {disc + "  position: [1, 2]\n", ":4:", "[x, y, z]"},
      {disc + "  opacity: 50\n", ":4:", "from 0 to 1"},
      {disc + "\tfill: red\n", ":4:", "spaces"},
      {disc + "  repeat: 2000000000\n", ":4:", "repeat"},
      {disc + "---\nobjects: []\n", ":5:", "second document"},
      {"objects:\n- type: mesh\n  points: [[0, 0, 0]]\n  lines:\n  - [0, 1]\n", ":5:", "there is no point 1"},
      {"objects:\n- type: model\n  file: gone.stl\n", ":3:", "gone.stl: no such file"},
      {"objects:\n- type: curve\n  t: [0, 1]\n  x: sin(q)\n", ":4:", "not a formula"},
      {"objects:\n- type: path\n  d: M0 0 L5\n", ":3:", "needs a number"},
      {"objects:\n- type: sphere\n  diameter: 1\n  extrude: 2\n", ":4:", "needs a flat shape"},
      {"objects:\n- {type: box, size: 1, fill: {linear: [red, blue]}}", ":2:", "gradient needs a flat shape"},
      {"symbols: {ball: {type: disc, diameter: 1}}\nobjects:\n- {type: use, symbol: bal}",
       ":3:", "did you mean 'ball'?"},
      {"symbols: {a: {type: group, objects: [{type: use, symbol: a}]}}\nobjects:\n- {type: use, symbol: a}",
       ":1:", "uses itself"},
      {"objects:\n- {type: include, file: ./bad.yaml}", ":2:", "includes itself"},
      {"fog: {from: 5, to: 1}", ":1:", "greater"},
      {"objects: &a [*a]\n", ":1:", "nothing complete"},
      {"canvas:\n  height: 10\n  width: 900000\n", ":3:", "width must be from 1 to 16384"},
      {"objects:\n- {type: group, repeat: 2000, objects: [{type: disc, diameter: 1, repeat: 2000}]}",
       ":2:", "1000000 objects"},
      {"objects: " + repeated("[{type: group, objects: ", 5000), ":1:", "nested"},
      {alias_bomb(), ":9:", "alias"},
      {"# nothing yet\n", ":1:", "no scene"},
  };
  const Folder folder;
  for (const auto& [text, line, cause] : cases) {
    const auto file = folder.write("bad.yaml", text);
    EXPECT_THAT(error_of([&] { load_scene(file); }), AllOf(HasSubstr("bad.yaml" + line), HasSubstr(cause)));
  }
}

TEST(SceneFile, NamesTheLineInJson) {
  for (const char* text : {"{\n\"canvas\": {\n\"width\": 0\n}}", "{\n\"canvas\": {\n\"width\": NaN}}",
                           "{\n\"objects\": [],\n\"objects\": []}"}) {
    EXPECT_THAT(error_of([&] { load_scene(Folder().write("bad.json", text)); }), HasSubstr("bad.json:3:"));
  }
}

}  // namespace
}  // namespace limn::test
