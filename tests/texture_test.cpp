// Gradients and images.
#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/pictures.hpp"
#include "support/viewers.hpp"

namespace limn::test {
namespace {

std::vector<Image> every_way(const Scene& scene) {
  return {render(scene), viewed(scene), viewed(scene, Viewer::poppler)};
}

// Red on the left, clear in the top right, blue in the bottom right.
Object flag(const Folder& folder) {
  Image image{40, 40};
  for (int i = 0; i < 1600; ++i)
    image.pixels.push_back(i % 40 < 20 ? Pixel{255, 0, 0, 255} : i < 800 ? Pixel{} : Pixel{0, 0, 255, 255});
  save(image, folder / "flag.png");
  return artwork(folder / "flag.png", 160);
}

TEST(Gradients, RunAcrossTheShapesBox) {
  Scene scene = flat_scene();
  scene.add(rectangle(0, 0, 200, 100)).fill(linear_gradient({"black", "red"}, {0, 0}, {1, 0}));
  scene.add(disc(100)).at({100, 150, 0}).fill(radial_gradient({"blue", "#0000ff00"}));
  for (const Image& image : every_way(scene)) {
    EXPECT_TRUE(shows(image, 50, 20, Color(64, 0, 0), 3));
    EXPECT_TRUE(shows(image, 124, 150, Color(125, 125, 255), 6));
  }
  const Page page = vectorize(scene);
  ASSERT_EQ(page.marks.size(), 2);
  for (const Page::Mark& mark : page.marks) EXPECT_TRUE(std::holds_alternative<Page::Ramp>(mark.paint));
}

TEST(Gradients, FollowPerspective) {
  Scene scene{.canvas = {200, 200}, .camera = {.focal_length = 100}};
  scene.add(polygon({{-300, 90, 0}, {300, 90, 0}, {300, 90, 400}, {-300, 90, 400}}))
      .fill(linear_gradient({"black", "red"}));
  for (const Image& image : every_way(scene)) {
    for (const int y : {125, 140, 180})
      EXPECT_TRUE(shows(image, 100, y, Color(255 * (9000 / (y - 99.5) - 100) / 400, 0, 0), 6));
  }
  EXPECT_THAT(svg_of(scene), testing::Not(testing::HasSubstr("<image")));
}

TEST(Gradients, AreRefusedOnSolids) {
  EXPECT_THAT(error_of([] { render({.objects = {sphere(9).fill(linear_gradient({"red", "blue"}))}}); }),
              testing::HasSubstr("flat shape"));
}

TEST(Images, HideNothingWhereTheyAreClear) {
  const Folder folder;
  Scene scene{.canvas = {200, 200}, .camera = {.orthographic = true}};
  scene.add(flag(folder));
  scene.add(path({{-99, -40, 9}, {99, -40, 9}})).stroke("black", 6);
  scene.add(disc(20)).at({40, -65, 9}).fill("lime");
  for (const Image& image : every_way(scene)) {
    EXPECT_TRUE(shows(image, 60, 60, "red"));
    EXPECT_TRUE(shows(image, 140, 60, "black"));
    EXPECT_TRUE(shows(image, 140, 35, "lime"));
    EXPECT_TRUE(shows(image, 140, 140, "blue"));
  }
}

TEST(Images, KeepTheirClearPartsWhenRecoloured) {
  const Folder folder;
  for (const Image& image : every_way({.canvas = {200, 200}, .objects = {flag(folder).fill("lime")}})) {
    EXPECT_TRUE(shows(image, 60, 60, "lime"));
    EXPECT_TRUE(shows(image, 140, 60, "white"));
  }
}

TEST(Artwork, KeepsABackgroundThatCoversItsPage) {
  const auto file =
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'><rect width='100' height='100'/></svg>";
  EXPECT_NEAR(darkness(render({.canvas = {200, 200}, .objects = {artwork(Folder().write("a.svg", file))}})), 10'000, 1);
}

TEST(Textures, MatchTheRasterInPerspectiveAndWhenCut) {
  const Folder folder;
  for (const Object& object :
       {flag(folder).sprite(false), rectangle({160, 160}).fill(radial_gradient({"gold", "navy"})),
        ellipse({160, 160}).fill(linear_gradient({"red", "#00f4"}))}) {
    Scene scene{.canvas = {240, 240}, .camera = {.focal_length = 400, .yaw = 35, .pitch = 25}};
    scene.add(object);
    EXPECT_LE(count_unlike(viewed(scene), render(scene), 48), 20);
    scene.add(rectangle({150, 100})).rotate({0, 90, 0}).at({-20, 0, 0}).fill("#0a08");
    for (const Viewer viewer : {Viewer::librsvg, Viewer::poppler})
      EXPECT_LE(count_unlike(viewed(scene, viewer), render(scene), 64), 60);
  }
}

TEST(Images, AreAveragedWhenSmall) {
  const Folder folder;
  Image checks{301, 301};
  for (int i = 0; i < 301 * 301; ++i)
    checks.pixels.push_back(i % 2 == 0 ? Pixel{0, 0, 0, 255} : Pixel{255, 255, 255, 255});
  save(checks, folder / "checks.png");
  const Image image = render({.canvas = {20, 20}, .objects = {artwork(folder / "checks.png", 23)}});
  for (int i = 0; i < 20; ++i) EXPECT_TRUE(shows(image, i, i / 2, "gray", 4));
}

}  // namespace
}  // namespace limn::test
