// Vector output, as other people's viewers draw it, against the raster.
#include <random>
#include <sstream>

#include "support/folder.hpp"
#include "support/pictures.hpp"
#include "support/soup.hpp"
#include "support/viewers.hpp"

namespace limn::test {
namespace {

int unlike(const Scene& scene, Viewer viewer = Viewer::librsvg, double zoom = 2, int tolerance = 32) {
  return count_unlike(viewed(scene, viewer, zoom), rendered(scene, zoom), tolerance);
}

class Seeded : public testing::TestWithParam<int> {
 protected:
  static Viewer viewer() { return GetParam() % 7 == 0 ? Viewer::poppler : Viewer::librsvg; }
};
INSTANTIATE_TEST_SUITE_P(Vector, Seeded, testing::Range(0, 30));

TEST_P(Seeded, RandomFillsMatchTheRaster) { EXPECT_LE(unlike(Soup::random(GetParam()).scene(), viewer()), 8); }

TEST_P(Seeded, CoincidingFillsMatchTheRaster) { EXPECT_LE(unlike(Soup::on_grid(GetParam()).scene(), viewer()), 8); }

TEST(Vector, InkAndUnfilledFacesMatchTheRaster) {
  int knotted = 0;
  for (int seed = 0; seed < 30; ++seed) {
    Scene scene = (seed % 4 < 2 ? Soup::random : Soup::on_grid)(seed).scene();
    scene.objects.erase(scene.objects.begin() + 10, scene.objects.end());
    for (int i = 0; Object& object : scene.objects) {
      if (++i % 4 == 0) object.fill("none").occlude();
      object.stroke(i % 3 == 0 ? "navy" : "orange", 2).edges(Edges::outline).name(i % 2 == 0 ? "even" : "");
    }
    // Where three lines run within a width of each other, the two back ends may stack them differently.
    const int wrong = unlike(scene, seed % 7 == 0 ? Viewer::poppler : Viewer::librsvg, 2, 64);
    EXPECT_LE(wrong, 120) << seed;
    knotted += wrong > 12 ? 1 : 0;
  }
  EXPECT_LE(knotted, 3);
}

TEST_P(Seeded, StackedBoxesMatchTheRaster) {
  std::mt19937 random(GetParam());
  Scene scene{.canvas = {160, 160}, .camera = seen_from(static_cast<View>(GetParam() % 7))};
  if (GetParam() % 3 == 0) scene.camera = {.focal_length = 200, .yaw = 30, .pitch = 20};
  const auto place = [&] { return 20.0 * static_cast<double>(random() % 4) - 30; };
  for (int i = 0; i < 12; ++i) {
    Object& box = scene.add(mesh(cube(i % 2 == 0 ? 10 : 20, 1 + i % 3))).at({place(), place(), place()});
    box.fill(Color(random() % 256, random() % 256, 200)).opacity(GetParam() % 2 == 1 && i % 5 == 0 ? 0.6 : 1);
    if (GetParam() % 5 == 0) box.dots("#0008", 5);
  }
  EXPECT_LE(unlike(scene, viewer()), 8);
}

TEST_P(Seeded, FlatShapesThatCutThroughEachOtherMatchTheRaster) {
  std::mt19937 random(GetParam());
  const auto any = [&](int most) { return static_cast<double>(random() % (2 * most + 1)) - most; };
  Scene scene{.canvas = {160, 160}, .camera = {.focal_length = GetParam() % 4 == 0 ? 70.0 : 300.0, .yaw = 20}};
  const std::array shapes{ellipse({90, 50}), rectangle({80, 60}, 15), star(5, 90, 50), cylinder(50, 40),
                          regular_polygon(200, 70)};
  for (std::size_t i = 0; i < 10; ++i) {
    Object& shape = scene.add(shapes[i % shapes.size()]).at({any(60), any(60), 10 * any(3)});
    if (i % 3 != 0) shape.rotate({any(90), any(90), any(90)});
    shape.fill(Color(random() % 256, random() % 256, 200)).opacity(GetParam() % 2 == 1 && i % 4 == 0 ? 0.6 : 1);
  }
  EXPECT_LE(unlike(scene, viewer()), 8);
}

TEST_P(Seeded, LabelsAmongFillsMatchTheRaster) {
  std::mt19937 random(GetParam());
  const auto some = [&] { return static_cast<double>(random() % 100) - 50; };
  Scene scene = Soup::random(GetParam()).scene();
  scene.objects.erase(scene.objects.begin() + GetParam() % 5, scene.objects.end());
  scene.add(disc(50)).fill(GetParam() % 2 == 0 ? "teal" : "#0a08").at({some(), some(), some()});
  if (GetParam() % 3 == 0) scene.add(box(Vec3(40))).fill("none").occlude().at({some(), some(), some()});
  for (int i = 0; i < 6; ++i) {
    Object& label = scene.add(text("Bog", 50)).fill(i % 2 == 0 ? "navy" : "orange").at({some(), some(), 4 * some()});
    if (i == 0) label.sprite(false).rotate({0, some(), some()});
  }
  EXPECT_LE(unlike(scene, viewer()), 8);
}

TEST(Vector, LabelsThatOverlapStayWhole) {
  const auto shape_of_far = [](bool is_covered) {
    Scene scene{.canvas = {200, 100}};
    scene.add(text("far", 60)).at({0, 0, 10});
    if (is_covered) scene.add(text("near", 60)).fill("red");
    std::vector<Vec2> points;
    const Page page = vectorize(scene);
    for (const Page::Polyline& line : std::get<Page::Path>(page.marks.at(0).shape)) points.append_range(line.points);
    return points;
  };
  EXPECT_EQ(shape_of_far(true), shape_of_far(false));
}

TEST(Vector, TransparentPagesMatchTheRaster) {
  for (int seed = 0; seed < 12; seed += 2) {
    Scene scene = Soup::random(seed).scene();
    scene.canvas.background = "none";
    scene.objects[5].fill("none").occlude();
    scene.add(disc(60)).fill("#0a08").at({0, 0, -200});
    EXPECT_LE(unlike(scene, Viewer::librsvg, 2, 32), 8) << seed;
  }
}

// Dark faces on white, filling the page: any light pixel is a seam.
Scene dark_surface(int cuts) {
  MeshData ball = cube(1, cuts);
  for (Vec3& point : ball.points) point *= 150 / std::sqrt(point.x * point.x + point.y * point.y + point.z * point.z);
  Scene scene{.canvas = {160, 160}, .camera = {.orthographic = true, .yaw = 20, .pitch = 30}};
  scene.add(mesh(ball)).fill("#444");
  return scene;
}

TEST(Vector, HasNoSeamsInAnyViewerAtAnyZoom) {
  for (const int cuts : {3, 12, 150}) {
    for (const auto& [viewer, zoom] : {std::pair{Viewer::librsvg, 0.5},
                                       {Viewer::librsvg, 1},
                                       {Viewer::librsvg, 9},
                                       {Viewer::poppler, 3},
                                       {Viewer::chromium, 2}}) {
      EXPECT_LE(unlike(dark_surface(cuts), viewer, zoom, 8), 4) << cuts << " cuts at zoom " << zoom;
    }
  }
}

TEST(Vector, DoesNotFattenTheSilhouette) {
  Scene scene{.canvas = {200, 200}, .camera = {.orthographic = true, .yaw = 25, .pitch = 30}};
  scene.add(mesh(cube(50))).fill("#f00");
  EXPECT_NEAR(darkness(viewed(scene)), darkness(render(scene)), 12);
  scene.objects = {model(kBunny).scale(80).fill("#f00")};
  EXPECT_NEAR(darkness(viewed(scene, Viewer::librsvg, 8)) / darkness(rendered(scene, 8)), 1, 0.002);
}

TEST(Vector, RealModelsMatchTheRasterInEveryStyle) {
  const Mesh motor = load_mesh(kMotor);
  for (const Look look : {Look::shaded, Look::outline, Look::technical}) {
    for (const auto view : {std::optional<View>(), {View::front}, {View::top}}) {
      const Scene scene = studio_scene(motor, {look, view, {900, 900}});
      EXPECT_LE(unlike(scene, Viewer::librsvg, 1, look == Look::shaded ? 16 : 110), 30) << static_cast<int>(look);
    }
  }
  EXPECT_LE(unlike(studio_scene(motor), Viewer::chromium, 1, 16), 30);
}

TEST(Vector, AModelOfGlassOnAFloorMatchesTheRaster) {
  Scene scene{.canvas = {400, 400}, .camera = {.focal_length = 500, .pitch = 25}};
  scene.add(model(kBunny)).scale(130).opacity(0.6);
  scene.add(rectangle(-9e3, -9e3, 9e3, 9e3)).rotate({90, 0, 0}).at({0, 100, 0}).fill("tan");
  EXPECT_LE(unlike(scene, Viewer::librsvg, 2, 16), 30);
}

TEST(Vector, NestedGlassMatchesTheRaster) {
  for (const double opacity : {0.1, 0.7}) {
    Scene scene{.canvas = {160, 160}, .camera = {.focal_length = 300, .yaw = 20, .pitch = 10}};
    for (int i = 0; i < 6; ++i)
      scene.add(sphere(130 - 20 * i))
          .at({4 * i, 0, 0})
          .fill(Color(50 * i, 250 - 50 * i, 200 * (i % 2)))
          .opacity(opacity);
    scene.add(box({150, 20, 20})).fill("black");
    EXPECT_LE(unlike(scene, Viewer::librsvg, 2, 12), 8) << opacity;
  }
}

TEST(Vector, ADeepSceneMatchesTheRasterAndShowsThroughACrack) {
  std::mt19937 random(5);
  std::uniform_real_distribution<double> within(-1, 1);
  const auto point = [&](double reach) { return Vec3{within(random), within(random), within(random)} * reach; };
  Scene scene{.canvas = {160, 160}, .camera = {.orthographic = true}};
  for (int i = 0; i < 5000; ++i)
    scene.add(polygon({point(20), point(20), point(20)})).at(point(90)).fill(Color(random() % 256, random() % 256, 0));
  EXPECT_LE(unlike(scene, Viewer::librsvg, 4), 120) << "of 409,600 pixels";

  // Two walls leave a fiftieth of a pixel between them.
  scene.add(rectangle(-99, -99, 0.3, 99, -200)).fill("black");
  scene.add(rectangle(0.32, -99, 99, 99, -200)).fill("black");
  const Page page = vectorize(scene);
  const auto is_colored = [](const Page::Mark& mark) { return std::get<Color>(mark.paint) != Color("black"); };
  EXPECT_GT(std::ranges::count_if(page.marks, is_colored), 10);
}

// Some lie in one plane, and some seeds put other things among them, or the eye between them.
TEST_P(Seeded, APileOfPanesMatchesTheRaster) {
  std::mt19937 random(GetParam());
  std::uniform_real_distribution<double> within(-1, 1);
  const auto point = [&](double reach) { return Vec3{within(random), within(random), within(random)} * reach; };
  const auto color = [&] { return Color(random() % 256, random() % 256, random() % 256, 0.3F); };
  Scene scene{.canvas = {160, 160}, .camera = {.focal_length = 400, .yaw = 3.0 * GetParam(), .pitch = 15}};
  for (int i = 0; i < 30; ++i)
    scene.add(i % 3 == 0 ? star(5, 90, 60) : rectangle({70, 70})).at(glm::round(point(30))).fill(color());
  for (int i = 0; i < 20; ++i) scene.add(rectangle({30, 30})).at(point(9) + Vec3(55, 0, 0)).fill(color());
  if (GetParam() % 2 == 1) scene.add(disc(20)).at(point(30)).fill("black");
  if (GetParam() % 3 == 1) scene.add(box(Vec3(15))).at(point(30));
  if (GetParam() % 5 == 1) scene.add(rectangle({40, 40})).at(point(30)).rotate(point(20)).fill(color());
  EXPECT_LE(unlike(scene, viewer()), 8);
}

TEST(Vector, APileOfPanesIsPaintedWholeFromTheBack) {
  constexpr int kPanes = 200;
  Scene scene{.canvas = {200, 200}, .camera = {.focal_length = 900, .yaw = 20, .pitch = 15}};
  for (int i = 0; i < kPanes; ++i) {
    const int depth = i * 77 % kPanes;
    scene.add(rectangle({100, 100})).at({i % 7, i % 5, depth / 4.0}).fill(Color(depth, 0, 0, 0.1F));
  }
  const Page page = vectorize(scene);
  ASSERT_EQ(page.marks.size(), kPanes);
  for (int i = 0; i < kPanes; ++i) EXPECT_EQ(std::get<Color>(page.marks[i].paint).red, kPanes - 1 - i);
}

TEST(Vector, HugeAndTinyDiscsMatchTheRaster) {
  Scene scene = flat_scene();
  scene.add(disc(2e7)).at({100 - 1e7, 100, 5}).fill("teal");
  scene.add(disc(3)).at({100, 50, 0}).fill("red");
  EXPECT_EQ(unlike(scene, Viewer::poppler), 0);
}

// Enough objects for threads to share, with every kind of table that a share has to renumber.
TEST(Vector, ManyObjectsGiveTheSameBytesOnOneThread) {
  const std::vector<Object> kinds{
      disc(6).fill("teal").name("disc"),
      box(Vec3(6)).stroke("navy").hidden_stroke({"gray", 1, {2, 2}}).crease_stroke({"red"}),
      path({{0, 0, 0}, {9, 4, 3}}).stroke("maroon").arrow(Arrow::end),
      path({{0, 0, 0}, {4, 9, 3}}).stroke({"gold", 2, {}, true}),
      rectangle({8, 6}).fill(linear_gradient({"white", "green"})),
      rectangle({8, 6}).rotate({0, 180, 0}).fill("red").back("lime"),
      sphere(7).shading(Shading::none).fill("plum"),
      cone(9, 9).shading(Shading::hatch),
      group({mesh({.points = {{0, 0, 0}}}).dots("black", 2)}).name("dot").orbit({Axis::z, 4}).repeat(3)};
  constexpr int kMembers = 151;
  std::vector<Object> members;
  members.reserve(kMembers);
  for (int i = 0; i < kMembers; ++i)
    members.push_back(Object(kinds[i % kinds.size()]).at({i % 13 * 11, i / 13 * 11, i % 3}));
  Scene scene{.canvas = {500, 500}, .camera = {.orthographic = true}};
  scene.add(group(members)).orbit({Axis::z, 120}).repeat(3).at({-70, -70, 0});
  const auto outputs = [&] {
    std::ostringstream out;
    for (const Format format : {Format::png, Format::svg, Format::hpgl}) save(scene, out, {.format = format});
    return std::move(out).str();
  };
  ASSERT_GT(census(scene).objects, 512);
  std::string alone;
  with_threads(1, [&] { alone = outputs(); });
  EXPECT_TRUE(outputs() == alone);
}

TEST(Vector, WovenLinesPassOverAndUnder) {
  Scene scene = flat_scene();
  for (const double side : {-1, 1}) {
    scene.add(path({{20, 100 + 40 * side, 20 * side}, {180, 100 + 40 * side, -20 * side}})).stroke("red", 10);
    scene.add(path({{100 + 40 * side, 20, -20 * side}, {100 + 40 * side, 180, 20 * side}})).stroke("blue", 10);
  }
  const Image image = viewed(scene);
  EXPECT_TRUE(shows(image, 60, 60, "red"));
  EXPECT_TRUE(shows(image, 140, 60, "blue"));
  EXPECT_TRUE(shows(image, 140, 140, "red"));
  EXPECT_TRUE(shows(image, 60, 140, "blue"));
}

}  // namespace
}  // namespace limn::test
