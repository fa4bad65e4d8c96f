#include <fmt/core.h>
#include <gmock/gmock.h>

#include <glm/geometric.hpp>
#include <thread>

#include "support/folder.hpp"
#include "support/pictures.hpp"
#include "window/steering.hpp"

namespace limn::test {
namespace {

using testing::HasSubstr;

Scene scene_of(const std::string& yaml) {
  return load_scene(Folder().write("a.yaml", "canvas: {width: 200, height: 200}\n" + yaml));
}

// Whether the first scene at that time is the second, which stands still.
testing::AssertionResult comes_to(const std::string& moving, double time, const std::string& still) {
  const Image wanted = render(scene_of(still));
  const int differing = count_differing(render(scene_of(moving), {time}), wanted, 1);
  if (darkness(wanted) > 20 && differing == 0) return testing::AssertionSuccess();
  return testing::AssertionFailure() << differing << " pixels differ in " << moving;
}

std::string one(const std::string& keys) { return "objects: [{" + keys + "}]"; }

TEST(Keyframes, MoveAnyNumberPointOrColour) {
  for (const auto& [moving, still] : std::initializer_list<std::pair<const char*, const char*>>{
           {"type: disc, diameter: {0: 20, 2: 100}", "type: disc, diameter: 40"},
           {"type: disc, diameter: 50, position: {0: [0, 0, 0], 2: [80, -40, 0]}",
            "type: disc, diameter: 50, position: [20, -10, 0]"},
           {"type: disc, diameter: 50, position: [{0: 0, 1: 60}, 5, 0]",
            "type: disc, diameter: 50, position: [30, 5, 0]"},
           {"type: disc, diameter: 50, fill: {0: black, 2: '#c80028'}", "type: disc, diameter: 50, fill: '#32000a'"},
           {"type: disc, diameter: 50, fill: {0: navy, 1: none}", "type: disc, diameter: 50, fill: navy, opacity: 0.5"},
           {"type: box, size: 50, stroke: {width: {0: 1, 1: 9}}, scale: {0: 1, 1: [3, 1, 1]}",
            "type: box, size: 50, stroke: {width: 5}, scale: [2, 1, 1]"},
           {"type: box, size: {0: [20, 20, 20], 1: [100, 60, 20]}, stroke: {0: black, 1: black}",
            "type: box, size: [60, 40, 20], stroke: black"},
           {"type: star, diameter: 90, rotate: [0, 50, 0], extrude: {0: 10, 1: 70}",
            "type: star, diameter: 90, rotate: [0, 50, 0], extrude: 40"},
           {"type: regular_polygon, diameter: 90, sides: {0: 3, 1: 7.4}",
            "type: regular_polygon, diameter: 90, sides: 5"},
           {"type: path, points: [[0, 0, 0], {0: [80, 0, 0], 1: [0, 80, 0]}]",
            "type: path, points: [[0, 0, 0], [40, 40, 0]]"},
           {"type: ellipse, size: 90, fill: {linear: [red, {0: black, 1: '#0000c8'}]}",
            "type: ellipse, size: 90, fill: {linear: [red, '#000064']}"},
           {"type: group, opacity: {0: 1, 1: 0}, objects: [{type: disc, diameter: 100 * t}]",
            "type: disc, diameter: 50, opacity: 0.5"},
       }) {
    EXPECT_TRUE(comes_to(one(moving), 0.5, one(still)));
  }
}

TEST(Keyframes, MoveTheCameraTheLightAndTheFog) {
  const std::string box = one("type: box, size: 80");
  EXPECT_TRUE(
      comes_to("camera: {yaw: {0: 0, 2: 80}, target: [10 * t, 0, 0], spin: 5}\nlight: {ambient: t / 2}\nfog: {to: 50 + "
               "50 * t}\n" +
                   box,
               1, "camera: {yaw: 45, target: [10, 0, 0]}\nlight: {ambient: 0.5}\nfog: {to: 100}\n" + box));
  const Scene dusk =
      load_scene(Folder().write("a.json", R"({"canvas": {"background": {"0": "white", "2": "black"}}})"));
  EXPECT_TRUE(shows(render(dusk, {1}), 0, 0, "gray"));
  EXPECT_EQ(vectorize(dusk, {2}).background, Color("black"));
}

TEST(Keyframes, EaseLoopAndWait) {
  for (const auto& [keys, time, diameter] : std::initializer_list<std::tuple<const char*, double, int>>{
           {"1: 20, 2: 100", 0, 20},
           {"2: 100, 1: 20", 9, 100},
           {"0: 20, 1: 100, ease: in", 0.5, 40},
           {"0: 20, 1: {to: 100, ease: out}, ease: in", 0.5, 80},
           {"0: 20, 1: 84, ease: in_out", 0.25, 30},
           {"0: 20, 1: 100, ease: step", 0.99, 20},
           {"0: 20, 1: 100, loop: true", 3.25, 40},
           {"0: 20, 1: 100, loop: mirror", 3.25, 80},
           {"0: 20, 1: 100, delay: 2", 2.25, 40},
       }) {
    EXPECT_TRUE(comes_to(one(fmt::format("type: disc, diameter: {{{}}}", keys)), time,
                         one(fmt::format("type: disc, diameter: {}", diameter))));
  }
}

TEST(Keyframes, EveryEaseRunsFromEndToEndWithoutAJump) {
  for (const Ease ease : {Ease::linear, Ease::in, Ease::out, Ease::in_out, Ease::overshoot, Ease::bounce}) {
    EXPECT_NEAR(eased(ease, 0), 0, 1e-12);
    EXPECT_NEAR(eased(ease, 1), 1, 1e-12);
    for (int i = 0; i < 1000; ++i) ASSERT_NEAR(eased(ease, i / 1000.0), eased(ease, (i + 1) / 1000.0), 0.006);
  }
}

TEST(Keyframes, SetTheDefaultDuration) {
  EXPECT_EQ(frame_count(scene_of(one("type: disc, diameter: {0: 1, 2.5: 9}"))), 75);
  EXPECT_EQ(frame_count(scene_of(one("type: disc, repeat: 5, diameter: {0: 1, 1: 9, delay: i / 2}"))), 90);
  EXPECT_EQ(frame_count(scene_of(one("type: disc, diameter: {0: 1, 1: 9, loop: mirror}"))), 60);
  EXPECT_EQ(frame_count(scene_of(one("type: disc, diameter: t"))), 120);
  EXPECT_EQ(frame_count(scene_of(one("type: disc, repeat: 3, diameter: i"))), 1);
}

TEST(Formulas, KnowTheTimeAndTheCopy) {
  EXPECT_TRUE(comes_to(R"x(
objects:
  - type: group
    repeat: 2
    position: [0, 60 * i, 0]
    objects:
      - {type: disc, repeat: 2, diameter: 10 * n + 20 * j, position: [50 * i - 10 * t, 0, 0], fill: "hsl(120 * mod(i + j, 2), 100%, 50%)"}
)x",
                       2, R"(
objects:
  - {type: disc, diameter: 20, position: [-20, 0, 0], fill: red}
  - {type: disc, diameter: 20, position: [30, 0, 0], fill: lime}
  - {type: disc, diameter: 40, position: [-20, 60, 0], fill: lime}
  - {type: disc, diameter: 40, position: [30, 60, 0], fill: red}
)"));
  EXPECT_TRUE(comes_to(one("type: curve, t: [-80, 80], x: t, z: 20 * sin(t / 9 + time)"), 2,
                       one("type: curve, t: [-80, 80], x: t, z: 20 * sin(t / 9 + 2)")));
}

TEST(Formulas, InASymbolOrAnIncludedFileOutliveTheFiles) {
  Scene scene;
  {
    const Folder folder;
    folder.write("b.yaml", "controls: {big: 30}\nsymbols: {dot: {type: disc, diameter: big * t}}\n");
    scene = load_scene(folder.write("a.yaml",
                                    "canvas: {width: 200, height: 200}\nobjects:\n- {type: include, file: b.yaml}\n"
                                    "- {type: use, symbol: dot, fill: black, position: [-50, 0, 0]}\n"
                                    "- {type: use, symbol: dot, fill: black, position: [50, 0, 0]}\n"));
  }
  scene.controls.at("big").value = 20;
  EXPECT_NEAR(darkness(render(scene, {2})), 2 * 1256.6, 5);
}

TEST(Formulas, GiveTheSameFramesOnManyThreads) {
  const Scene scene =
      scene_of(one("type: disc, repeat: 200, diameter: 9 * random(i), position: [90 * sin(i + t), i - 100, 0]"));
  std::vector<Image> images(4);
  {
    std::array<std::jthread, 4> threads;
    for (int k = 0; k < 4; ++k) threads[k] = std::jthread([&, k] { images[k] = render(scene, {1.0 * k}); });
  }
  for (int k = 0; k < 4; ++k) EXPECT_EQ(images[k].pixels, render(scene, {1.0 * k}).pixels);
}

TEST(Animation, MistakesAreNamed) {
  for (const auto& mistake : std::initializer_list<std::pair<std::string, const char*>>{
           {one("type: disc, diameter: 1 - t"), "a.yaml:2: diameter must be 0 or more, not -1 (at t = 2)"},
           {one("type: disc, diameter: 9, repeat: 2, opacity: t * i"), "(at t = 2, i = 1)"},
           {one("type: disc, diameter: 1 / (2 - t)"), "finite"},
           {one("type: disc, diameter: 12px"), "not a formula"},
           {one("type: disc, diameter: t = 1"), "write =="},
           {one("type: disc, diameter: {0: 1, 1s: 2}"), "not a time in seconds"},
           {one("type: disc, diameter: {0: 1, 9: red}"), "not a formula"},
           {one("type: disc, diameter: {0: 1, 1: 2, ease: inout}"), "did you mean 'in_out'"},
           {one("type: disc, diameter: 9, repeat: 1 + t"), "repeat cannot change"},
           {"camera: {fit: true, zoom: 1 + t}", "remove 'fit'"},
           {"controls: {sin: 1}", "another name"},
           {"controls: {a: {keys: [lfet, right], speed: 1}}", "did you mean 'left'"},
           {"controls: {a: {pointer: x}}", "needs one of"},
       }) {
    EXPECT_THAT(error_of([&] { render(scene_of(mistake.first), {2}); }), HasSubstr(mistake.second));
  }
}

TEST(Animation, IsWrittenInCppToo) {
  Scene scene{.canvas = {200, 200}};
  const Keyframes<Vec3> place{{0, {0, 0, 0}}, {2, {80, 0, 0}, Ease::in}};
  scene.add(disc(40)).repeat(2).animate(
      [=](Object& copy, const Moment& now) { copy.at(place(now.time) + Vec3(0, 50 * now.copy, 0)); });
  scene.animate = [](Stage& stage, const Moment& now) { stage.camera.zoom = 1 + now.time / 2; };
  EXPECT_EQ(
      render(scene, {1}).pixels,
      render(scene_of("camera: {zoom: 1.5}\n" + one("type: disc, diameter: 40, repeat: 2, position: [20, 50 * i, 0]")))
          .pixels);
}

TEST(Turntable, FillsThePictureWithoutJumpingOrLeavingIt) {
  const Folder folder;
  folder.write("bar.obj", "v 1000 0 0\nv 1090 0 0\nv 1090 30 5\nv 1000 0 20\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n");
  for (const std::string& model : {kBunny, std::string("bar.obj")}) {
    const std::string frames =
        folder
            .run(fmt::format("limn render {} --turntable --size 200x150 --fps 10 --frames 0-60 -o - --format rgba",
                             model))
            .out;
    ASSERT_EQ(frames.size(), 61 * 200 * 150 * 4);
    Bounds all;
    std::vector<Bounds> each(61);
    for (int i = 0; i < 61 * 200 * 150; ++i) {
      if (frames[4 * i] == '\xff') continue;
      for (Bounds* bounds : {&all, &each[i / (200 * 150)]}) bounds->add({i % 200, i / 200 % 150, 0});
    }
    EXPECT_TRUE(all.low.x > 3 && all.low.y > 3 && all.high.x < 196 && all.high.y < 146) << model;
    EXPECT_GT(std::max(all.size().x / 200, all.size().y / 150), 0.85) << model;
    for (int k = 0; k < 60; ++k) EXPECT_LT(glm::length(each[k + 1].center() - each[k].center()), 12) << model << k;
    EXPECT_EQ(frames.substr(0, frames.size() / 61), frames.substr(frames.size() / 61 * 60));
  }
}

TEST(CameraOptions, WinOverAnAnimatedCamera) {
  const Folder folder;
  folder.write("a.yaml", "canvas: {width: 200, height: 200}\ncamera: {yaw: 50 * t, pitch: 20 * t, zoom: 1 + t}\n" +
                             one("type: box, size: 80"));
  ASSERT_EQ(
      folder.run("limn render a.yaml -o a.png --frames 30 --yaw -10 --zoom 0.5 --target 5,0,-3 --focal-length 90").err,
      "");
  EXPECT_EQ(folder.picture("a.png").pixels,
            render(scene_of("camera: {yaw: -10, pitch: 20, zoom: 0.5, target: [5, 0, -3], focal_length: 90}\n" +
                            one("type: box, size: 80")))
                .pixels);
  ASSERT_EQ(folder.run("limn render a.yaml -o a.png --frames 30 --view top").err, "");
  EXPECT_EQ(folder.picture("a.png").pixels,
            render(scene_of("camera: {pitch: 90, zoom: 2, orthographic: true}\n" + one("type: box, size: 80"))).pixels);
  for (const char* wrong : {"--target 1,2", "--yaw left", "--set a=1", "--zoom 0", "--background rde"})
    EXPECT_EQ(folder.run(fmt::format("limn render a.yaml -o b.png {}", wrong)).status, 2) << wrong;
}

TEST(Controls, DoNotDependOnTheFrameRate) {
  const Hands hands{{"up"}, {100, 0}, true};
  for (const int steps : {1, 7, 240}) {
    std::array controls{Control{.pointer = Axis::x, .speed = 0.5}, Control{.pointer = Axis::x, .follow = 2, .lag = 0.5},
                        Control{.less = "up", .more = "down", .speed = 30}};
    for (Control& control : controls) {
      for (int step = 0; step < steps; ++step) steer(control, 0, hands, 1.0 / steps);
    }
    EXPECT_NEAR(controls[0].value, 50, 1e-9);
    EXPECT_NEAR(controls[1].value, 200 * (1 - std::exp(-2)), 1e-9);
    EXPECT_NEAR(controls[2].value, -30, 1e-9);
    steer(controls[1], 0, hands, 9);
    EXPECT_FALSE(is_restless(controls[1], 0, hands));
  }
}

TEST(Pick, FindsWhatThePictureShows) {
  Scene scene{.canvas = {200, 200}, .camera = {.focal_length = 300, .yaw = 25, .pitch = 15}};
  scene.add(disc(40)).name("red").fill("red").repeat(3).orbit({.radius = 60, .speed = 40});
  scene.add(group({box({60, 90, 30}).fill("blue").shading(Shading::none)})).name("blue").spin({20, 30, 0});
  scene.add(path({{-90, -50, -60}, {90, 60, 60}})).name("lime").stroke("lime", 6);
  const Image image = render(scene, {1});
  std::map<std::string, int> found;
  for (int i = 0; i < 200 * 200; i += 37) {
    const std::optional<Hit> hit = pick(scene, {i % 200 + 0.5, std::floor(i / 200.0) + 0.5}, {1});
    for (const std::string name : {"red", "blue", "lime", "white"}) {
      if (!shows(image, i % 200, i / 200, name, 0)) continue;
      EXPECT_EQ(hit ? scene.objects.at(hit->index).name() : "white", name);
      EXPECT_EQ(hit ? hit->name : "white", name);
      ++found[name];
    }
  }
  EXPECT_EQ(found.size(), 4);
}

TEST(Pick, GivesTheCopyAndThePointInTheScene) {
  const Scene scene = scene_of("camera: {focal_length: 100}\n" +
                               one("type: rectangle, size: 40, repeat: 3, position: [60 * i - 60, 0, 100]"));
  const std::optional<Hit> hit = pick(scene, {270, 190}, {.size = Size{400, 400}});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->copy, 2);
  EXPECT_LT(glm::length(hit->point - Vec3(70, -10, 100)), 1e-9);
}

}  // namespace
}  // namespace limn::test
