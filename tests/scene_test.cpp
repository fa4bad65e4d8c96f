#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include "support/folder.hpp"
#include "support/pictures.hpp"

namespace limn::test {
namespace {

using testing::HasSubstr;

Vec2 dark_center(const Image& image) {
  Vec2 sum(0);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) sum += Vec2(x + 0.5, y + 0.5) * (1 - image.at(x, y).green / 255.0);
  }
  return sum / darkness(image);
}

// Where a small black disc lands, from the middle of the canvas.
testing::AssertionResult lands(Object object, const Vec2& wanted, double time = 0,
                               const Camera& camera = {.focal_length = 100}) {
  const Scene scene{.canvas = {300, 300}, .camera = camera, .objects = {object.fill("black")}};
  const Vec2 found = dark_center(render(scene, {time})) - 150.0;
  if (glm::distance(found, wanted) < 0.05) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is at " << found.x << ", " << found.y;
}

Object spot(const Vec3& position) { return group({disc(12).at(position)}); }

TEST(Space, PerspectiveDividesByDepth) {
  EXPECT_TRUE(lands(spot({60, -30, 50}), {40, -20}));
  EXPECT_TRUE(lands(spot({60, -30, 50}), {60, -30}, 0, {.orthographic = true}));
  EXPECT_TRUE(
      lands(spot({60, -30, 50}), {30, -40}, 0, {.focal_length = 100, .vanishing_point = Vec2(100, 150), .zoom = 2}));
}

TEST(Space, RotationsAreRightHandedAndXComesFirst) {
  EXPECT_TRUE(lands(spot({50, 0, 0}).rotate({0, 0, 90}), {0, 50}));
  EXPECT_TRUE(lands(spot({0, 0, 50}).rotate({0, 90, 0}), {50, 0}));
  EXPECT_TRUE(lands(spot({0, 0, 50}).rotate({90, 0, 0}), {0, -50}));
  EXPECT_TRUE(lands(spot({0, 25, 0}).scale({1, 2, 1}).rotate({90, 90, 0}).at({0, 7, 0}), {50, 7}));
}

TEST(Space, TheCameraLooksFromTheRightAndAbove) {
  EXPECT_TRUE(lands(spot({50, 10, 0}), {0, 20}, 0, {.focal_length = 100, .yaw = 90}));
  EXPECT_TRUE(lands(spot({10, -50, 0}), {20, 0}, 0, {.focal_length = 100, .pitch = 90}));
}

TEST(Motion, SpinOrbitAndBounce) {
  EXPECT_TRUE(lands(spot({50, 0, 0}).rotate({0, 0, 30}).spin({0, 0, 30}), {0, 50}, 2));
  EXPECT_TRUE(lands(spot({0, 10, 0}).orbit({.radius = 50, .speed = 45}), {0, 20}, 2));
  EXPECT_TRUE(lands(disc(12).orbit({.axis = Axis::x, .radius = 50, .phase = 180}), {0, -50}));
  for (const auto& [start, time, x] :
       {std::array{10.0, 1.0, 40.0}, {10, 3, 20}, {10, 4, 10}, {-70, 1, -40}, {120, 3, 30}}) {
    EXPECT_TRUE(lands(disc(12).at({start, 0, 0}).bounce({Axis::x, 0, 60, 30}), {x, 0}, time));
  }
}

TEST(Style, IsInheritedAndOpacityMultiplies) {
  Scene scene = flat_scene();
  scene.add(group({rectangle(0, 0, 50, 50).opacity(0.5), rectangle(50, 0, 100, 50).fill("red")}))
      .fill("black")
      .opacity(0.5);
  const Image image = render(scene);
  EXPECT_TRUE(shows(image, 25, 25, "#bfbfbf"));
  EXPECT_TRUE(shows(image, 75, 25, "#ff8080"));
}

TEST(Style, FadeFollowsTheScale) {
  Scene scene{.canvas = {100, 100}, .camera = {.focal_length = 100}};
  scene.add(disc(100)).at({0, 0, 300}).fill("black").fade(2);
  EXPECT_TRUE(shows(render(scene), 50, 50, "gray"));
}

TEST(Style, EverythingShowsByDefault) {
  const std::vector<Vec3> points{{-20, 0, 0}, {20, 0, 0}, {0, 30, 0}};
  for (const Object& object :
       {disc(20), polygon(points), path(points), closed_path(points), mesh({.points = points}),
        mesh({.points = points, .lines = {{0, 1}}}), mesh({.points = points, .faces = {{0, 1, 2}}})}) {
    EXPECT_GT(darkness(render({.camera = {.fit = true}, .objects = {object}})), 10);
  }
}

