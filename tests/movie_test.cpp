#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "support/folder.hpp"
#include "support/pictures.hpp"
#include "support/viewers.hpp"

namespace limn::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kScene = R"(
canvas: {width: 161, height: 101, background: "#f0e6d2"}
animation: {fps: 30, duration: 1}
objects:
  - {type: rectangle, size: 30, position: [-60, -30, 50], fill: "#1d6fb8"}
  - {type: star, tips: 12, diameter: 30, position: [60, -30, 50], fill: {linear: [gold, purple]}}
  - {type: disc, diameter: 40, fill: "#e0301e", position: {0: [-50, 20, 0], 1: [50, 20, 0]}}
)";

struct Movie {
  std::vector<Image> frames;
  std::vector<int> milliseconds;
  int total = 0;
  int loops = -1;
};

Movie read_by_pillow(const Folder& folder, const std::string& name) {
  folder.write("read.py", R"(
import sys
from PIL import Image, ImageSequence
movie = Image.open(sys.argv[1])
print(*movie.size, movie.info["loop"])
with open("frames", "wb") as out:
    for frame in ImageSequence.Iterator(movie):
        out.write(frame.convert("RGBA").tobytes())
        print(frame.info["duration"])
)");
  const Outcome outcome = folder.run("/usr/bin/python3 read.py " + name);
  EXPECT_EQ(outcome.err, "");
  std::istringstream words(outcome.out);
  Movie movie;
  Image frame;
  words >> frame.width >> frame.height >> movie.loops;
  frame.pixels.resize(static_cast<std::size_t>(frame.width) * frame.height);
  std::istringstream bytes(folder.read("frames"));
  for (int delay = 0; words >> delay; movie.total += delay) {
    bytes.read(reinterpret_cast<char*>(frame.pixels.data()), std::ssize(frame.pixels) * 4);
    movie.frames.push_back(frame);
    movie.milliseconds.push_back(delay);
  }
  return movie;
}

class Movies : public testing::Test {
 protected:
  Folder folder;
  Scene scene = load_scene(folder.write("a.yaml", kScene));

  std::string probe(const std::string& name, const std::string& entries) const {
    return folder.run(fmt::format("ffprobe -v error -count_frames -show_entries {} -of csv=p=0 {}", entries, name)).out;
  }
};

TEST_F(Movies, GifHasEveryFrameOnceAndLoops) {
  save(scene, folder / "a.gif");
  const Movie movie = read_by_pillow(folder, "a.gif");
  ASSERT_EQ(movie.frames.size(), 30);
  EXPECT_EQ(movie.total, 1000);
  EXPECT_EQ(movie.loops, 0);
  for (int k = 0; k < 30; ++k) EXPECT_EQ(count_differing(movie.frames[k], render(scene, {k / 30.0}), 3), 0) << k;
  EXPECT_EQ(probe("a.gif", "stream=nb_read_frames"), "30\n");
}

TEST_F(Movies, OnPaperHaveItsSize) {
  scene.canvas.paper = Paper{{25.4, 12.7}, 0};
  for (const std::string name : {"a.gif", "a.mp4"}) {
    save(scene, folder / name);
    EXPECT_EQ(probe(name, "stream=width,height"), "96,48\n");
  }
}

