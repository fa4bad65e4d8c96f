#include <gtest/gtest.h>

#include "support/folder.hpp"
#include "support/lines.hpp"
#include "support/pictures.hpp"
#include "support/viewers.hpp"

namespace limn::test {
namespace {

TEST(Hatching, FollowsTheLight) {
  for (const double side : {-1, 1}) {
    Scene scene = flat_scene();
    scene.light.direction = {side, 0, -0.6};
    scene.add(sphere(360)).at({100, 100, 0}).hatch();
    const Image image = render(scene);
    std::array<double, 4> shades{};
    for (int i = 0; i < 200 * 200; ++i) shades.at(i % 200 / 50) += 255 - image.pixels[i].green;
    if (side > 0) std::ranges::reverse(shades);
    EXPECT_TRUE(std::ranges::is_sorted(shades));
    EXPECT_GT(shades[3], 3 * shades[0]);
    EXPECT_LT(count_unlike(viewed(scene), image, 80), 20);
  }
}

TEST(Hatching, RunsOnAcrossFaces) {
  const auto hatched = [](int cuts) {
    Scene scene = flat_scene();
    scene.add(mesh(cube(50, cuts))).rotate({20, 30, 0}).at({100, 100, 0}).hatch().stroke("red");
    return plot(scene);
  };
  const Plot coarse = hatched(1);
  const Plot fine = hatched(20);
  ASSERT_EQ(fine.pens.size(), 2);
  EXPECT_GT(coarse.drawn * kMm, 3000);
  EXPECT_NEAR(fine.drawn, coarse.drawn, 0.5);
  EXPECT_LT(lines_of(fine).size(), 1.1 * static_cast<double>(lines_of(coarse).size()));
}

TEST(Hatching, IsHiddenLikeAnyInkAndHidesLikeAnyFace) {
  const Folder folder;
  Scene scene = load_scene(folder.write("a.yaml", R"(
canvas: {width: 200, height: 200}
camera: {orthographic: true, vanishing_point: [0, 0]}
objects:
  - {type: rectangle, size: [100, 100], position: [100, 100, 0], hatch: {color: red, angle: 0, spacing: 1mm}}
  - {type: path, points: [[100, 0, 5], [100, 200, 5]], stroke: blue}
)"));
  const auto ink_of = [&](const Color& color) {
    const Plot drawn = plot(scene);
    return lines_of(*std::ranges::find(drawn.pens, color, &Plot::Pen::color));
  };
  const Lines whole = ink_of("red");
  EXPECT_NEAR(length_of(ink_of("blue")) * kMm, 100, 0.02);
  EXPECT_NEAR(std::remainder(whole[1][0].y - whole[0][0].y, 1), 0, 0.002);
  scene.add(rectangle(0, 0, 80, 200, -5)).fill("none").occlude().stroke("none");
  EXPECT_NEAR(length_of(ink_of("red")), 0.7 * length_of(whole), 0.05);
  EXPECT_NEAR(bounds_of(ink_of("red")).low.x * kMm, 80, 0.01);
}

TEST(Hatching, CoversAFloorThatPassesTheEye) {
  Scene scene{.canvas = {200, 200}, .camera = {.focal_length = 200}};
  scene.add(polygon({{-1e5, 50, -1e5}, {1e5, 50, -1e5}, {1e5, 50, 1e5}, {-1e5, 50, 1e5}})).hatch();
  scene.light.direction = {1, 0, 0};
  const Lines ink = ink_in(render(scene, {.size = Size{400, 400}}), 2);
  EXPECT_GT(ink.size(), 8000);
  EXPECT_GT(bounds_of(ink).low.y, 99);
  EXPECT_GT(bounds_of(ink).high.y, 199);
}

}  // namespace
}  // namespace limn::test
