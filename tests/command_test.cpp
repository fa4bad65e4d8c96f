#include <gmock/gmock.h>

#include <cstring>

#include "support/folder.hpp"
#include "support/pictures.hpp"

namespace limn::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Command : public testing::Test {
 protected:
  Folder folder_;
  Scene scene_ = load_scene(folder_.write("a.yaml", R"(
canvas: {width: 70, height: 50, background: none}
animation: {fps: 10, duration: 0.3}
objects: [{type: disc, diameter: 20, fill: "#c008", orbit: {axis: z, radius: 10, speed: 300}}]
)"));
};

TEST_F(Command, WritesTheLibrarysPixelsAsPngAndRaw) {
  ASSERT_EQ(folder_.run("limn render a.yaml -o a.PNG --frames 2 --fps 5 --size 141x99 --threads 1").status, 0);
  const Image wanted = render(scene_, {0.4, Size{141, 99}});
  EXPECT_TRUE(folder_.picture("a.PNG").pixels == wanted.pixels);
  const std::string raw = folder_.run("limn render a.yaml -o - --format rgba --frames 3-4 --size 141x99").out;
  const std::size_t bytes = wanted.pixels.size() * sizeof(Pixel);
  ASSERT_EQ(raw.size(), 2 * bytes);
  EXPECT_EQ(std::memcmp(raw.data() + bytes, wanted.pixels.data(), bytes), 0);
}

TEST_F(Command, NumbersSequences) {
  ASSERT_EQ(folder_.run("limn render a.yaml -o f%02d.png && limn render a.yaml -o g.png --frames 7-8").status, 0);
  EXPECT_THAT(folder_.names(), ElementsAre("a.yaml", "f00.png", "f01.png", "f02.png", "g-0007.png", "g-0008.png"));
  EXPECT_EQ(count_differing(folder_.picture("g-0008.png"), render(scene_, {0.8})), 0);
}

TEST_F(Command, DrawsABareModelInEveryStyle) {
  double lighter = 500;
  for (const char* style : {"outline", "technical", "xray", "shaded"}) {
    ASSERT_EQ(folder_.run("limn render " + kMotor + " -o m.png --style " + style).status, 0);
    const double dark = darkness(folder_.picture("m.png"));
    EXPECT_GT(dark, lighter) << style;
    lighter = dark;
  }
}

TEST_F(Command, NamedViewsAreNotMirrored) {
  // With z up: a long arm along x, a shorter one along y, and the shortest along z.
  folder_.write("axes.obj", "v 0 0 0\nv 4 0 0\nv 0 3 0\nv 0 0 2\nl 2 1 3\nl 1 4\n");
  for (const auto& [view, is_left, is_low] : {std::tuple{"front", true, true},
                                              {"back", false, true},
                                              {"right", true, true},
                                              {"left", false, true},
                                              {"top", true, true},
                                              {"bottom", true, false}}) {
    ASSERT_EQ(folder_.run(std::string("limn render axes.obj -o v.png --up z --size 100x100 --view ") + view).status, 0);
    const Image image = folder_.picture("v.png");
    int left = 0;
    int low = 0;
    for (int i = 0; i < 100 * 100; ++i) {
      left += (255 - image.pixels[i].red) * (i % 100 < 50 ? 1 : -1);
      low += (255 - image.pixels[i].red) * (i / 100 < 50 ? -1 : 1);
    }
    EXPECT_EQ(std::pair(left > 0, low > 0), std::pair(is_left, is_low)) << view;
  }
}

TEST_F(Command, AFailureKeepsTheEarlierFileAndLeavesNothing) {
  folder_.write("a.png", "earlier");
  folder_.write("bad.yaml", "objects: 3");
  for (const char* command :
       {"limn render bad.yaml -o a.png", "ulimit -f 1; limn render a.yaml -o a.png --size 2000x2000",
        "limn render a.yaml -o gone/a.png", "limn render a.yaml -o - >/dev/full"}) {
    const Outcome outcome = folder_.run(command);
    EXPECT_EQ(outcome.status, 1) << command;
    EXPECT_THAT(outcome.err, testing::StartsWith("limn: "));
    EXPECT_EQ(folder_.read("a.png"), "earlier");
    EXPECT_THAT(folder_.names(), ElementsAre("a.png", "a.yaml", "bad.yaml"));
  }
}

TEST_F(Command, CtrlCLeavesNoPartialFile) {
  const Outcome outcome = folder_.run(
      "timeout --foreground --preserve-status -s INT 0.3 limn render a.yaml -o a.rgba --frames 0-9999999 --size 2x2");
  EXPECT_EQ(outcome.status, 130);
  EXPECT_THAT(folder_.names(), ElementsAre("a.yaml"));
}

TEST_F(Command, WritesThroughALink) {
  ASSERT_EQ(folder_.run("echo >real.png; ln -s real.png link.png; limn render a.yaml -o link.png").status, 0);
  EXPECT_EQ(folder_.picture("real.png").width, 70);
}

TEST_F(Command, BadUsageIsStatusTwo) {
  for (const auto& [words, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "Examples"},
           {"a.yaml", "limn view a.yaml"},
           {"render a.yaml", "--output"},
           {"render a.yaml -o a.png --size 12", "WIDTHxHEIGHT"},
           {"render a.yaml -o a.png --frames 5-2", "range"},
           {"render a.yaml -o a.png --style outline", "bare model"},
           {"render a.stl -o a.png --style outlien", "did you mean 'outline'"},
           {"render a.yaml -o a.yaml --format png", "replace the input"}}) {
    const Outcome outcome = folder_.run("limn " + words);
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

TEST_F(Command, InfoAndHelp) {
  EXPECT_THAT(folder_.run("limn info " + kBunny).out, HasSubstr("triangles   69666"));
  EXPECT_THAT(folder_.run("limn info a.yaml").out, HasSubstr("frames      3 at 10"));
  EXPECT_THAT(folder_.run("limn render --help").out, HasSubstr("limn render part.stl"));
}

TEST_F(Command, ExampleProgramsDrawWhatTheirScenesDo) {
  for (const std::string name : {"orbit", "glass"}) {
    ASSERT_EQ(folder_.run((kBinaryDir / "examples" / name).string()).status, 0);
    EXPECT_EQ(
        count_differing(folder_.picture(name + ".png"), render(load_scene(kSourceDir / "examples" / (name + ".yaml")))),
        0);
  }
  ASSERT_EQ(folder_.run((kBinaryDir / "examples/part ").string() + kMotor + " part.png").status, 0);
  EXPECT_GT(darkness(folder_.picture("part.png")), 10'000);
}

}  // namespace
}  // namespace limn::test
