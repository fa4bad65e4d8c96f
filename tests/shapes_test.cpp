#include <gmock/gmock.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "support/folder.hpp"
#include "support/pictures.hpp"
#include "support/viewers.hpp"

namespace limn::test {
namespace {

using std::numbers::pi;

Scene showing(Object object, View view = View::front) {
  return {.canvas = {240, 240}, .camera = seen_from(view), .objects = {std::move(object)}};
}

double area_of(Object object, View view = View::front) {
  return darkness(render(showing(object.fill("black").shading(Shading::none), view)));
}

TEST(Shapes, CoverTheirAreas) {
  const std::vector<std::tuple<Object, View, double>> cases{
      {rectangle({120, 80}, 20), View::front, 9600 - (4 - pi) * 400},
      {ellipse({200, 100}), View::front, pi * 5000},
      {regular_polygon(6, 200), View::front, 1.5 * std::sqrt(3) * 1e4},
      {star(4, 200, 60), View::front, 4 * 100 * 30 * std::sqrt(0.5)},
      {curved_path(Curve("M-60 0Q0 -180 60 0z")), View::front, 2.0 / 3 * 120 * 90},
      {curved_path(Curve("m-50,0a50,50 0 10100,0z")), View::front, pi * 1250},
      {curved_path(Curve().line_to({0, 0, 0}).line_to({0, 0, 90}).arc_to({60, 0, 90}, {60, 0, 0}).close()), View::top,
       pi * 1350},
      {box({100, 60, 30}), View::right, 1800},
      {sphere(200), View::iso, pi * 1e4},
      {sphere(100).scale({2, 1, 1}), View::top, pi * 5000},
      {hemisphere(200), View::front, pi * 5000},
      {cylinder(100, 150), View::front, 15'000},
      {cone(100, 150), View::left, 7500},
      {torus(140, 40), View::top, pi * 140 * 40},
      {rectangle({60, 40}).at({0, 0, 0}).extrude(70), View::top, 4200},
      {polygon({{-90, -90, 0}, {90, -90, 0}, {0, 90, 0}}, {{{-10, -10, 0}, {10, -10, 0}, {0, 10, 0}}}).extrude(50),
       View::front, 16'000},
      {polygon({{50, 0, 0}, {100, 0, 0}, {100, 20, 0}, {50, 20, 0}}).lathe(90), View::top, pi * 7500 / 4},
      {surface([](double u, double v) { return Vec3(v * std::cos(u), v * std::sin(u), v); }, {0, 2 * pi}, {50, 100},
               {.steps = 200}),
       View::top, pi * 7500},
  };
  for (int i = 0; const auto& [object, view, area] : cases)
    EXPECT_NEAR(area_of(object, view), area, 0.004 * area) << "case " << i++;
}

TEST(Shapes, CurvesStaySmoothAtAnySize) {
  for (const Object& object : {ellipse({2, 2}), sphere(2), cylinder(2, 1).rotate({90, 0, 0})}) {
    Scene scene{.canvas = {4, 4},
                .camera = {.orthographic = true},
                .objects = {Object(object).fill("black").shading(Shading::none)}};
    // An error of a tenth of a pixel all round.
    EXPECT_NEAR(darkness(render(scene, {.size = Size{2000, 2000}})), pi * 250'000, 0.1 * pi * 1000);
  }
}

TEST(Shapes, PathDataHasEveryCommand) {
  const auto picture = [](const char* data) { return render(showing(curved_path(Curve(data)).stroke("black", 3))); };
  EXPECT_EQ(count_differing(
                picture("m-90-9 20,0h1e1v.2e2q10-30 20 0t20 0c0 9 9 30 20 0s9-9 20 0z"),
                picture("M-90 -9L-70 -9H-60V11Q-50 -19 -40 11Q-30 41 -20 11C-20 20 -11 41 0 11C11 -19 9 2 20 11Z")),
            0);
  for (const char* data : {"L1 1", "M1", "M0 0X", "M0 0z1", "M0 0A1 1 0 2 0 5 5"})
    EXPECT_THROW(Curve{data}, Error) << data;
}

TEST(Shapes, HaveABackAndABoxHasSides) {
  const Object card = rectangle({80, 80}).fill("red").back("blue");
  EXPECT_TRUE(shows(render(showing(card)), 120, 120, "red"));
  EXPECT_TRUE(shows(render(showing(card, View::back)), 120, 120, "blue"));
  const Object die =
      box(Vec3(80), {.front = "red", .right = "lime", .top = "blue"}).fill("black").shading(Shading::none);
  for (const auto& [view, color] :
       {std::pair{View::front, "red"}, {View::right, "lime"}, {View::top, "blue"}, {View::left, "black"}}) {
    EXPECT_TRUE(shows(render(showing(die, view)), 120, 120, color));
  }
}

TEST(Shapes, SolidsShowTheirFrontsOutside) {
  std::vector<Object> solids{sphere(99), cone(99, 99), torus(99, 40), hemisphere(99), star(5, 99, 50).extrude(30)};
  for (const double x : {-1, 1}) {
    solids.push_back(polygon({{20 * x, -40, 0}, {90 * x, 0, 0}, {20 * x, 40, 0}},
                             {{{30 * x, -9, 0}, {60 * x, 0, 0}, {30 * x, 9, 0}}})
                         .lathe(200));
    solids.push_back(path({{0, -40 * x, 0}, {60, 0, 0}, {0, 40 * x, 0}}).lathe());
  }
  for (Object& solid : solids) {
    for (const View view : {View::iso, View::back}) {
      const Image image = render(showing(solid.fill("black").back("red"), view));
      EXPECT_LE(std::ranges::count_if(image.pixels, [](const Pixel& p) { return p.red > p.green + 64; }), 0)
          << &solid - solids.data();
    }
  }
}

TEST(Shapes, SpritesFaceTheEye) {
  EXPECT_NEAR(area_of(group({rectangle({80, 40}).sprite()}).scale(2).rotate({0, 70, 0}), View::top), 12'800, 1);
  EXPECT_NEAR(area_of(text("Hi", 90), View::right), area_of(text("Hi", 90).sprite(false)), 1);
  EXPECT_EQ(area_of(text("Hi", 90).sprite(false), View::right), 0);
  EXPECT_GT(area_of(text("Hi", 90).extrude(20), View::right), 1200);
}

TEST(Balls, MeetInACurve) {
  Scene scene = showing(group({sphere(120).at({-20, 0, 0}).fill("blue"), sphere(120).at({20, 0, -20}).fill("red")})
                            .shading(Shading::none));
  for (const Image& image : {render(scene), viewed(scene)}) {
    for (int y = -40; y <= 40; y += 8) {
      for (int x = -40; x <= 40; ++x) {
        const auto front = [&](double cx, double cz) {
          return cz - std::sqrt(3600 - std::pow(x + 0.5 - cx, 2) - std::pow(y + 0.5, 2));
        };
        const double lead = front(-20, 0) - front(20, -20);
        if (std::abs(lead) > 4) {
          EXPECT_TRUE(shows(image, 120 + x, 120 + y, lead > 0 ? "red" : "blue"));
        }
      }
    }
  }
}

TEST(Balls, APlainOneIsOneEllipse) {
  Scene scene{.canvas = {300, 300}, .camera = {.focal_length = 200}};
  scene.add(sphere(90)).at({70, -50, 0}).fill("black").shading(Shading::none);
  const Page page = vectorize(scene);
  ASSERT_EQ(page.marks.size(), 1);
  const Vec2 radii = std::get<Page::Ellipse>(page.marks[0].shape).radii;
  EXPECT_GT(radii.x, 1.05 * radii.y);
  EXPECT_LE(count_differing(viewed(scene), render(scene), 80), 0);
}

TEST(SolidStrokes, ScaleWithDepthAndAreHalfTheirWidthNearer) {
  Scene scene{.canvas = {240, 240}, .camera = {.focal_length = 100}};
  scene.add(path({{-100, 0, 100}, {100, 0, 100}})).stroke({.width = 40, .solid = true});
  EXPECT_NEAR(darkness(render(scene)), 2000 + 100 * pi, 4);
  for (const auto& [z, color] : {std::pair{81.0, "black"}, {79.0, "red"}}) {
    Scene walled = scene;
    walled.add(rectangle({50, 50})).at({0, 0, z}).fill("red");
    EXPECT_TRUE(shows(render(walled), 120, 120, color));
  }
}

TEST(SolidStrokes, DoNotDarkenAtTheirJoins) {
  const Scene scene = showing(
      path({{-90, 60, 0}, {-40, -70, 30}, {0, 60, 0}, {2, 58, -90}, {80, -60, 0}}).stroke({"#0008", 30, {}, true}));
  for (const Image& image : {render(scene), viewed(scene)})
    EXPECT_NEAR(std::ranges::min(image.pixels, {}, &Pixel::red).red, 119, 1);
  EXPECT_LE(count_unlike(viewed(scene), render(scene), 12), 0);
}

TEST(Lines, HaveDashesArrowsAndGrids) {
  const std::vector<Vec3> line{{-100, 0, 0}, {-33, 0, 0}, {95, 0, 0}};
  EXPECT_NEAR(darkness(render(showing(path(line).stroke({"black", 4, {10, 10}, true})))), 10 * (40 + 4 * pi), 8);
  const Image arrow = render(showing(path(line).stroke("black", 4).arrow(Arrow::end)));
  EXPECT_TRUE(shows(arrow, 203, 125, "black"));
  EXPECT_TRUE(shows(arrow, 203, 114, "black"));
  EXPECT_TRUE(shows(arrow, 31, 125, "white"));
  EXPECT_NEAR(darkness(render(showing(grid({200, 100}, 50).stroke("black", 2), View::top))), 2 * (5 * 100 + 3 * 200),
              40);
}

TEST(Lines, AnArrowheadIsWholeOrHiddenWithItsTip) {
  const Object arrow = path({{-100, 0, 0}, {95, 0, 0}, {95, 0, 0}}).stroke({"black", 4, {2, 12}}).arrow(Arrow::end);
  const Image whole = render(showing(arrow));
  for (int i = 0; i < 8; ++i) EXPECT_TRUE(shows(whole, 200 + 2 * i, 127 - i, "black"));
  EXPECT_EQ(darkness(render(showing(group({arrow, rectangle({240, 60}).at({0, 0, -2}).fill("white")})))), 0);
}

TEST(Plots, APoleIsAGapAndLeavesTheRestSmooth) {
  const Image tangent =
      render(showing(curve([](double t) { return Vec3(40 * t, 0, 20 * std::tan(t)); }, {-3, 3}).stroke("black", 3)));
  EXPECT_TRUE(shows(tangent, 120 + 63, 120, "white"));
  const Image steep = render(
      showing(curve([](double t) { return Vec3(40 * t, 0, 20 * std::exp(1 / t)); }, {-3, 3}).stroke("black", 3)));
  for (int x = 40; x < 115; x += 5)
    EXPECT_TRUE(shows(steep, 120 + x, static_cast<int>(120 - 20 * std::exp(40 / (x + 0.5))), "black", 30));
}

TEST(Plots, AreUprightAndColouredByHeight) {
  const Object ramp =
      surface([](double x, double y) { return Vec3(x, y, y); }, {-100, 100}, {0, 100}, {.colors = {"black", "red"}});
  const Image image = render(showing(Object(ramp).shading(Shading::none)));
  EXPECT_TRUE(shows(image, 120, 45, Color(191, 0, 0), 6));
  EXPECT_TRUE(shows(image, 120, 130, "white"));
  const Object root = curve([](double t) { return Vec3(t, 0, std::sqrt(t) * 10); }, {-100, 100}).stroke("black", 4);
  EXPECT_TRUE(shows(render(showing(root)), 120 + 64, 120 - 80, "black"));
}

TEST(Light, MovesAndMakesToonBands) {
  Scene scene = showing(box(Vec3(100)).fill("white"), View::right);
  scene.light = {{1, 0, 0}, 0.2};
  EXPECT_TRUE(shows(render(scene), 120, 120, "#333"));
  scene.light.follows_camera = false;
  EXPECT_TRUE(shows(render(scene), 120, 120, "white"));

  // Lit from the eye, the borders are circles on which the cosine is 0.2 and 0.6.
  scene = showing(sphere(200).fill("red").shading(Shading::toon));
  scene.light = {{0, 0, -1}, 0};
  const Image image = render(scene);
  for (int degrees = 0; degrees < 360; degrees += 7) {
    const Vec2 way(std::cos(degrees * pi / 180), std::sin(degrees * pi / 180));
    for (const auto& [radius, red] : {std::pair{78.5, 255}, {81.5, 182}}) {
      const glm::ivec2 pixel(way * radius + 120.0);
      EXPECT_TRUE(shows(image, pixel.x, pixel.y, Color(red, 0, 0)));
    }
  }
}

TEST(Light, TheToonBunnyIsASmallFile) {
  EXPECT_LT(svg_of(studio_scene(load_mesh(kBunny), {.look = Look::toon, .size = {1920, 1080}})).size(), 100'000);
}

TEST(Fog, ThickensWithDepthOnFacesAndInk) {
  Scene scene = flat_scene();
  scene.fog = Fog{0, 200, "red"};
  scene.add(polygon({{0, 0, 0}, {200, 0, 200}, {200, 90, 200}, {0, 90, 0}})).fill("black");
  scene.add(path({{0, 150, 0}, {200, 150, 200}})).stroke("black", 4);
  for (const Image& image : {render(scene), viewed(scene)}) {
    for (const int x : {20, 100, 180}) {
      for (const int y : {40, 150}) EXPECT_TRUE(shows(image, x, y, Color(255 * x / 200, 0, 0), 6));
    }
  }
}

TEST(Layers, LieUnderAndOverEverythingWhateverTheCamera) {
  Scene scene{.canvas = {200, 200}, .camera = {.yaw = 40, .pitch = 20}};
  scene.behind = {path({{0, 100, -900}, {200, 100, -900}}).stroke("blue", 9)};
  scene.add(disc(80)).fill("red").stroke("black", 9);
  scene.in_front = {rectangle({20, 20}).at({60, 100, 900}).fill("lime")};
  for (const Image& image : {render(scene), viewed(scene)}) {
    EXPECT_TRUE(shows(image, 10, 100, "blue"));
    EXPECT_TRUE(shows(image, 100, 100, "red"));
    EXPECT_TRUE(shows(image, 60, 100, "lime"));
  }
}

}  // namespace
}  // namespace limn::test