TEST_F(Movies, GifKeepsFlatColoursExactAmongThousands) {
  scene = load_scene(folder.write("b.yaml", R"x(
canvas: {width: 300, height: 200, background: "#123457"}
animation: {duration: 1}
objects:
  - {type: disc, diameter: 22, repeat: 60, orbit: {radius: 90, axis: z, speed: 9}, position: [0, 0, 60 * random(i)],
     fill: "hsl(137.5 * i, 80%, 50%)"}
  - {type: rectangle, size: 40, fill: "#fe0102", position: [20 * t, 0, 0]}
)x"));
  save(scene, folder / "a.gif");
  const Image last = read_by_pillow(folder, "a.gif").frames.at(29);
  const Image wanted = render(scene, {29 / 30.0});
  std::set<std::uint32_t> colors;
  for (const Pixel& pixel : wanted.pixels) colors.insert(std::bit_cast<std::uint32_t>(pixel));
  ASSERT_GT(colors.size(), 600);
  int flat = 0;
  for (int i = 0; i < 298 * 198; ++i) {
    const int x = 1 + i % 298;
    const int y = 1 + i / 298;
    bool is_flat = true;
    for (int near = 0; near < 9; ++near) is_flat &= wanted.at(x - 1 + near % 3, y - 1 + near / 3) == wanted.at(x, y);
    flat += is_flat ? 1 : 0;
    ASSERT_TRUE(!is_flat || last.at(x, y) == wanted.at(x, y)) << x << ", " << y;
  }
  EXPECT_GT(flat, 40'000);
  EXPECT_EQ(count_differing(last, wanted, 40), 0);
}

TEST_F(Movies, GifKeepsItsDurationAtAnyRate) {
  for (const double fps : {7.0, 24.0, 50.0, 60.0, 240.0}) {
    scene.animation.fps = fps;
    save(scene, folder / "a.gif");
    const Movie movie = read_by_pillow(folder, "a.gif");
    EXPECT_EQ(movie.total, 1000) << fps;
    EXPECT_GE(std::ranges::min(movie.milliseconds), 20) << fps;
    const double last = 1 - 1 / std::min(fps, 50.0);
    EXPECT_EQ(count_differing(movie.frames.back(), render(scene, {last}), 3), 0) << fps;
  }
}

TEST_F(Movies, LeaveNoTrailsWhenTransparent) {
  scene.canvas.background = "none";
  for (const std::string name : {"a.gif", "a.webp"}) {
    save(scene, folder / name);
    const Movie movie = read_by_pillow(folder, name);
    ASSERT_EQ(movie.frames.size(), 30);
    EXPECT_NEAR(movie.total, 1000, 1);
    EXPECT_EQ(movie.loops, 0);
    EXPECT_TRUE(shows(movie.frames[0], 30, 70, "#e0301e", 0));
    EXPECT_TRUE(shows(movie.frames[29], 127, 70, "#e0301e", 0));
    for (int k = 15; k < 30; ++k) EXPECT_EQ(movie.frames[k].at(30, 70).alpha, 0) << name << k;
  }
}

TEST_F(Movies, OfAStillOrOfNothingAreValid) {
  save(Scene{.canvas = {1, 1, "none"}}, folder / "a.gif");
  EXPECT_EQ(read_by_pillow(folder, "a.gif").frames.at(0).at(0, 0).alpha, 0);
  save(Scene{.canvas = {9, 7, "teal"}, .animation = {.duration = 2}}, folder / "a.gif");
  const Movie movie = read_by_pillow(folder, "a.gif");
  EXPECT_EQ(movie.total, 2000);
  EXPECT_TRUE(shows(movie.frames.back(), 0, 0, "teal", 0));
}

TEST_F(Movies, VideoHasTheRightFramesAndColoursAtAnOddSize) {
  for (const auto& [name, stream] :
       {std::pair{"a.mp4", "h264,162,102,yuv420p,bt709,30\n"}, {"a.webm", "vp9,161,101,yuv420p,bt709,30\n"}}) {
    save(scene, folder / name);
    EXPECT_EQ(probe(name, "stream=codec_name,width,height,pix_fmt,color_space,nb_read_frames"), stream);
    EXPECT_EQ(probe(name, "format=duration"), "1.000000\n");
    folder.run(fmt::format("ffmpeg -y -ss 0.5 -i {} -frames 1 -sws_flags accurate_rnd+full_chroma_int a.png", name));
    const Image middle = folder.picture("a.png");
    EXPECT_TRUE(shows(middle, 80, 70, "#e0301e", 5));
    EXPECT_TRUE(shows(middle, 30, 25, "#1d6fb8", 5));
    EXPECT_TRUE(shows(middle, middle.width - 1, middle.height - 1, "#f0e6d2", 5));
  }
  EXPECT_LT(folder.read("a.mp4").find("moov"), folder.read("a.mp4").find("mdat"));
}

TEST_F(Movies, Mp4HasWhiteWhereTheSceneIsTransparent) {
  ASSERT_EQ(
      folder.run("limn render a.yaml -o - --format mp4 --background none > a.mp4 && ffmpeg -i a.mp4 -frames 1 a.png")
          .status,
      0);
  EXPECT_TRUE(shows(folder.picture("a.png"), 80, 5, "white", 3));
}

TEST_F(Movies, ANameIsNeverAnOptionOrACommand) {
  const std::string name = "-y; $(touch b) `touch c` pipe:1.mp4";
  ASSERT_EQ(folder.run(fmt::format("limn render a.yaml --frames 0-1 --output='{}'", name)).err, "");
  EXPECT_THAT(folder.names(), ElementsAre(name, "a.yaml"));
}

TEST_F(Movies, AMissingOrFailingFfmpegIsNamedAndLosesNothing) {
  folder.write("a.mp4", "earlier");
  const auto with = [&](const std::string& script) {
    if (!script.empty())
      permissions(folder.write("bin/ffmpeg", "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
    const Outcome outcome = folder.run(fmt::format("PATH=bin {}/limn render a.yaml -o a.mp4", kBinaryDir.string()));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(folder.read("a.mp4"), "earlier");
    return outcome.err;
  };
  EXPECT_THAT(with(""), HasSubstr("install the package ffmpeg"));
  EXPECT_THAT(with("echo Unknown encoder >&2; exit 3"), HasSubstr("ffmpeg failed with status 3: Unknown encoder"));
  EXPECT_THAT(with("echo half >&3; kill -9 $$"), HasSubstr("ffmpeg was stopped"));
  EXPECT_THAT(with("/bin/cat > /dev/null"), HasSubstr("ffmpeg ended before"));
  EXPECT_THAT(folder.names(), ElementsAre("a.mp4", "a.yaml", "bin"));
}

TEST_F(Movies, CtrlCLeavesNoPartOfOne) {
  for (const std::string name : {"a.gif", "a.mp4"}) {
    const Outcome outcome =
        folder.run("timeout --preserve-status -s INT 0.4 limn render a.yaml --frames 0-9000000 -o " + name);
    EXPECT_EQ(outcome.status, 130);
    EXPECT_THAT(outcome.err, HasSubstr("interrupted"));
  }
  EXPECT_THAT(folder.names(), ElementsAre("a.yaml"));
}

TEST_F(Movies, AnimatedSvgPlaysInChromiumWithNoScript) {
  save(scene, folder / "a.svg", {.format = Format::animated_svg});
  const std::string svg = folder.read("a.svg");
  EXPECT_EQ(svg.find("script"), std::string::npos);
  EXPECT_EQ(svg.find("<linearGradient"), svg.rfind("<linearGradient"));
  // The page only sets the clock of each copy.
  const std::array times{0.01, 0.41, 0.99, 1.21};
  std::string page = "<body style='margin:0'>";
  for (const double time : times) {
    page += fmt::format(
        "<object data='a.svg' style='display:block' onload='const svg = this.contentDocument.documentElement;"
        "svg.pauseAnimations(); svg.setCurrentTime({})'></object>",
        time);
  }
  folder.write("a.html", page);
  const Image seen = in_chromium(folder, {161, 404});
  for (int i = 0; i < 4; ++i) {
    const Image part{161, 101, {&seen.at(0, 101 * i), &seen.at(0, 101 * i) + 161 * 101}};
    EXPECT_EQ(count_unlike(part, render(scene, {std::floor(std::fmod(times[i], 1) * 30) / 30}), 48), 0) << times[i];
  }
  folder.run("rsvg-convert a.svg -o a.png");
  EXPECT_EQ(count_unlike(folder.picture("a.png"), render(scene), 48), 0);
}

TEST_F(Movies, ShardsEqualOneRunAndJoin) {
  const std::string render = fmt::format("limn render {} --turntable --duration 1 --size 160x120", kMotor);
  const Outcome outcome = folder.run(fmt::format(
      "mkdir whole shards && {0} -o whole/f-%04d.png && "
      "seq 0 10 29 | HOME=. parallel --will-cite '{0} --threads 1 -o shards/f-%04d.png --frames {{}}-$(({{}} + 9))' && "
      "diff -r whole shards && ffmpeg -v error -framerate 30 -i shards/f-%04d.png -pix_fmt yuv420p a.mp4",
      render));
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_EQ(probe("a.mp4", "stream=duration,nb_read_frames"), "1.000000,30\n");
}

}  // namespace
}  // namespace limn::test
