#include <fmt/core.h>
#include <gmock/gmock.h>

#include <sstream>
#include <thread>

#include "support/pictures.hpp"
#include "support/screen.hpp"

namespace limn::test {
namespace {

using testing::HasSubstr;

std::string cube_scene(const std::string& front = "red", const std::string& more = "") {
  return fmt::format(
      "canvas: {{width: 400, height: 300}}\ncamera: {{focal_length: 400}}\nobjects:\n"
      "- {{type: box, size: 100, colors: {{front: {}, left: blue, top: lime}}, shading: none{}}}\n",
      front, more);
}

Image seen_with(const Folder& folder, const std::string& input, const std::string& options = "") {
  const Outcome outcome = folder.run(fmt::format("limn render '{}' -o .wanted.png {}", input, options));
  EXPECT_EQ(outcome.err, "");
  return folder.picture(".wanted.png");
}

// The number after `--yaw=` or `--set turn=`.
double number_after(const std::string& view, const std::string& name) {
  return std::stod(view.substr(view.find(name + "=") + name.size() + 1));
}

// The box around the pixels of one colour.
Bounds bounds_of(const Image& image, Color color) {
  Bounds bounds;
  for (int i = 0; i < image.width * image.height; ++i) {
    if (difference(image.pixels[i], {color.red, color.green, color.blue, 255}) < 3)
      bounds.add({i % image.width, i / image.width, 0});
  }
  return bounds;
}

std::string holding(const std::string& key) { return fmt::format("keydown {0} sleep 0.15 keyup {0}", key); }

class Window : public testing::Test {
 protected:
  Folder folder;
  std::filesystem::path file = folder.write("a.yaml", cube_scene());
  Screen screen{folder, "limn view a.yaml"};
  Image first = seen_with(folder, "a.yaml");

