#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>
#include <random>

#include "support/pictures.hpp"
#include "support/soup.hpp"
#include "support/viewers.hpp"

namespace limn::test {
namespace {

TEST(Ink, IsHiddenAndTintedAsARayFindsAlongItsCentreline) {
  int checked = 0;
  for (int seed = 0; seed < 60; ++seed) {
    if (seed % 3 == 2) continue;  // Those pass the eye.
    const Soup soup = Soup::random(seed);
    const Vec3 from = soup.shapes[0].points[0] * 0.7;
    const Vec3 to = -soup.shapes[1].points[1] * 0.7;
    Scene scene = soup.scene();
    const Shot shot{.size = Size{4 * Soup::kSize, 4 * Soup::kSize}};
    const Image bare = render(scene, shot);
    scene.add(path({from, to})).stroke("magenta", 0.75);
    const Image image = render(scene, shot);
    const auto ink_at = [&](double t) {
      const Vec3 point = soup.seen(glm::mix(from, to, t));
      return std::pair(soup.color_at(point, point.z, Vec3(255, 0, 255)), soup.color_at(point, point.z, Vec3(0)));
    };
    const double step = 0.25 / glm::distance(Vec2(soup.seen(from)), Vec2(soup.seen(to)));
    for (int i = 1; i < 50; ++i) {
      const double t = i / 50.0;
      const auto [color, without] = ink_at(t);
      const auto is_steady = [&, there = color](int steps) { return ink_at(t + steps * step).first == there; };
      const glm::ivec2 pixel(Vec2(soup.seen(glm::mix(from, to, t))) * 4.0);
      if (!std::ranges::all_of(std::array{-5, -4, -3, -2, -1, 1, 2, 3, 4, 5}, is_steady)) continue;
      if (std::min(pixel.x, pixel.y) < 0 || std::max(pixel.x, pixel.y) >= image.width) continue;
      const Pixel& below = bare.at(pixel.x, pixel.y);
      const glm::ivec3 rgb =
          color == without ? glm::ivec3(below.red, below.green, below.blue) : glm::ivec3(color + 0.5);
      EXPECT_TRUE(shows(image, pixel.x, pixel.y, Color(rgb.r, rgb.g, rgb.b))) << "seed " << seed;
      ++checked;
    }
  }
  EXPECT_GT(checked, 1000);
}

// Only the faces near a few lines are indexed. Far more lines, all within a pixel, make that all of them.
TEST(Ink, IsHiddenAlikeByADenseModelWhetherItIsSparseOrNot) {
  for (const double zoom : {0.3, 1.0, 6.0}) {
    Scene scene{.canvas = {200, 200}, .camera = {.focal_length = 200, .yaw = 31, .pitch = 17, .zoom = zoom}};
    for (int i = 0; i < 3; ++i)
      scene.add(mesh(cube(25, 40))).at({12 * i - 9, 7 * i, 55 * i - 50}).stroke("black").edges(Edges::crease);
    scene.add(disc(30)).at({-30, -20, -90}).fill("red");
    const Image sparse = render(scene);
    EXPECT_GT(darkness(sparse), 20);
    for (int i = 0; i < 12'000; ++i) scene.add(path({{0, 0, -60}, {0.01, 0, -60}})).stroke("black", 0.01);
    EXPECT_LE(count_differing(sparse, render(scene), 1), 9) << zoom;
  }
}

TEST(Ink, CoversItsAreaAtAnyWidthAndAngle) {
  for (const double width : {0.3, 1.0, 2.5, 12.0}) {
    for (double angle = 0; angle < 180; angle += 19) {
      Scene scene{.canvas = {200, 200}, .camera = {.focal_length = 100}};
      scene.add(path({{-160.3, 0.6, 100}, {159.7, 0.6, 100}})).rotate({0, 0, angle}).stroke("black", width);
      const double area = 160 * width + std::numbers::pi * width * width / 4;
      EXPECT_NEAR(darkness(render(scene)), area, 0.03 * area) << width << " at " << angle;
    }
  }
}

TEST(Ink, DoesNotDarkenAtJoinsOrWhereItRepeats) {
  Scene whole = flat_scene();
  whole.add(path({{10, 20, 0}, {190, 110, 0}})).stroke("#0008", 3);
  std::vector<Vec3> points;
  for (int i = 0; i <= 900; ++i) points.emplace_back(10 + 0.2 * i, 20 + 0.1 * i, 0);
  Scene pieces = flat_scene();
  pieces.add(path(points)).stroke("#0008", 3);
  EXPECT_EQ(count_differing(render(whole), render(pieces), 3), 0);
  pieces.objects = {path({{10, 20, 0}, {190, 110, 0}, {10, 20, 0}}).stroke("#0008", 3)};
  EXPECT_EQ(count_differing(render(whole), render(pieces), 1), 0);
}

TEST(Ink, KeepsItsFullWidthBesideAnOccluder) {
  Scene scene = flat_scene();
  scene.add(rectangle(0, 101, 200, 200, -10)).fill("blue");
  scene.add(path({{0, 100, 0}, {200, 100, 0}})).stroke("black", 12);
  scene.add(path({{0, 103, 0}, {200, 103, 0}})).stroke("red", 30);
  const Image image = render(scene);
  EXPECT_TRUE(shows(image, 100, 104, "black"));
  EXPECT_TRUE(shows(image, 100, 90, "white"));
}

TEST(Ink, IsHiddenByTheEdgeBetweenTwoFacesAndTintedOnce) {
  for (const auto& [fill, seen] : {std::pair{"blue", "blue"}, {"#0000ff80", "#7f0080"}}) {
    Scene scene = flat_scene();
    scene.add(rectangle(20, 20, 100, 180)).fill(fill);
    scene.add(rectangle(100, 20, 180, 180)).fill(fill);
    scene.add(path({{100, 0, 5}, {100, 200, 5}})).stroke("red", 4);
    const Image image = render(scene);
    EXPECT_TRUE(shows(image, 100, 10, "red"));
    EXPECT_TRUE(shows(image, 100, 100, seen));
  }
}

TEST(Ink, InAFacesPlaneShowsUnlessTheFaceIsLater) {
  for (const double yaw : {0, 40, 80, 200}) {
    Scene scene{.canvas = {200, 200}, .camera = {.focal_length = 400, .yaw = yaw, .pitch = yaw / 4}};
    scene.add(rectangle(-80, -80, 80, 80)).fill("lime");
    scene.add(path({{-50, -30, 0}, {50, 30, 0}})).stroke("black", 4);
    EXPECT_TRUE(shows(render(scene), 100, 100, "black")) << yaw;
    std::swap(scene.objects[0], scene.objects[1]);
    EXPECT_TRUE(shows(render(scene), 100, 100, "lime")) << yaw;
  }
}

TEST(Ink, NearerIsOnTopThenLater) {
  for (const double z : {-0.5, 0.0, 0.5}) {
    Scene scene{.canvas = {200, 200}, .camera = {.orthographic = true}};
    scene.add(path({{-50, 0, z - 100}, {50, 0, z + 100}})).stroke("red", 12);
    scene.add(path({{0, -50, 80}, {0, 50, -80}})).stroke("blue", 12);
    const Image image = render(scene);
    for (const int x : {95, 104}) {
      for (const int y : {95, 104}) EXPECT_TRUE(shows(image, x, y, z < 0 ? "red" : "blue")) << z;
    }
  }
}

TEST(Ink, IsCutAtTheNearPlaneAndNotMirrored) {
  Scene scene{.canvas = {200, 200}, .camera = {.focal_length = 100}};
  scene.add(path({{0, 20, 100}, {0, 20, -900}})).stroke("black", 2);
  EXPECT_NEAR(darkness(render(scene)), 2 * 90 + std::numbers::pi / 2, 1);
}

double ink_length(const MeshData& data, View view, Edges edges, bool occlude = true) {
  Scene scene{.canvas = {400, 400}, .camera = seen_from(view)};
  scene.add(mesh(data)).fill("none").occlude(occlude).stroke("black", 2).edges(edges);
  return darkness(render(scene)) / 2;
}

TEST(Edges, OfACubeHaveTheRightLength) {
  const double side = 200 * std::sqrt(2.0 / 3);
  for (const int cuts : {1, 4}) {
    const MeshData data = cube(100, cuts);
    EXPECT_NEAR(ink_length(data, View::iso, Edges::outline), 9 * side, 12);
    EXPECT_NEAR(ink_length(data, View::iso, Edges::silhouette), 6 * side, 8);
    EXPECT_NEAR(ink_length(data, View::iso, Edges::crease, false), 12 * side, 20);
    EXPECT_NEAR(ink_length(data, View::front, Edges::silhouette), 800, 2);
    EXPECT_NEAR(ink_length(data, View::front, Edges::all), 800 + 400 * (cuts - 1), 10 * cuts);
    EXPECT_EQ(ink_length(data, View::iso, Edges::boundary), 0);
  }
}

TEST(Edges, IgnoreWinding) {
  MeshData mixed = cube(100, 4);
  for (std::size_t face = 0; face < mixed.faces.size(); face += 3) {
    std::swap(mixed.faces.indices[4 * face], mixed.faces.indices[4 * face + 2]);
  }
  EXPECT_NEAR(ink_length(mixed, View::iso, Edges::outline), ink_length(cube(100), View::iso, Edges::outline), 2);
}

TEST(Edges, IgnoreATriangleThatOnlyClosesATJunction) {
  const MeshData square{.points = {{-50, -50, 0}, {50, -50, 0}, {50, 50, 0}, {-50, 50, 0}, {0, 0, 0}},
                        .faces = {{0, 1, 2}, {0, 4, 3}, {4, 2, 3}, {0, 2, 4}}};
  EXPECT_NEAR(ink_length(square, View::front, Edges::outline), 400, 2);
}

TEST(Edges, DoNotOpenWhereAnExporterMissedZero) {
  MeshData data = cube(40, 2);
  for (int i = 0; Vec3& point : data.points) point += Vec3(glm::equal(point, Vec3(0))) * (1e-14 * ++i);
  EXPECT_EQ(Mesh(data).open_edge_count(), 0);
  // An axis may have small numbers throughout.
  data = cube(40, 2);
  for (Vec3& point : data.points) point *= Vec3(1e6, 1e-9, 1);
  EXPECT_EQ(Mesh(data).points().size(), 26);
}

TEST(Edges, CreasesFollowTheAngle) {
  Scene scene{.canvas = {200, 200}, .camera = {.orthographic = true}};
  const double rise = 50 * std::tan(20 * std::numbers::pi / 180);
  Object& roof = scene.add(
      mesh({.points = {{-50, -50, rise}, {0, -50, 0}, {50, -50, rise}, {-50, 50, rise}, {0, 50, 0}, {50, 50, rise}},
            .faces = {{0, 1, 4, 3}, {1, 2, 5, 4}}}));
  roof.fill("none").stroke("black", 4);
  EXPECT_TRUE(shows(render(scene), 100, 100, "black"));
  roof.crease_angle(40);
  EXPECT_TRUE(shows(render(scene), 100, 100, "white"));
}

TEST(Edges, OfDoubledFacesCountOnce) {
  MeshData doubled = cube(100, 2);
  for (std::size_t face = 0, count = doubled.faces.size(); face < count; ++face) {
    const auto corners = doubled.faces[face];
    doubled.faces.add({corners[3], corners[2], corners[1], corners[0]});
  }
  EXPECT_NEAR(ink_length(doubled, View::iso, Edges::outline), ink_length(cube(100), View::iso, Edges::outline), 2);
}

TEST(Ink, KeepsItsDashesAndItsStrengthBehindGlass) {
  for (const Dash dash : {Dash{}, Dash{12, 14}}) {
    Scene scene = flat_scene();
    scene.add(path({{-20, 100, 9}, {220, 100, 9}})).stroke({"#0008", 6, dash});
    const Image bare = render(scene);
    for (int i = 0; i < 20; ++i)
      scene.add(rectangle(10 * i, 50, 10 * i + 10, 150)).fill(i % 2 == 0 ? "#ff000006" : "#00ffff06");
    EXPECT_EQ(count_differing(render(scene), bare, 12), 0);
    const Image vector = viewed(scene);
    EXPECT_TRUE(dash.off > 0 ? shows(vector, 113, 100, "white", 12)
                             : testing::AssertionResult(count_unlike(vector, bare, 24) == 0));
  }
}

// Some panes lie in one plane, and on odd seeds some cut through the others.
TEST(Ink, IsTintedByADeepPileOfGlassAsARayFinds) {
  for (int seed = 0; seed < 4; ++seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> within(0, 1);
    Soup soup{.camera = {.orthographic = true}, .shapes = {}};
    for (int i = 0; i < 150; ++i) {
      const double z = std::floor(60 * within(random));
      const double tilt = seed % 2 == 1 && i % 20 == 0 ? 40 : 0;
      const Color color(random() % 256, random() % 256, random() % 256, 0.04F);
      const double left = -90 * within(random);
      const double right = 90 * within(random);
      soup.shapes.push_back({{{{left, 20, z - tilt}, {right, 20, z + tilt}, {0, -900, z}}}, 0, color});
    }
    Scene scene = soup.scene();
    scene.add(path({{-80, 0, 200}, {80, 0, 200}})).stroke("black");
    double checked = 0;
    for (const Page::Mark& mark : vectorize(scene).marks) {
      const auto* ink = std::get_if<Page::Ink>(&mark.paint);
      if (ink == nullptr) continue;
      const Color& color = ink->stroke.color;
      for (const Page::Polyline& line : std::get<Page::Path>(mark.shape)) {
        const double length = glm::distance(line.points.front(), line.points.back());
        if (length < 0.2) continue;
        const Vec3 wanted = soup.color_at((line.points.front() + line.points.back()) / 2.0, 200, Vec3(0));
        EXPECT_LT(glm::distance(wanted, Vec3(color.red, color.green, color.blue)), 2) << "seed " << seed;
        checked += length;
      }
    }
    EXPECT_GT(checked, 120) << "of 160 pixels";
  }
}

TEST(Ink, GoesRoundADisc) {
  Scene scene = flat_scene();
  scene.add(disc(120)).at({100, 100, 0}).fill("white").stroke("black", 4);
  EXPECT_NEAR(darkness(render(scene)), std::numbers::pi * 120 * 4, 8);
}

}  // namespace
}  // namespace limn::test
