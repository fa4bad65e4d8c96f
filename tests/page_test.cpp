// What a Page and its files are made of.
#include <gmock/gmock.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "support/folder.hpp"
#include "support/pictures.hpp"
#include "support/soup.hpp"
#include "support/viewers.hpp"

namespace limn::test {
namespace {

using testing::HasSubstr;

const Page::Path& path_of(const Page::Mark& mark) { return std::get<Page::Path>(mark.shape); }

bool is_circle(const Page::Mark& mark) { return std::holds_alternative<Page::Ellipse>(mark.shape); }

// Of all strokes of that width.
double length_of(const Page& page, double width = 1) {
  double length = 0;
  for (const Page::Mark& mark : page.marks) {
    const auto* stroke = std::get_if<Page::Ink>(&mark.paint);
    if (stroke == nullptr || stroke->stroke.width != width) continue;
    for (const auto& [points, closed] : path_of(mark)) {
      for (std::size_t i = 0; i + (closed ? 0 : 1) < points.size(); ++i)
        length += glm::distance(points[i], points[(i + 1) % points.size()]);
    }
  }
  return length;
}

Scene seen(View view, std::vector<Object> objects) {
  return {.canvas = {400, 400}, .camera = seen_from(view), .objects = {group(std::move(objects))}};
}

const double kIsoSide = 100 * std::sqrt(2.0 / 3);

TEST(Page, ACubeIsThreePathsHoweverItIsDivided) {
  for (const int cuts : {1, 7}) {
    const Page page = vectorize(seen(View::iso, {mesh(cube(50, cuts)), mesh(cube(20)).fill("red"), disc(30)}));
    ASSERT_EQ(page.marks.size(), 3);
    for (const Page::Mark& mark : page.marks) {
      ASSERT_EQ(path_of(mark).size(), 1);
      EXPECT_LE(path_of(mark)[0].points.size(), 8);
    }
  }
}

TEST(Page, AWallStaysWholeBehindAPicture) {
  Scene scene = flat_scene();
  scene.add(rectangle(10, 10, 190, 190)).fill("navy");
  scene.add(rectangle(50, 50, 90, 120)).fill("gold");
  const Page page = vectorize(scene);
  ASSERT_EQ(page.marks.size(), 2);
  ASSERT_EQ(path_of(page.marks[0]).size(), 1);
  EXPECT_THAT(path_of(page.marks[0])[0].points,
              testing::UnorderedElementsAre(Vec2(10, 10), Vec2(190, 10), Vec2(190, 190), Vec2(10, 190)));
}

TEST(Page, DiscsStayCirclesUnlessPierced) {
  Scene scene = flat_scene();
  scene.add(rectangle(0, 0, 200, 200, 50)).fill("tan");
  scene.add(rectangle(80, 0, 120, 200)).fill("navy");
  scene.add(disc(40)).at({80, 50, 20}).fill("#f008");
  scene.add(disc(40)).at({80, 120, -20}).stroke("black");
  EXPECT_EQ(std::ranges::count_if(vectorize(scene).marks, is_circle), 3);
  scene.add(polygon({{40, 45, 0}, {75, 45, 40}, {75, 55, 40}, {40, 55, 0}})).at({10, 0, 0});
  EXPECT_EQ(std::ranges::count_if(vectorize(scene).marks, is_circle), 2);
}

TEST(Page, TouchingGlassOfOnePaintIsOneTranslucentPath) {
  Scene scene = flat_scene();
  scene.add(group({rectangle(10, 10, 100, 100), rectangle(100, 40, 150, 80)})).fill("red").opacity(0.5);
  scene.add(rectangle(60, 60, 120, 150, -5)).fill("blue");
  const Page page = vectorize(scene);
  ASSERT_EQ(page.marks.size(), 2);
  EXPECT_EQ(std::get<Color>(page.marks[0].paint), Color(255, 0, 0, 0.5));
  EXPECT_EQ(path_of(page.marks[0]).at(0).points.size(), 8);
}

TEST(Page, GlassThatOnlyBrushesOtherGlassStaysWhole) {
  const auto is_translucent = [](const Page::Mark& mark) { return std::get<Color>(mark.paint).alpha < 1; };
  for (const double shared : {2, 40}) {
    Scene scene = flat_scene();
    scene.add(rectangle(10, 10, 100, 100)).fill("red").opacity(0.5);
    scene.add(rectangle(100, 100 - shared, 190, 190)).fill("blue").opacity(0.5);
    EXPECT_EQ(std::ranges::count_if(vectorize(scene).marks, is_translucent), shared < 5 ? 2 : 0);
  }
}

// Bumpy, from 40 to 160 across and down, with the squares of 4 pixels that has(column, row).
Object wall(double depth, const std::function<bool(int, int)>& has) {
  MeshData data;
  for (int i = 0; i < 31 * 31; ++i) {
    const int column = i % 31;
    const int row = i / 31;
    data.points.emplace_back(40 + 4 * column, 40 + 4 * row, depth + std::sin(i * i));
    const auto corner = static_cast<std::uint32_t>(i);
    if (column == 30 || row == 30 || !has(column, row)) continue;
    data.faces.add({corner, corner + 1, corner + 32});
    data.faces.add({corner, corner + 32, corner + 31});
  }
  return mesh(std::move(data)).fill("black");
}

TEST(Page, ShowsJustWhatTheGapsInManyWallsLetThrough) {
  for (const int walls : {1, 2, 6}) {
    Scene scene = flat_scene();
    // Each is a little to the side of the last, and the slit that they leave is a quarter of a pixel wide.
    for (int i = 0; i < walls; ++i)
      scene.add(wall(-10.0 * (i + 1), [](int column, int) { return column != 14; }))
          .at({3.75 * i / std::max(walls - 1, 1), 0.7 * i, 0});
    const double slit = walls > 1 ? 0.25 : 4;
    for (int i = 0; i < 40; ++i) {
      scene.add(path({{95.5 - i, 50 + 2.3 * i, 0}, {100.5 + i, 50 + 2.3 * i, 0}})).stroke("red", 1);
      scene.add(path({{50 + i, 51 + 2.3 * i, 0}, {95.5, 52 + 2.3 * i, 0}})).stroke("red", 1);
    }
    EXPECT_NEAR(length_of(vectorize(scene)), 40 * slit, 0.5) << walls;

    for (int i = 0; i < walls; ++i) scene.objects[i].opacity(0.1);
    EXPECT_GT(length_of(vectorize(scene)), 2500) << walls;
  }
}

TEST(Page, AFaceBehindAWallShowsOnlyIfItIsBehindTheHole) {
  const auto is_red = [](const Page::Mark& mark) { return std::get<Color>(mark.paint) == Color("red"); };
  for (int step = 0; step < 60; ++step) {
    Scene scene = flat_scene();
    scene.add(wall(-10, [](int column, int row) { return column != 15 || row != 15; }));
    const double left = 70.25 + step;
    scene.add(polygon({{left, 90, 0}, {left + 15, 102, 0}, {left, 115, 0}})).fill("red").shading(Shading::none);
    EXPECT_EQ(std::ranges::any_of(vectorize(scene).marks, is_red), left < 104 && left + 15 > 100) << left;
  }
}

TEST(Page, LinesAreChainedAndDrawnOnce) {
  const Object wire = mesh(cube(50, 3)).fill("none").stroke("black");
  const Page front = vectorize(seen(View::front, {wire, wire, path({{-50, -50, 0}, {0, -50, 0}})}));
  ASSERT_EQ(front.marks.size(), 1);
  ASSERT_EQ(path_of(front.marks[0]).size(), 1);
  EXPECT_TRUE(path_of(front.marks[0])[0].closed);
  EXPECT_NEAR(length_of(front), 400, 0.05);

  const Page iso = vectorize(seen(View::iso, {Object(wire).occlude()}));
  EXPECT_NEAR(length_of(iso), 9 * kIsoSide, 0.1);
  EXPECT_EQ(path_of(iso.marks.at(0)).size(), 2);
}

TEST(Page, HiddenLinesAndCreasesHaveTheirOwnStrokes) {
  const Object box = mesh(cube(50, 4))
                         .fill("none")
                         .occlude()
                         .stroke("black", 3)
                         .crease_stroke({"black", 2})
                         .hidden_stroke({"gray", 1, {4, 4}});
  const Page iso = vectorize(seen(View::iso, {box}));
  EXPECT_NEAR(length_of(iso, 3), 6 * kIsoSide, 0.1);
  EXPECT_NEAR(length_of(iso, 2), 3 * kIsoSide, 0.1);
  EXPECT_NEAR(length_of(iso, 1), 3 * kIsoSide, 0.1);
  EXPECT_EQ(length_of(vectorize(seen(View::front, {box})), 1), 0);
}

TEST(Page, AHiddenStrokeAloneAddsOnlyHiddenLines) {
  Scene scene = flat_scene();
  scene.add(rectangle(20, 20, 100, 100, 9)).hidden_stroke({"gray", 2});
  scene
      .add(mesh(
          {.points = {{50, 0, 0}, {150, 0, 0}, {150, 60, 0}, {50, 60, 0}}, .faces = {{0, 1, 2, 3}}, .lines = {{0, 1}}}))
      .hidden_stroke({"gray", 3});
  EXPECT_NEAR(length_of(vectorize(scene), 2), 90, 0.1);
  EXPECT_NEAR(length_of(vectorize(scene), 1), 100, 0.1);
}

TEST(Page, DashesFallAlikeInTheRaster) {
  Scene scene = flat_scene();
  scene.add(rectangle(0, 0, 200, 200)).fill("white");
  scene.add(path({{10, 50, 9}, {63, 50, 9}, {63, 150, 9}})).hidden_stroke({"black", 2, {10, 8}});
  const Image image = render(scene);
  EXPECT_NEAR(darkness(image), 2 * (8 * 10 + 9) + 9 * std::numbers::pi, 6);
  EXPECT_EQ(count_differing(image, viewed(scene), 64), 0);
  EXPECT_EQ(count_differing(image, viewed(scene, Viewer::poppler), 64), 0);
}

TEST(Page, IntersectionsAreDrawnWhereSurfacesCut) {
  const Object bar = mesh(cube(20, 3)).scale({4, 1, 1});
  const Object block = mesh(cube(50, 2));
  for (const bool occlude : {true, false}) {
    const auto length = [&](const std::vector<Object>& parts) {
      return length_of(
          vectorize(seen(View::iso, {group(parts).fill("none").occlude(occlude).edges(Edges::intersection)})));
    };
    // The bar leaves by two squares of side 40; half of one can be seen.
    const double wanted = (occlude ? 2 : 8) * 0.4 * kIsoSide;
    EXPECT_NEAR(length({Object(bar).stroke("black"), block}), occlude ? wanted : 0, 0.5);
    EXPECT_NEAR(length({Object(bar).stroke("black"), Object(block).stroke("black")}), wanted, 0.5);
    EXPECT_EQ(length({Object(block).stroke("black")}), 0);
  }
}

TEST(Page, AMeshCutsThroughItselfAsTwoObjectsDoFromEveryView) {
  MeshData bar = cube(20, 3);
  for (Vec3& point : bar.points) point.x *= 4;
  MeshData both = cube(50, 76);  // So many triangles that it is searched in strips.
  const Object block = mesh(both);
  for (std::uint32_t& index : both.faces.indices) index += bar.points.size();
  both.points.insert(both.points.begin(), bar.points.begin(), bar.points.end());
  for (std::size_t i = 0; i < bar.faces.size(); ++i) both.faces.add(bar.faces[i]);
  const Object whole = mesh(both);
  // The last two are too large to use what the mesh keeps, and pass the eye.
  for (const Camera& camera : {seen_from(View::iso), Camera{.focal_length = 400, .yaw = 130, .pitch = -20},
                               Camera{.orthographic = true, .target = {50, 20, 20}, .yaw = 30, .pitch = 20, .zoom = 40},
                               Camera{.focal_length = 90, .target = {50, 0, 0}, .yaw = 60, .pitch = 10, .zoom = 0.5}}) {
    const auto length = [&](const std::vector<Object>& parts) {
      const Object drawn = group(parts).fill("none").stroke("black").hidden_stroke({"gray"}).edges(Edges::intersection);
      return length_of(vectorize({.canvas = {400, 400}, .camera = camera, .objects = {drawn}}));
    };
    EXPECT_GT(length({whole}), 30);
    EXPECT_NEAR(length({whole}), length({mesh(bar), block}), 0.5);
  }
}

TEST(Page, AFanOfThinTrianglesHidesWhatADiscWould) {
  constexpr std::uint32_t kCount = 3000;
  MeshData fan{.points = {{0, 0, 0}}};
  for (std::uint32_t i = 0; i < kCount; ++i) {
    const double angle = 2 * std::numbers::pi * i / kCount;
    fan.points.emplace_back(100 * std::cos(angle), 100 * std::sin(angle), 0);
    fan.faces.add({0, i + 1, (i + 1) % kCount + 1});
  }
  for (const double y : {0.0, 7.0, 60.0, -99.0}) {
    const Scene scene{.canvas = {400, 400},
                      .camera = {.orthographic = true},
                      .objects = {mesh(fan).fill("none").occlude(), path({{-150, y, 9}, {150, y, 9}})}};
    EXPECT_NEAR(length_of(vectorize(scene)), 300 - 2 * std::sqrt(100 * 100 - y * y), 0.05) << y;
  }
}

TEST(Page, TheLineBetweenFlushPartsIsAChoice) {
  Scene scene = seen(View::iso, {mesh(cube(50)).at({-50, 0, 0}), mesh(cube(50)).at({50, 0, 0})});
  scene.objects[0].stroke("black");
  EXPECT_NEAR(length_of(vectorize(scene)), 14 * kIsoSide, 0.2);
  scene.objects[0].flush_lines(false);
  EXPECT_NEAR(length_of(vectorize(scene)), 12 * kIsoSide, 0.2);
  scene.objects[0].hidden_stroke({"gray", 2});
  // A fourth length lies under a line that shows.
  EXPECT_NEAR(length_of(vectorize(scene), 2), 3 * kIsoSide, 0.2);
}

TEST(Page, NoPathIsTooLongForAnEditor) {
  std::vector<Vec3> teeth;
  teeth.reserve(70'000);
  for (int i = 0; i < 70'000; ++i) teeth.emplace_back(10 + i * 0.014, 20 + (i % 2) * 5 + (i % 7) * 0.3, 0);
  Scene scene{.canvas = {999, 100}, .camera = flat_scene().camera};
  scene.add(path(teeth)).at({0, 50, 0});
  MeshData comb;
  for (std::uint32_t i = 0; i < teeth.size(); ++i) {
    comb.points.insert(comb.points.end(), {teeth[i], {teeth[i].x, 50, 0}});
    if (i > 0) comb.faces.add({2 * i - 2, 2 * i, 2 * i + 1, 2 * i - 1});
  }
  scene.add(mesh(comb));
  scene.add(mesh(comb)).at({0, 45, 0}).shading(Shading::none).opacity(0.5);
  std::size_t total = 0;
  for (const Page::Mark& mark : vectorize(scene).marks) {
    std::size_t points = 0;
    for (const Page::Polyline& line : path_of(mark)) points += line.points.size();
    EXPECT_LE(points, 30'000);
    total += points;
  }
  EXPECT_GT(total, 130'000);
}

TEST(Svg, NamesBecomeLayersAndStayText) {
  Scene scene = flat_scene();
  scene.add(group({rectangle(0, 0, 50, 50).name("3 \"<b>&\xff\x01"), disc(9).at({90, 90, 0}).name("Käse").repeat(2)}))
      .name("toy")
      .stroke("red");
  const Folder folder;
  save(vectorize(scene), folder / "a.svg");
  const Outcome ids = folder.run("xmllint --xpath '//*[@id=\"toy\"]/*/@id' --encode UTF-8 a.svg");
  EXPECT_EQ(ids.err, "");
  EXPECT_THAT(ids.out, HasSubstr("_3___b____"));
  EXPECT_THAT(folder.read("a.svg"), HasSubstr("<g id=\"Käse\" inkscape:groupmode=\"layer\" inkscape:label=\"Käse\">"));
  EXPECT_EQ(folder.run("grep -o ' id=\"[^\"]*\"' a.svg | sort | uniq -d").out, "");
}

TEST(Svg, NumbersAreShort) {
  const Folder folder;
  const Page::Path path{{{{10, 0.5}, {9.75, 1}, {10.25, 1.5}}, true}, {{{0, 0}, {100, 0.004}}}};
  save(Page{{200, 100}, "none", 2, {{path, Color("#f00")}}}, folder / "a.svg");
  EXPECT_THAT(folder.read("a.svg"), HasSubstr(R"(<path fill="#f00" d="m10 .5-.25.5.5.5zm-10-.5 100 0"/>)"));
}

TEST(VectorFiles, HaveTheSameBytesOnAnyNumberOfThreads) {
  const Folder folder;
  folder.write("a.yaml", "camera: {fit: true, yaw: 20}\nobjects: [{type: model, stroke: red, file: " + kBunny +
                             "}, {type: disc, diameter: 1, opacity: 0.5, stroke: blue}]");
  for (const std::string kind : {"svg", "pdf"}) {
    ASSERT_EQ(folder.run("limn render a.yaml --threads 1 -o a --format " + kind).status, 0);
    EXPECT_TRUE(folder.run("limn render a.yaml -o - --format " + kind).out == folder.read("a"));
  }
}

TEST(Pdf, HasTheCanvasInPoints) {
  const Folder folder;
  EXPECT_THAT(folder.run("limn render " + kMotor + " -o a.pdf && pdfinfo a.pdf").out, HasSubstr("900 x 675 pts"));
}

TEST(Pdf, KeepsEveryLevelOfColour) {
  Scene scene = flat_scene();
  for (int level = 0; level < 256; ++level)
    scene.add(rectangle({8, 8})).at({level % 16 * 12 + 6, level / 16 * 12 + 6, 0}).fill(Color(level, 255 - level, 0));
  EXPECT_EQ(count_differing(viewed(scene, Viewer::poppler), render(scene)), 0);
}

TEST(Pdf, CarriesItsPaintsOverManyStreams) {
  Scene scene = flat_scene();
  for (int i = 0; i < 12'000; ++i) {
    const Vec3 place(Vec2(i % 120, i / 120) * 1.5 + 10.0, -i);
    scene.add(disc(3)).at(place).fill(i / 2500 % 2 == 0 ? "#f008" : "navy");
  }
  scene.add(path({{0, 190, 0}, {200, 190, 0}})).stroke({"#0808", 4, {0, 9}});
  EXPECT_EQ(count_unlike(viewed(scene, Viewer::poppler, 2), rendered(scene, 2), 32), 0);
  const Folder folder;
  save(scene, folder / "a.pdf");
  EXPECT_GT(std::stoi(folder.run("grep -ac endstream a.pdf").out), 2);
  EXPECT_EQ(folder.run("qpdf --check a.pdf").status, 0);
}

TEST(Pdf, DrawsOddMarksAsSvgDoes) {
  const auto square = [](double x, double y) {
    return Page::Path{{{{x, y}, {x + 40, y}, {x + 40, y + 40}, {x, y + 40}}, true}};
  };
  const auto ramp = [](std::vector<Gradient::Stop> stops, double x) {
    return Page::Ramp{std::move(stops), false, {}, {{x + 10, 0}, {20, 0}, {0, 20}}};
  };
  const auto image = std::make_shared<Image>(Image{1, 2, {{0, 128, 0, 128}, {0, 128, 0, 128}}});
  const Page page{{200, 100},
                  "#0000ff40",
                  2,
                  {{Page::Path(), Color("red")},
                   {Page::Ellipse{{20, 70}, {0, 0}}, Color("red")},
                   {square(0, 50), Page::Ink{{"red", 0}}},
                   {square(0, 0), ramp({{0, "red"}, {0, "lime"}, {1, "lime"}, {1, "black"}}, 0)},
                   {square(50, 0), ramp({{0.5, "#f008"}}, 50)},
                   {square(100, 0), ramp({{0.2, "#f000"}, {0.8, "red"}}, 100)},
                   {square(150, 0), ramp({}, 150)},
                   {square(50, 50), Page::Picture{image, {{40, 40}, {60, 0}, {0, 60}}, 0.5}},
                   {Page::Ellipse{{150, 1050}, {9000, 1000}, 2}, Page::Ink{{"black", 3}}}}};
  const Folder folder;
  save(page, folder / "a.svg");
  save(page, folder / "a.pdf");
  const Outcome outcome = folder.run(
      "qpdf --check a.pdf && pdftocairo -png -singlefile -r 96 a.pdf pdf && rsvg-convert -b white a.svg -o svg.png");
  ASSERT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(count_unlike(folder.picture("pdf.png"), folder.picture("svg.png"), 16), 0);
}

TEST(VectorFiles, ProgressRisesAndCanStopTheWork) {
  const Folder folder;
  const Scene scene = studio_scene(load_mesh(kBunny));
  std::vector<double> steps;
  save(scene, folder / "a.svg", {.progress = [&](double done) { steps.push_back(done); }});
  EXPECT_GT(steps.size(), 4);
  EXPECT_TRUE(std::ranges::is_sorted(steps));
  EXPECT_EQ(steps.back(), 1);
  const auto stop = [](double done) {
    if (done > 0.3) throw std::out_of_range("stop");
  };
  EXPECT_THROW(save(scene, folder / "b.svg", {.progress = stop}), std::out_of_range);
  EXPECT_THAT(folder.names(), testing::ElementsAre("a.svg"));
}

}  // namespace
}  // namespace limn::test