  void SetUp() override { ASSERT_TRUE(screen.comes_to_show(first)); }
};

TEST_F(Window, OrbitsPansAndResetsUnderTheHand) {
  screen.hand("mousemove 100 100 mousedown 1 mousemove 150 130 mousemove 200 150 mouseup 1");
  const Image turned = seen_with(folder, "a.yaml", "--yaw -40 --pitch 20");
  EXPECT_TRUE(screen.comes_to_show(turned));
  EXPECT_FALSE(bounds_of(turned, "blue").empty() || bounds_of(turned, "lime").empty());
  screen.hand("key r");
  EXPECT_TRUE(screen.comes_to_show(first));
  screen.hand("mousemove 100 100 mousedown 3 mousemove 160 80 mouseup 3");
  EXPECT_TRUE(screen.comes_to_show(seen_with(folder, "a.yaml", "--target=-60,20,0")));
  screen.hand("keydown shift mousedown 1 mousemove 100 100 mouseup 1 keyup shift");
  EXPECT_TRUE(screen.comes_to_show(first));
}

TEST_F(Window, ZoomsAboutThePointUnderThePointer) {
  const Bounds before = bounds_of(first, "red");
  screen.hand(fmt::format("mousemove {} {} click --repeat 3 --delay 1 4", before.low.x, before.low.y));
  Bounds after;
  EXPECT_TRUE(
      eventually([&] { return (after = bounds_of(screen.picture(), "red")).size().x > 1.7 * before.size().x; }));
  EXPECT_NEAR(after.low.x, before.low.x, 1);
  EXPECT_NEAR(after.low.y, before.low.y, 1);
}

TEST_F(Window, MovesThroughTheSpaceByKeys) {
  screen.hand(holding("Up"));
  const Image nearer = screen.after(first);
  EXPECT_GT(bounds_of(nearer, "red").size().x, bounds_of(first, "red").size().x);
  screen.hand(holding("Right"));
  EXPECT_LT(bounds_of(screen.after(nearer), "red").center().x, 197);
}

TEST_F(Window, IsDrawnAnewWhenResized) {
  screen.hand("windowsize WINDOW 700 400");
  EXPECT_TRUE(screen.comes_to_show(seen_with(folder, "a.yaml", "--size 700x400")));
}

TEST_F(Window, ListsItsKeysAndCloses) {
  screen.hand("key h");
  EXPECT_LT(screen.after(first).at(395, 100).red, 80);
  screen.hand("key h");
  EXPECT_TRUE(screen.comes_to_show(first));
  screen.hand("key q");
  ASSERT_TRUE(eventually([&] { return screen.program().status().has_value(); }));
  EXPECT_EQ(screen.program().status(), 0) << screen.output();
}

TEST_F(Window, ReloadsKeepingTheViewAndOutlivesAMistake) {
  screen.hand("mousemove 100 100 mousedown 1 mousemove 150 100 mouseup 1");
  folder.write("a.yaml", cube_scene("orange"));
  const Image good = seen_with(folder, "a.yaml", "--yaw -20");
  ASSERT_TRUE(screen.comes_to_show(good));

  folder.write("a.yaml", cube_scene("ornage"));
  const Image broken = screen.after(good);
  EXPECT_THAT(screen.output(), HasSubstr("a.yaml:4: 'ornage' is not a colour"));
  EXPECT_TRUE(shows(broken, 2, 2, {168, 42, 42}));
  EXPECT_TRUE(shows(broken, 210, 170, "orange"));

  // As editors save: to another name, and then over the file.
  std::filesystem::rename(folder.write("a.tmp", cube_scene("teal")), file);
  EXPECT_TRUE(screen.comes_to_show(seen_with(folder, "a.yaml", "--yaw -20")));
}

TEST_F(Window, WatchesTheFilesThatASceneUsesEvenIfMissing) {
  folder.write("a.yaml", cube_scene() + "- {type: model, file: b.obj, shading: none}\n");
  ASSERT_TRUE(eventually([&] { return screen.output().contains("b.obj"); }));
  folder.write("b.mtl", "newmtl m\nKd 0 0 1\n");
  folder.write("b.obj", "mtllib b.mtl\nusemtl m\nv 80 0 0\nv 180 0 0\nv 80 100 0\nf 1 2 3\n");
  EXPECT_TRUE(screen.comes_to_show(seen_with(folder, "a.yaml")));
  folder.write("b.mtl", "newmtl m\nKd 1 0 1.0\n");
  EXPECT_TRUE(eventually([&] { return !bounds_of(screen.picture(), "magenta").empty(); }));
}

TEST_F(Window, SavesTheViewWithoutOverwriting) {
  folder.write("a-001.png", "precious");
  screen.hand("mousemove 100 100 mousedown 1 mousemove 150 125 mouseup 1 key p s");
  ASSERT_TRUE(eventually([&] { return screen.output() == "Saved a-002.png\nSaved a-001.svg\n"; })) << screen.output();
  const Image wanted = seen_with(folder, "a.yaml", "--yaw -20 --pitch 10");
  EXPECT_EQ(folder.read("a-001.png"), "precious");
  EXPECT_EQ(count_differing(folder.picture("a-002.png"), wanted), 0);
  folder.run("rsvg-convert a-001.svg -o b.png");
  EXPECT_EQ(count_unlike(folder.picture("b.png"), wanted, 48), 0);
}

TEST_F(Window, SleepsWhileNothingMoves) {
  const auto ticks = [&] {
    std::istringstream fields(folder.read(fmt::format("/proc/{}/stat", screen.program().id())));
    const std::vector<std::string> all{std::istream_iterator<std::string>(fields), {}};
    return std::stoi(all.at(13)) + std::stoi(all.at(14));
  };
  const int before = ticks();
  std::this_thread::sleep_for(std::chrono::seconds(1));
  EXPECT_LE(ticks() - before, 2);
}

TEST(View, PrintsACameraThatASceneOrACommandTakes) {
  const Folder folder;
  const Screen screen(folder, fmt::format("limn view {} --size 400x300", kMotor));
  const Image first = seen_with(folder, kMotor, "--size 400x300");
  ASSERT_TRUE(screen.comes_to_show(first));
  screen.hand("mousemove 100 100 click 4 mousedown 1 mousemove 170 120 mouseup 1 key p");
  // This waits for the picture, so it must come before that is read.
  const std::string view = screen.printed_view();
  EXPECT_EQ(count_differing(seen_with(folder, kMotor, "--size 400x300 " + view), folder.picture("motor-001.png"), 40),
            0);
  const std::string camera = screen.output().substr(screen.output().find("camera:"));
  folder.write("a.yaml", fmt::format("canvas: {{width: 400, height: 300}}\n{}\nobjects: [{{type: model, file: {}}}]",
                                     camera.substr(0, camera.find('\n')), kMotor));
  EXPECT_EQ(count_differing(seen_with(folder, "a.yaml"), folder.picture("motor-001.png"), 40), 0);
  EXPECT_GT(count_differing(first, folder.picture("motor-001.png"), 40), 5000);
}

TEST(View, PlaysPausesAndSteps) {
  const Folder folder;
  folder.write("a.yaml", cube_scene("red", ", spin: [0, 170, 0]"));
  const Screen screen(folder, "limn view a.yaml");
  EXPECT_TRUE(eventually([&] { return !bounds_of(screen.picture(), "blue").empty(); }));
  screen.hand("key space r period period period comma");
  EXPECT_TRUE(screen.comes_to_show(seen_with(folder, "a.yaml", "--frames 2")));
}

TEST(View, IsSharpOnADenseScreen) {
  const Folder folder;
  folder.write("a.yaml", cube_scene("red", ", rotate: [20, 30, 0], stroke: black"));
  EXPECT_TRUE(Screen(folder, "limn view a.yaml", "-dpi 192 -extension RANDR")
                  .comes_to_show(seen_with(folder, "a.yaml", "--size 800x600")));
}

TEST(View, PointsToRenderWhenThereIsNoDisplay) {
  const Outcome outcome = Folder().run("env -u DISPLAY -u WAYLAND_DISPLAY limn view " + kMotor);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::MatchesRegex("limn: there is no display.*limn render.*"));
}

// Each classic is tried as its scene file, and as its program.
class Classic : public testing::TestWithParam<bool> {
 protected:
  void open(const std::string& name) {
    scene = kSourceDir / "examples/classics" / (name + ".yaml");
    screen.emplace(folder, GetParam() ? (kBinaryDir / "examples/classics" / name).string() : "limn view " + scene);
  }
  Image frame(const std::string& options = "") const { return seen_with(folder, scene, options); }