TEST(Size, ScalesThePictureAndItsInkToFit) {
  Scene scene = flat_scene();
  scene.add(path({{50, 0, 0}, {50, 200, 0}})).stroke("black", 4);
  const Image image = render(scene, {.size = Size{600, 400}});
  EXPECT_NEAR(darkness(image), 8 * 400, 1);
  EXPECT_NEAR(dark_center(image).x, 200, 0.01);
}

Bounds drawn_bounds(const Image& image) {
  Bounds bounds;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y).red < 250) bounds.add({x + 0.5, y + 0.5, 0});
    }
  }
  return bounds;
}

TEST(Fit, CentresAModelOfAnySizeInEveryView) {
  for (const double size : {1e-7, 1e8}) {
    MeshData data = cube(size);
    for (Vec3& point : data.points) point = point * Vec3(1, 2, 3) + 500 * size;
    for (const auto view : {std::optional<View>(), {View::top}, {View::iso}}) {
      const Bounds drawn = drawn_bounds(render(studio_scene(Mesh(data), {.view = view, .size = {300, 200}})));
      EXPECT_LT(glm::distance(drawn.center(), Vec3(150, 100, 0)), 4);
      EXPECT_NEAR(std::max(drawn.size().x / 280, drawn.size().y / 180), 1, 0.03);
    }
  }
}

TEST(Fit, FillsTheCanvasWhereverTheVanishingPointIs) {
  Scene scene{.canvas = {300, 200}, .camera = {.vanishing_point = Vec2(150, 0), .yaw = 20, .fit = true}};
  scene.add(mesh(cube(5))).crease_stroke({"black", 30});
  const Bounds drawn = drawn_bounds(render(scene));
  EXPECT_TRUE(drawn.low.y > 2 && drawn.high.y < 198 && drawn.size().y > 140);
}

TEST(Fit, KeepsTheWholeAnimationInView) {
  for (const auto focal_length : {std::optional<double>(), {50}}) {
    Scene scene{
        .canvas = {120, 90}, .camera = {.focal_length = focal_length, .pitch = 30, .fit = true}, .animation = {10, 3}};
    scene.add(mesh(cube(2e4))).orbit({.radius = 7e5, .speed = 120}).spin({50, 0, 0}).fill("black");
    for (int frame = 0; frame < frame_count(scene); ++frame) {
      const Bounds drawn = drawn_bounds(render(scene, {frame / 10.0}));
      EXPECT_TRUE(!drawn.empty() && drawn.low.x > 2 && drawn.low.y > 2 && drawn.high.x < 118 && drawn.high.y < 88)
          << frame;
    }
  }
}

TEST(Color, ReadsCss) {
  for (const char* css : {"tomato", " Tomato", "#ff6347", "#FF6347ff", "rgb(255, 99, 71)", "rgb(100% 99 71 / 1)",
                          "hsl(9.13deg, 100%, 63.9%)"}) {
    EXPECT_EQ(Color(css), Color(255, 99, 71)) << css;
  }
  EXPECT_EQ(Color("#369"), Color(0x33, 0x66, 0x99));
  EXPECT_EQ(Color("rgba(1, 2, 3, 50%)"), Color(1, 2, 3, 0.5));
  EXPECT_THAT(error_of([] { std::ignore = Color("tomatoe"); }), HasSubstr("did you mean 'tomato'"));
  for (const char* css : {"", "#12345", "#12g", "rgb(1, 2)", "rgb(a, b, c)", "rgb(nan, 0, 0)", "lab(1 2 3)"}) {
    EXPECT_THAT(error_of([&] { std::ignore = Color(css); }), HasSubstr("not a colour")) << css;
  }
}

TEST(Library, RefusesWhatMakesNoSense) {
  EXPECT_THAT(error_of([] { disc(1).at({0, NAN, 0}); }), HasSubstr("position"));
  EXPECT_THAT(error_of([] { disc(1).opacity(2); }), HasSubstr("opacity"));
  EXPECT_THAT(error_of([] { mesh({.points = {{0, 0, 0}}, .faces = {{0, 0, 4}}}); }), HasSubstr("point 4"));
  EXPECT_THAT(error_of([] { render({.canvas = {0, 10}}); }), HasSubstr("width"));
  EXPECT_THAT(error_of([] { render({.objects = {group({disc(1).repeat(2000)}).repeat(2000)}}); }), HasSubstr("repeat"));
  EXPECT_THAT(error_of([] { render({.objects = {model(kBunny).repeat(9000)}}); }), HasSubstr("triangles"));
}

}  // namespace
}  // namespace limn::test
