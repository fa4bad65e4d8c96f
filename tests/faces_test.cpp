
#include <algorithm>
#include <numbers>

#include <glm/geometric.hpp>

#include "base/simd.hpp"
#include "support/folder.hpp"
#include "support/pictures.hpp"
#include "support/soup.hpp"

namespace limn::test {
namespace {

TEST(Faces, RandomScenesMatchRayCasting) {
  for (int seed = 0; seed < 12; ++seed) {
    const Soup soup = Soup::random(seed);
    EXPECT_LE(count_unlike(render(soup.scene()), soup.ray_cast(), 24), 6) << "seed " << seed;
  }
}

TEST(Faces, CoincidingScenesMatchRayCasting) {
  for (int seed = 0; seed < 12; ++seed) {
    const Soup soup = Soup::on_grid(seed);
    EXPECT_LE(count_unlike(render(soup.scene()), soup.ray_cast(), 24), 6) << "seed " << seed;
  }
}

TEST(Faces, CoverTheirArea) {
  Scene scene = flat_scene();
  scene.add(polygon({{10, 20, 0}, {190, 33, 5}, {71, 180, 9}})).fill("black");
  EXPECT_NEAR(darkness(render(scene)), (180 * 160 - 13 * 61) / 2.0, 5);
}

TEST(Faces, EdgesHaveEightLevels) {
  for (int eighths = 0; eighths <= 8; ++eighths) {
    Scene scene = flat_scene();
    scene.add(rectangle(0, 0, 50 + eighths / 8.0, 50 + eighths / 8.0)).fill("black");
    const Image image = render(scene);
    EXPECT_NEAR(image.at(50, 20).red, 255 - 255 * eighths / 8.0, 1);
    EXPECT_NEAR(image.at(20, 50).red, 255 - 255 * eighths / 8.0, 1);
  }
}

TEST(Faces, HolesAndCrossingsAreEvenOdd) {
  Scene scene = flat_scene();
  scene.add(polygon({{0, 0, 0}, {100, 0, 0}, {100, 100, 0}, {0, 100, 0}}, {{{20, 20, 0}, {60, 20, 0}, {60, 60, 0}}}))
      .fill("black");
  scene.add(polygon({{100, 100, 0}, {200, 200, 0}, {200, 100, 0}, {100, 200, 0}})).fill("black");
  EXPECT_NEAR(darkness(render(scene)), 10'000 - 800 + 5000, 25);
}

TEST(Faces, LaterWinsInOnePlaneAtAnyAngleAndSize) {
  for (const double size : {1e-6, 1.0, 1e6}) {
    for (double yaw = 3; yaw < 360; yaw += 21) {
      const Vec3 site(size * 5e6, 0, size * 4e6);
      Scene scene{.canvas = {200, 200},
                  .camera = {.focal_length = 300 * size, .target = site, .yaw = yaw, .pitch = 17, .zoom = 1 / size}};
      scene.add(rectangle(-20, -30, 25, 30)).scale(size).at(site).rotate({0, 0, 13}).fill("red");
      scene.add(rectangle(-60, -60, 70, 60)).scale(size).at(site).fill("blue");
      const Image both = render(scene);
      scene.objects.pop_front();
      EXPECT_EQ(count_unlike(both, render(scene), 0), 0) << size << " at " << yaw;
    }
  }
}

TEST(Faces, SharedEdgesAndTJunctionsHaveNoSeams) {
  for (const double opacity : {1.0, 0.5}) {
    Scene scene{.canvas = {200, 200}, .camera = {.focal_length = 900, .yaw = 20, .pitch = 11}};
    std::vector<Object> tiles{rectangle(-400, -400, 3, 400)};
    for (int row = -400; row < 400; row += 16) tiles.push_back(rectangle(3, row, 400, row + 16));
    scene.add(group(tiles)).rotate({0, 0, 29}).fill("black").opacity(opacity);
    const Image image = render(scene);
    scene.objects = {rectangle(-900, -900, 900, 900).fill("black").opacity(opacity)};
    EXPECT_EQ(count_differing(image, render(scene), 1), 0);
  }
}

TEST(Faces, FaintLayersAddUp) {
  Scene scene = flat_scene();
  for (int layer = 0; layer < 500; ++layer) scene.add(rectangle(0, 0, 20, 20, layer)).fill("black").opacity(0.001);
  EXPECT_NEAR(render(scene).at(10, 10).red, 255 * std::pow(0.999, 500), 1);
}

TEST(Faces, DeepGlassMatchesRayCasting) {
  // Large panes bury most of each other, but lean so that the buried ones differ from place to place.
  Soup soup{{.orthographic = true}, {}};
  for (int i = 0; i < 60; ++i) {
    const auto corner = [&](double x, double y) {
      return Vec3(x, y, 3 * i + (i % 5 == 0 ? x * std::sin(i) + y * std::cos(i) : 0));
    };
    soup.shapes.push_back({{corner(-400, 3 * i - 190), corner(400, -200), corner(0, 500)},
                           0,
                           Color(i * 97 % 256, i * 57 % 256, i * 23 % 256, 0.3)});
  }
  EXPECT_LE(count_unlike(render(soup.scene()), soup.ray_cast(), 6), 6);
}

TEST(Faces, FlatShadingFollowsTheLight) {
  Scene scene{.canvas = {200, 200}, .camera = {.orthographic = true}};
  scene.add(mesh(cube(50))).fill("white").rotate({0, 45, 0});
  const Image image = render(scene);
  EXPECT_NEAR(image.at(70, 100).red, 255 * (0.25 + 0.75 * 1.1 / std::sqrt(2 * 1.01)), 1);
  EXPECT_NEAR(image.at(130, 100).red, 255 * (0.25 + 0.75 * 0.3 / std::sqrt(2 * 1.01)), 1);
}

// Separate polygons are never left out as a solid's inner side can be.
Object as_polygons(const MeshData& data) {
  std::vector<Object> faces;
  for (std::size_t face = 0; face < data.faces.size(); ++face) {
    std::vector<Vec3> points;
    for (const auto index : data.faces[face]) points.push_back(data.points[index]);
    faces.push_back(polygon(points));
  }
  return group(faces).shading(Shading::flat);
}

TEST(Faces, SolidsDrawAlikeMirroredInsideOutTwistedOrFromWithin) {
  std::vector<MeshData> solids;
  for (const int cuts : {1, 5}) {
    solids.push_back(cube(40, cuts));
    for (Vec3& point : solids.emplace_back(cube(40, cuts)).points) point.x *= (point.y + 15) / 40;
    std::ranges::reverse(solids.emplace_back(cube(40, cuts)).faces.indices);
  }
  for (const MeshData& data : solids) {
    for (const Vec3 scale : {Vec3(1), Vec3(-1, 1, 1), Vec3(20), Vec3(1, 1, 0)}) {
      Scene scene{.canvas = {200, 200}, .camera = {.focal_length = 300, .yaw = 50, .pitch = 20}};
      scene.objects = {mesh(data).scale(scale)};
      const Image solid = render(scene);
      scene.objects = {as_polygons(data).scale(scale)};
      EXPECT_EQ(count_unlike(solid, render(scene), 8), 0);
    }
  }
}

TEST(Faces, TheInsideOfASolidShowsThroughItsHoles) {
  for (int seed = 0; seed < 20; ++seed) {
    const MeshData whole = cube(50, 6);
    MeshData data{.points = whole.points};
    for (std::size_t face = 0; face < whole.faces.size(); ++face) {
      std::vector<std::uint32_t> ring(std::from_range, whole.faces[face]);
      if (seed % 2 == 1 || (seed % 5 == 0 && face == 100)) std::ranges::reverse(ring);
      if ((face + 3 * seed) % 41 != 0) data.faces.add(ring);
    }
    Scene scene{.canvas = {200, 200}, .camera = {.focal_length = 300, .yaw = 37.0 * seed, .pitch = 7.0 * seed - 60}};
    scene.objects = {mesh(data).stroke("black").edges(Edges::all)};
    const Image solid = render(scene);
    scene.objects = {as_polygons(data).stroke("black")};
    EXPECT_LE(count_unlike(solid, render(scene), 24), 2) << seed;
  }
}

TEST(Faces, UnfilledOccludersShowTheBackground) {
  Scene scene = flat_scene();
  scene.canvas.background = "none";
  scene.add(rectangle(0, 0, 200, 200, 10)).fill("red");
  scene.add(rectangle(20, 20, 60, 60)).fill("none").occlude();
  scene.add(disc(40)).at({100, 100, 0}).fill("none").occlude();
  scene.add(rectangle(140, 20, 180, 60)).fill("none");
  const Image image = render(scene);
  EXPECT_TRUE(shows(image, 40, 40, "none"));
  EXPECT_TRUE(shows(image, 100, 100, "none"));
  EXPECT_TRUE(shows(image, 160, 40, "red"));
}

TEST(Faces, TransparentPicturesHaveStraightAlpha) {
  Scene scene = flat_scene();
  scene.canvas.background = "none";
  scene.add(rectangle(0, 0, 50.5, 50)).fill("#ff8000");
  EXPECT_EQ(render(scene).at(50, 20), (Pixel{255, 128, 0, 128}));
}

TEST(Discs, CoverTheirAreaAtAnySize) {
  for (const double diameter : {0.6, 1.5, 3.0, 24.0, 150.0}) {
    Scene scene = flat_scene();
    const int copies = diameter < 10 ? 30 : 1;
    for (int i = 0; i < copies; ++i) scene.add(disc(diameter)).at({100 - 3.13 * i, 100 + 3.07 * i, 0}).fill("black");
    const double area = copies * std::numbers::pi * diameter * diameter / 4;
    EXPECT_NEAR(darkness(render(scene)), area, area * (diameter < 10 ? 0.05 : 0.002)) << diameter;
  }
}

TEST(Discs, AHugeOneHasASharpEdge) {
  Scene scene = flat_scene();
  scene.add(disc(2e7)).at({100.25 - 1e7, 100, 0}).fill("black");
  EXPECT_NEAR(darkness(render(scene)), 200 * 100.25, 2);
}

TEST(Dots, AreNearerThanTheirCentreByTheirRadius) {
  Scene scene = flat_scene();
  scene.add(mesh({.points = {{50, 50, 9}, {150, 50, 11}}})).dots("red", 20);
  scene.add(rectangle(0, 0, 200, 200)).fill("blue");
  const Image image = render(scene);
  EXPECT_TRUE(shows(image, 50, 50, "red"));
  EXPECT_TRUE(shows(image, 150, 50, "blue"));
}

// Enough of them to a tile that they are put in order of depth, at depths that fall on the borders of its slabs.
TEST(Faces, OfManySolidStrokesTheNearestShowsAndThenTheLater) {
  for (const double tilt : {0.0, 30.0}) {
    Scene scene = flat_scene();
    const auto line = [&](double z, int pieces) {
      std::vector<Vec3> points;
      points.reserve(pieces + 1);
      for (int i = 0; i <= pieces; ++i) points.emplace_back(200.0 * i / pieces, 110, z + tilt * i / pieces);
      return path(points);
    };
    for (int i = 0; i <= 32; ++i) {
      const int level = i * 7 % 33;
      scene.add(line(10 * level, 17)).stroke({"red", 4 + level / 2.0, {}, true});
      scene.add(line(10 * level + 1e-4, 23)).stroke({Color(0, 7 * level, 255), 4 + level / 2.0, {}, true});
    }
    const Image image = render(scene);
    for (int x = 5; x < 195; x += 5) {
      // Each level is a quarter of a pixel wider on each side than the one in front.
      EXPECT_TRUE(shows(image, x, 110, Color(0, 0, 255)));
      for (int y = 2; y < 10; ++y) EXPECT_TRUE(shows(image, x, 110 + y, Color(0, 7 * (4 * y - 6) + 3, 255), 6));
    }
  }
}

Scene busy_scene() {
  Scene scene = Soup::random(7).scene();
  scene.add(model(kBunny)).scale(60).stroke("navy", 1.5);
  scene.add(model(kMotor)).scale(0.3).fill("none").stroke("#c008", 0.7).edges(Edges::all).dots("teal", 3);
  return scene;
}

TEST(Frames, DoNotDependOnThreadsOrOnEarlierFrames) {
  const Scene scene = busy_scene();
  const Shot shot{.size = Size{701, 533}};
  Image alone;
  with_threads(1, [&] { alone = render(scene, shot); });
  Renderer renderer;
  Image reused;
  renderer.render(Soup::random(1).scene(), {.size = Size{900, 900}}, reused);
  renderer.render(scene, shot, reused);
  EXPECT_TRUE(alone.pixels == reused.pixels);
}

TEST(Faces, ASolidStrokeCoversWhatIsWithinHalfItsWidth) {
  for (const int steps : {7, 40, 300}) {
    std::vector<Vec3> points;
    for (int i = 0; i <= steps; ++i) {
      const double t = 6.0 * i / steps;
      points.emplace_back(70 * std::cos(t), 60 * std::sin(2 * t), 30 * t);
    }
    Scene scene{.canvas = {200, 200}, .camera = {.orthographic = true}};
    scene.add(path(points)).stroke({"black", 18, {}, true});
    const Image image = render(scene);
    int wrong = 0;
    for (int i = 0; i < 200 * 200; ++i) {
      const Vec2 pixel = Vec2(i % 200, i / 200) - 99.5;
      double nearest = 1e9;
      for (int k = 0; k < steps; ++k) {
        const Vec2 from(points[k]);
        const Vec2 way = Vec2(points[k + 1]) - from;
        const double share = std::clamp(glm::dot(pixel - from, way) / glm::dot(way, way), 0.0, 1.0);
        nearest = std::min(nearest, glm::distance(pixel, from + way * share));
      }
      wrong += (nearest < 8.2 && image.pixels[i].red != 0) || (nearest > 9.8 && image.pixels[i].red != 255) ? 1 : 0;
    }
    EXPECT_EQ(wrong, 0) << steps;
  }
}

TEST(Frames, LeaveNoTraceInTheRenderersOwnPicture) {
  Scene plain{.canvas = {400, 300}};
  plain.add(box(Vec3(50))).orbit({.axis = Axis::z, .radius = 110, .speed = 100});
  Scene tinted = plain;
  tinted.canvas.background = "gold";
  Scene layered = plain;
  layered.in_front = {disc(40).at({30, 30, 0})};
  const Scene paper = on_paper(plain);
  Renderer renderer;
  Image other;
  for (int k = 0; const Scene* scene : std::vector<const Scene*>{&plain, &plain, &tinted, &plain, &layered, &plain,
                                                                 &paper, &plain, &plain, &plain, &plain}) {
    const Shot shot{.time = 1.0 * k++, .size = Size{400, k < 11 ? 300 : 280}};
    if (k == 9) renderer.render(plain, {}, other);
    EXPECT_TRUE(renderer.render(*scene, shot).pixels == render(*scene, shot).pixels) << k;
  }
}

TEST(Frames, AreAlikeOnEveryInstructionSet) {
  const Scene scene = busy_scene();
  const Image best = render(scene, {.size = Size{333, 251}});
  const std::int64_t widest = simd_target();
  for (const std::int64_t target : {HWY_AVX2, HWY_SSSE3}) {
    simd_target() = std::max(widest, target);
    EXPECT_LE(count_differing(render(scene, {.size = Size{333, 251}}), best, 2), 10) << target;
  }
  simd_target() = widest;
}

}  // namespace
}  // namespace limn::test