  // Holds a key, and returns how far that moved something.
  double moved_by(const std::string& key, const std::string& name) const {
    const double before = number_after(screen->printed_view(), name);
    screen->hand(holding(key));
    return number_after(screen->printed_view(), name) - before;
  }

  Folder folder;
  std::string scene;
  std::optional<Screen> screen;
};
INSTANTIATE_TEST_SUITE_P(Classics, Classic, testing::Bool(),
                         [](const auto& given) { return given.param ? "program" : "file"; });

TEST_P(Classic, OrbitChangesItsAxisAndItsStrength) {
  open("orbit");
  screen->hand("key space r");
  for (const char* axis : {"1", "2", "0"}) {
    EXPECT_TRUE(screen->comes_to_show(frame(fmt::format("--set axis={}", axis))));
    screen->hand("key a");
  }
  screen->hand("keydown Down");
  EXPECT_TRUE(screen->comes_to_show(frame("--set strength=0.2")));
  screen->hand("keyup Down");
  EXPECT_GT(moved_by("Up", "strength"), 0);
}

TEST_P(Classic, WireframeIsWalkedThrough) {
  open("wireframe");
  Image last = frame();
  ASSERT_TRUE(screen->comes_to_show(last));
  const auto change = [&](const std::string& key) {
    const Bounds before = bounds_of(last, "tomato");
    screen->hand(holding(key));
    const Bounds after = bounds_of(last = screen->after(last), "tomato");
    return Vec3(Vec2(after.center() - before.center()), after.size().x - before.size().x);
  };
  EXPECT_LT(change("Down").z, 0);
  EXPECT_GT(change("Left").x, 0);
  EXPECT_LT(change("Right").x, 0);
  EXPECT_GT(change("Prior").y, 0);
  EXPECT_GT(change("Up").z, 0);
}

TEST_P(Classic, ZoomingShuttles) {
  open("zooming");
  screen->hand("key space r key --repeat 13 --delay 1 period");
  EXPECT_TRUE(screen->comes_to_show(frame("--frames 13")));
}

TEST_P(Classic, LetterHasItsVariantsAndFollowsHandAndKeys) {
  open("letter");
  ASSERT_TRUE(screen->comes_to_show(frame()));
  screen->hand("key v");
  const Image dotted = screen->after(frame());
  EXPECT_FALSE(bounds_of(dotted, "tomato").empty());
  screen->hand("key v");
  const Image plain = screen->after(dotted);
  EXPECT_TRUE(bounds_of(plain, "tomato").empty() && darkness(plain) > 500);
  for (int variant = 2; variant <= 5; ++variant) {
    screen->hand("key v");
    EXPECT_TRUE(screen->comes_to_show(frame(fmt::format("--set variant={}", variant))));
  }
  for (const auto& [key, name] : {std::pair{"x", "roll"},
                                  {"Right", "center_x"},
                                  {"Next", "center_y"},
                                  {"Up", "center_z"},
                                  {"l", "vanish_x"},
                                  {"k", "vanish_y"}})
    EXPECT_GT(moved_by(key, name), 0) << name;
  // Twice as far to the right as down, so that one angle changes twice as much as the other.
  screen->hand("mousemove 475 375");
  ASSERT_TRUE(eventually([&] { return std::abs(number_after(screen->printed_view(), "turn") - 25) > 2; }));
  screen->hand("mousemove 899 699");
  const std::string view = screen->printed_view();
  EXPECT_NEAR((number_after(view, "turn") - 25) / (number_after(view, "tilt") - 10), -2, 0.02);
  EXPECT_TRUE(screen->comes_to_show(frame(view)));
}

TEST_P(Classic, HouseTrailsThePointer) {
  open("house");
  ASSERT_TRUE(screen->comes_to_show(frame()));
  screen->hand("mousemove 300 250");
  EXPECT_TRUE(screen->comes_to_show(frame(fmt::format("--yaw {} --pitch {}", 32 - 0.9 * 100.5, 14 + 0.4 * 50.5))));
}

}  // namespace
}  // namespace limn::test
