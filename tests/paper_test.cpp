// Paper, sheets, hatching and plots.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <glm/geometric.hpp>
#include <random>
#include <sstream>

#include "support/folder.hpp"
#include "support/pictures.hpp"
#include "support/viewers.hpp"

namespace limn::test {
namespace {

using testing::HasSubstr;
using testing::Not;

using Line = std::array<Vec2, 2>;
using Lines = std::vector<Line>;

// An L, 30 wide and 20 high, with y up and z toward the front. It leans, so that no view of it is its own mirror.
constexpr std::array<Vec3, 6> kFace{{{0, 0, 0}, {30, 0, 0}, {30, 5, 0}, {8, 5, 0}, {8, 20, 0}, {0, 20, 0}}};
constexpr Vec3 kLean(3, 2, -10);

std::string l_part(const Vec3& lean) {
  std::string obj;
  for (const Vec3& shift : {Vec3(0), lean}) {
    for (const Vec3& p : kFace) obj += fmt::format("v {} {} {}\n", p.x + shift.x, p.y + shift.y, p.z + shift.z);
  }
  for (int i = 1; i <= 6; ++i) obj += fmt::format("f {} {} {} {}\n", i, i + 6, i % 6 + 7, i % 6 + 1);
  return obj + "f 1 2 3 4 5 6\nf 12 11 10 9 8 7\n";
}

Bounds bounds_of(const Lines& lines) {
  Bounds bounds;
  for (const Line& line : lines) {
    for (const Vec2& end : line) bounds.add({end, 0});
  }
  return bounds;
}

Lines centred(Lines lines, const Vec2& middle) {
  const Vec2 shift = middle - Vec2(bounds_of(lines).center());
  for (Line& line : lines) line = {line[0] + shift, line[1] + shift};
  return lines;
}

double distance_to(const Lines& lines, const Vec2& point) {
  double least = 1e9;
  for (const auto& [a, b] : lines) {
    const double t = a == b ? 0 : std::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0, 1.0);
    least = std::min(least, glm::distance(point, a + t * (b - a)));
  }
  return least;
}

// How far some point of the first lines is from all the second.
double stray(const Lines& lines, const Lines& from) {
  double most = 0;
  for (const auto& [a, b] : lines) {
    for (const double t : {0.0, 0.3, 0.5, 1.0}) most = std::max(most, distance_to(from, glm::mix(a, b, t)));
  }
  return most;
}

double apart(const Lines& a, const Lines& b) { return std::max(stray(a, b), stray(b, a)); }

double length_of(const Lines& lines) {
  double sum = 0;
  for (const auto& [a, b] : lines) sum += glm::distance(a, b);
  return sum;
}

Lines lines_of(const Plot::Pen& pen) {
  Lines lines;
  for (const auto& [points, closed] : pen.lines) {
    for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i)
      lines.push_back({points[(i > 0 ? i : points.size()) - 1], points[i]});
  }
  return lines;
}

Lines lines_of(const Plot& plot) {
  Lines lines;
  for (const Plot::Pen& pen : plot.pens) std::ranges::copy(lines_of(pen), std::back_inserter(lines));
  return lines;
}

// Each dark pixel, as a line of no length.
Lines ink_in(const Image& image, double pixels_to_the_mm) {
  Lines dots;
  for (int i = 0; i < image.width * image.height; ++i) {
    const Vec2 point = (Vec2(glm::ivec2(i % image.width, i / image.width)) + 0.5) / pixels_to_the_mm;
    if (image.pixels[i].alpha > 128 && image.pixels[i].green < 128) dots.push_back({point, point});
  }
  return dots;
}

// Rows of "x y", with "#PU" before each that starts a line. Their y runs up from the foot of the paper.
Lines read_points(const std::string& text, double height) {
  Lines lines;
  std::istringstream rows(text);
  Vec2 at(0);
  bool is_down = false;
  for (std::string row; std::getline(rows, row);) {
    if (row == "#PU") is_down = false;
    Vec2 next;
    if (!(std::istringstream(row) >> next.x >> next.y)) continue;
    next.y = height - next.y;
    if (is_down) lines.push_back({at, next});
    at = next;
    is_down = true;
  }
  return lines;
}

class OnPaper : public testing::Test {
 protected:
  OnPaper() {
    folder_.write("l.obj", l_part({0, 0, -10}));
    folder_.write("leaning.obj", l_part(kLean));
    folder_.write("dxf.py", R"(
import sys, ezdxf
for name in sys.argv[1:]:
    doc = ezdxf.readfile(name)
    assert doc.units == ezdxf.units.MM and not doc.audit().has_errors
    with open(name + '.txt', 'w') as out:
        for line in doc.modelspace():
            assert line.dxf.layer in doc.layers
            points = list(line.points())
            print('#PU', *(f'{p.x} {p.y}' for p in points + points[:line.is_closed]), sep='\n', file=out)
)");
  }

  std::string run(const std::string& command) const {
    const Outcome outcome = folder_.run(command);
    EXPECT_EQ(outcome.status, 0) << command << "\n" << outcome.err;
    return outcome.out;
  }

  // hp2xx moves a plot to the origin.
  [[nodiscard]] Lines hpgl(const std::string& name, const Vec2& middle) const {
    return centred(read_points(run("hp2xx -q -t -m gpt -f - " + name), 0), middle);
  }

  [[nodiscard]] Mesh part() const { return load_mesh(folder_ / "l.obj"); }

  Folder folder_;
};

TEST_F(OnPaper, ThirtyMillimetresAtFiveToOneMeasure150) {
  const std::string draw = "limn render l.obj --style outline --paper a4 --scale 5:1 --line-width 0.6mm -o ";
  run(draw + "a.svg && " + draw + "a.pdf && " + draw + "a.hpgl && " + draw + "a.dxf && " + draw + "own.png --dpi 127");
  run("rsvg-convert -d 127 -p 127 a.svg -o svg.png && pdftocairo -png -singlefile -r 127 a.pdf pdf");
  EXPECT_THAT(folder_.read("a.svg"), HasSubstr(R"(width="210mm" height="297mm")"));
  EXPECT_THAT(run("pdfinfo a.pdf"), HasSubstr("(A4)"));
  for (const char* name : {"svg.png", "pdf.png", "own.png"}) {
    const Image image = folder_.picture(name);
    EXPECT_NEAR(image.width, 1050, 1) << name;
    // The middles of the outermost pixels are 0.1 within a line that reaches 0.3 past the edge.
    const Lines ink = ink_in(image, 5);
    EXPECT_LT(glm::distance(bounds_of(ink).size(), Vec3(150.4, 100.4, 0)), 0.3) << name;
    EXPECT_LT(glm::distance(bounds_of(ink).center(), Vec3(105, 148.5, 0)), 0.2) << name;
  }
  EXPECT_NEAR(darkness(folder_.picture("own.png")) / 25, 500 * 0.6 * 0.91, 6);
  run("/usr/bin/python3 dxf.py a.dxf");
  for (const Lines& lines : {hpgl("a.hpgl", {105, 148.5}), read_points(folder_.read("a.dxf.txt"), 297)}) {
    EXPECT_LT(glm::distance(bounds_of(lines).low, Vec3(30, 98.5, 0)), 0.002);
    EXPECT_LT(glm::distance(bounds_of(lines).size(), Vec3(150, 100, 0)), 0.002);
    EXPECT_NEAR(length_of(lines), 500, 0.01);
  }
}

TEST_F(OnPaper, NoFormatMirrorsAnyView) {
  struct Axes {
    std::string view;
    Vec3 right, up;
  };
  const std::vector<Axes> all{{"front", {1, 0, 0}, {0, 1, 0}},
                              {"back", {-1, 0, 0}, {0, 1, 0}},
                              {"left", {0, 0, 1}, {0, 1, 0}},
                              {"right", {0, 0, -1}, {0, 1, 0}},
                              {"top", {1, 0, 0}, {0, 0, -1}},
                              {"bottom", {1, 0, 0}, {0, 0, 1}},
                              {"iso", glm::normalize(Vec3(1, 0, -1)), glm::normalize(Vec3(-1, 2, -1))}};
  run(R"sh(set -e; for v in front back left right top bottom iso; do
      draw="limn render leaning.obj --view $v --style xray --line-width 0.6 --paper 100x80mm --margin 2 --scale 2:1"
      for f in svg pdf hpgl dxf; do $draw -o $v.$f; done
      $draw -o $v-own.png --dpi 76.2
      $draw -o - --format plotter-svg | rsvg-convert -d 76.2 -p 76.2 -o $v-plot.png
      rsvg-convert -d 76.2 -p 76.2 $v.svg -o $v-svg.png
      pdftocairo -png -singlefile -r 76.2 $v.pdf $v-pdf
    done; /usr/bin/python3 dxf.py *.dxf)sh");
  for (const Axes& axes : all) {
    SCOPED_TRACE(axes.view);
    const auto seen = [&](const Vec3& p) { return 2.0 * Vec2(glm::dot(p, axes.right), -glm::dot(p, axes.up)); };
    Lines wanted;
    for (std::size_t i = 0; i < kFace.size(); ++i) {
      const Vec3& a = kFace[i];
      const Vec3& b = kFace[(i + 1) % kFace.size()];
      wanted.insert(wanted.end(), {{seen(a), seen(b)}, {seen(a + kLean), seen(b + kLean)}, {seen(a), seen(a + kLean)}});
    }
    wanted = centred(wanted, {50, 40});
    EXPECT_LT(apart(hpgl(axes.view + ".hpgl", {50, 40}), wanted), 0.03);
    EXPECT_LT(apart(read_points(folder_.read(axes.view + ".dxf.txt"), 80), wanted), 0.005);
    for (const char* reader : {"-own.png", "-plot.png", "-svg.png", "-pdf.png"})
      EXPECT_LT(apart(ink_in(folder_.picture(axes.view + reader), 3), wanted), 0.5) << reader;
  }
}

TEST_F(OnPaper, AScaleNeedsNoPaperAndALaserFileNoScale) {
  EXPECT_THAT(run("limn render l.obj -o - --format svg --scale 1:2 --units cm --margin 5"),
              HasSubstr(R"(width="160mm" height="110mm")"));
  run("limn render l.obj -o a.dxf --view top && /usr/bin/python3 dxf.py a.dxf");
  EXPECT_LT(glm::distance(bounds_of(read_points(folder_.read("a.dxf.txt"), 0)).size(), Vec3(30, 10, 0)), 0.002);
}

TEST(Paper, CutToFitLosesNothingAtItsMargins) {
  Scene scene = flat_scene();
  scene.add(ellipse({3, 3})).rotate({0, 0, 7}).at({-500, 0, 0}).fill("none").stroke("black", kMm);
  scene = on_paper(scene, {.scale = 20});
  EXPECT_NEAR(scene.canvas.paper->size.x, 80, 0.03);
  const Plot drawn = plot(scene);
  ASSERT_EQ(drawn.pens.at(0).lines.size(), 1);
  EXPECT_TRUE(drawn.pens[0].lines[0].closed);
  const Folder folder;
  save(scene, folder / "a.png", {.dpi = 127});
  EXPECT_NEAR(darkness(folder.picture("a.png")) / 25, 188.5, 1);
}

TEST_F(OnPaper, RefusesWhatCannotBeDrawnAndSaysWhatCould) {
  folder_.write("a.yaml", "objects: [{type: sphere, diameter: 50}]");
  for (const auto& [options, status, advice] : std::initializer_list<std::tuple<std::string, int, std::string>>{
           {"l.obj --paper a4 --scale 8:1", 1, "5:1 would fit, and so would this scale in landscape"},
           {"l.obj --paper a4 --scale 1:1 --units m", 1, "1:200 would fit"},
           {"l.obj --sheet first --paper a4 --scale 20:1", 1, "2:1 would fit"},
           {"l.obj --paper a4 --margin 11cm", 1, "leaves no room"},
           {"l.obj --paper 9x9m", 1, "a paper's side"},
           {"a.yaml --scale 1:1", 1, "perspective has no scale"},
           {"l.obj --paper 300x200", 2, "with a unit"},
           {"l.obj --scale 5:0", 2, "such as 5:1"},
           {"l.obj --sheet first --view top", 2, "its own four views"},
           {"a.yaml --sheet first", 2, "bare model"}}) {
    const Outcome outcome = folder_.run("limn render -o no.svg " + options);
    EXPECT_EQ(outcome.status, status) << options;
    EXPECT_THAT(outcome.err, HasSubstr(advice));
  }
  EXPECT_FALSE(exists(folder_ / "no.svg"));
  run("limn render l.obj -o exact.svg --paper 170x120mm --scale 5:1");
}

TEST(Paper, KnowsSizesByName) {
  EXPECT_EQ(paper_named("A4"), Vec2(210, 297));
  EXPECT_EQ(paper_named("a10"), Vec2(26, 37));
  EXPECT_EQ(paper_named("b5"), Vec2(176, 250));
  EXPECT_EQ(paper_named("c6"), Vec2(114, 162));
  EXPECT_EQ(paper_named("letter"), paper_named("8.5x11in"));
  EXPECT_EQ(paper_named("30cmx200mm"), Vec2(300, 200));
  EXPECT_EQ(scale_named("1 : 2.5"), 0.4);
}

TEST_F(OnPaper, AScenesInkKeepsItsWidthAndStaysOutOfTheMargins) {
  const Scene scene = load_scene(folder_.write("a.yaml", R"(
canvas: {width: 50, height: 50}
objects: [{type: path, points: [[-900, 0, 0], [900, 0, 0]], stroke: {color: black, width: 2mm}}]
)"));
  const Plot drawn = plot(on_paper(scene, {.paper = Vec2(100, 60)}));
  EXPECT_EQ(drawn.pens.at(0).width, 2);
  EXPECT_LT(apart(lines_of(drawn), {{{{10, 30}, {90, 30}}}}), 0.002);
  run("for f in svg pdf png; do limn render a.yaml --paper 100x60mm --dpi 127 -o a.$f; done");
  run("rsvg-convert -d 127 -p 127 a.svg -o svg.png && pdftocairo -png -singlefile -r 127 a.pdf pdf");
  for (const char* name : {"a.png", "svg.png", "pdf.png"})
    EXPECT_NEAR(darkness(folder_.picture(name)) / 25, 80 * 2, 2) << name;
}

// The box round a layer's marks, in millimetres.
Bounds layer_bounds(const Page& page, const std::string& name) {
  Bounds bounds;
  for (const Page::Mark& mark : page.marks) {
    if (!mark.layer || page.layers[*mark.layer].name != name) continue;
    for (const Page::Polyline& line : std::get<Page::Path>(mark.shape)) {
      for (const Vec2& point : line.points) bounds.add({point / kMm, 0});
    }
  }
  return bounds;
}

TEST_F(OnPaper, ASheetAlignsItsViewsAtItsScale) {
  for (const bool is_first : {true, false}) {
    const Page page = vectorize(sheet_scene(part(), {projection_named(is_first ? "first" : "third")}, {.scale = 2}));
    const Bounds front = layer_bounds(page, "Front");
    const Bounds top = layer_bounds(page, "Top");
    const Bounds side = layer_bounds(page, is_first ? "Left" : "Right");
    EXPECT_LT(glm::distance(front.size(), Vec3(60, 40, 0)), 0.01);
    EXPECT_LT(glm::distance(top.size(), Vec3(60, 20, 0)), 0.01);
    EXPECT_LT(glm::distance(side.size(), Vec3(20, 40, 0)), 0.01);
    EXPECT_NEAR(top.low.x, front.low.x, 0.01);
    EXPECT_NEAR(side.low.y, front.low.y, 0.01);
    EXPECT_GT(side.low.x, front.high.x);
    EXPECT_EQ(top.low.y > front.high.y, is_first);
    EXPECT_GT(layer_bounds(page, "Isometric").low.x, front.high.x);
    EXPECT_NEAR(layer_bounds(page, "Width 30").size().x, 60, 0.01);
    EXPECT_NEAR(layer_bounds(page, "Height 20").size().y, 40, 0.01);
    EXPECT_NEAR(layer_bounds(page, "Depth 10").size().x, 20, 0.01);
    EXPECT_FALSE(layer_bounds(page, "Scale 2:1").empty());
  }
  EXPECT_EQ(sheet_scene(part(), {}, {.scale = 5}).canvas.paper->size, Vec2(420, 297));
}

TEST_F(OnPaper, APenDrawsAllOfASheet) {
  const Scene scene = sheet_scene(part(), {.title = "Bracket 7", .line_width = 0.7 * kMm});
  save(plot(scene), folder_ / "a.svg");
  run("rsvg-convert -b white -w 1188 -h 840 a.svg -o a.png");
  EXPECT_LT(count_unlike(folder_.picture("a.png"), render(scene, {.size = Size{1188, 840}}), 90), 20);
}

TEST_F(OnPaper, NamesAndTitlesStayText) {
  const std::string name = "a\"/><script>;PD9,9;\n0\nEOF é";
  Scene scene = sheet_scene(part(), {.title = name});
  scene.objects[0].name(name);
  save(scene, folder_ / "a.svg");
  save(scene, folder_ / "plot.svg", {.format = Format::plotter_svg});
  save(scene, folder_ / "a.hpgl");
  save(scene, folder_ / "a.dxf");
  run("xmllint --noout a.svg plot.svg && /usr/bin/python3 dxf.py a.dxf");
  for (const char* file : {"a.svg", "plot.svg", "a.hpgl", "a.dxf"})
    EXPECT_THAT(folder_.read(file), Not(HasSubstr("<script"))) << file;
  EXPECT_NEAR(length_of(read_points(folder_.read("a.dxf.txt"), 0)), plot(scene).drawn, 0.1);
}

TEST(Plot, OutlinesFillsAndLeavesOutWhatTheyHide) {
  Scene scene = flat_scene();
  scene.behind.push_back(path({{0, 50, 0}, {200, 50, 0}}).stroke("blue"));
  scene.add(rectangle(20, 20, 80, 80)).fill("red");
  scene.add(path({{0, 70, 5}, {200, 70, 5}})).stroke("green");
  scene.in_front.push_back(rectangle(150, 60, 170, 80).fill("white"));
  const Plot drawn = plot(scene);
  ASSERT_EQ(drawn.pens.size(), 4);
  for (const Plot::Pen& pen : drawn.pens) {
    const double wanted = pen.color == "blue" ? 140 : pen.color == "red" ? 240 : pen.color == "green" ? 120 : 80;
    EXPECT_NEAR(length_of(lines_of(pen)) * kMm, wanted, 0.03);
  }
}

TEST(Plot, CutsDashesAndDrawsRoundDotsAndAlongRods) {
  Scene scene = flat_scene();
  scene.add(path({{10, 10, 0}, {108, 10, 0}})).stroke({"red", 1, {6, 4}});
  scene.add(path({{10, 50, 0}, {110, 50, 0}})).stroke({.color = "green", .width = 20, .solid = true});
  scene.add(mesh({.points = {{100, 150, 0}}})).dots("blue", 40);
  const Plot drawn = plot(scene);
  ASSERT_EQ(drawn.pens.size(), 3);
  for (const Plot::Pen& pen : drawn.pens) {
    EXPECT_EQ(pen.lines.size(), pen.color == "red" ? 10 : 1);
    EXPECT_NEAR(length_of(lines_of(pen)) * kMm, pen.color == "red" ? 60 : pen.color == "green" ? 100 : 125.66, 0.2);
  }
}

TEST(Plot, DrawsTheRimsOfADenseCloudWhereNoNearerDotIsOverThem) {
  constexpr double kRadius = 8;
  std::mt19937 random(1);
  std::uniform_real_distribution<double> place(40, 120);
  std::vector<Vec3> centers(600);
  // From near to far.
  for (double z = 0; Vec3& center : centers) center = {place(random), place(random), ++z};
  Scene scene = flat_scene();
  scene.add(mesh({.points = centers})).dots("blue", 2 * kRadius);
  const Lines drawn = lines_of(plot(scene));
  const auto shows = [&](std::size_t dot, const Vec2& point, double margin) {
    return std::ranges::none_of(std::span(centers).first(dot),
                                [&](const Vec3& over) { return glm::distance(Vec2(over), point) < kRadius + margin; });
  };
  constexpr int kSteps = 360;
  double length = 0;
  for (std::size_t dot = 0; dot < centers.size(); ++dot) {
    for (int step = 0; step < kSteps; ++step) {
      const double angle = 2 * std::numbers::pi * step / kSteps;
      const Vec2 point = Vec2(centers[dot]) + kRadius * Vec2(std::cos(angle), std::sin(angle));
      if (!shows(dot, point, 0)) continue;
      length += 2 * std::numbers::pi * kRadius / kSteps;
      if (step % 4 != 0 || !shows(dot, point, 0.2)) continue;
      ASSERT_LT(distance_to(drawn, point / kMm) * kMm, 0.2) << dot;
    }
  }
  EXPECT_NEAR(length_of(drawn) * kMm, length, 0.02 * length);
}

TEST(Plot, DrawsNoLineTwice) {
  // Seen from its side, a rim is two rows of short pieces that overlap but have no ends in common.
  Scene scene = flat_scene();
  scene.add(group({regular_polygon(499, 100).rotate({0, 0, 7})})).rotate({90, 0, 0}).at({100, 50, 0}).fill("none");
  scene.add(path({{0, 50, 0}, {90, 50, 0}})).stroke("red", 3);
  const Plot drawn = plot(scene);
  EXPECT_NEAR(drawn.drawn * kMm, 150, 0.1);
  ASSERT_EQ(drawn.pens.size(), 2);
  EXPECT_NEAR(length_of(lines_of(drawn.pens[drawn.pens[0].color == "red" ? 0 : 1])) * kMm, 90, 0.01);
}

double travel_between(const Page::Path& lines) {
  double sum = 0;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const auto& [points, closed] = lines[i - 1];
    sum += glm::distance(closed ? points[0] : points.back(), lines[i].points[0]);
  }
  return sum;
}

TEST(Plot, TravelsAFifthAsFarAsThePagesOrderWould) {
  for (const std::string& file : {kMotor, kBunny}) {
    const Mesh model = load_mesh(file);
    for (const Look look : {Look::outline, Look::hatched}) {
      const Scene scene = on_paper(studio_scene(model, {.look = look, .line_width = 0.35 * kMm}));
      Page::Path on_page;
      for (const Page::Mark& mark : vectorize(scene).marks)
        std::ranges::copy(std::get<Page::Path>(mark.shape), std::back_inserter(on_page));
      const Plot drawn = plot(scene);
      Page::Path plotted;
      for (const Plot::Pen& pen : drawn.pens) std::ranges::copy(pen.lines, std::back_inserter(plotted));
      const double travel = travel_between(plotted);
      EXPECT_NEAR(drawn.travel, travel, 0.01);
      EXPECT_LT(travel, std::min(drawn.unordered_travel, travel_between(on_page) / kMm) / 5) << file;
    }
  }
}

TEST(Plot, OrdersManyLinesAndLosesNone) {
  constexpr std::uint32_t kCount = 50'000;
  std::mt19937 random(1);
  std::uniform_real_distribution<double> place(-1900, 1900);
  MeshData data;
  for (std::uint32_t i = 0; i < kCount; ++i) {
    const Vec3 start{place(random), place(random), 0};
    data.points.insert(data.points.end(), {start, start + Vec3(0.6, 0.8, 0)});
    data.lines.add({2 * i, 2 * i + 1});
  }
  Scene scene{.canvas = {4000, 4000}, .camera = {.orthographic = true}};
  scene.add(mesh(std::move(data)));
  const Plot drawn = plot(scene);
  EXPECT_NEAR(drawn.drawn * kMm, kCount, 20);
  // The shortest tour of random points is about 0.72 sqrt(n area).
  EXPECT_LT(drawn.travel * kMm, 0.9 * std::sqrt(kCount) * 3800);
}

TEST_F(OnPaper, APlotterSvgIsStrokesInALayerForEachPen) {
  const Outcome outcome = folder_.run("limn render l.obj -o a.svg --format plotter-svg --style technical");
  EXPECT_THAT(outcome.err, testing::ContainsRegex("[0-9]+ mm unordered, [0-9]+ mm ordered"));
  const auto count = [&](const std::string& path) {
    return std::stoi(run("xmllint --xpath 'count(" + path + ")' a.svg"));
  };
  EXPECT_EQ(count(R"(/*/*[@fill="none"][@*[local-name()="groupmode"]="layer"])"), 3);
  EXPECT_EQ(count("/*/*"), 3);
  EXPECT_EQ(count("/*/*/*/@*"), count("/*/*/*/@d"));
  EXPECT_THAT(folder_.read("a.svg"), Not(HasSubstr("dasharray")));
}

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

TEST_F(OnPaper, HatchingIsHiddenLikeAnyInkAndHidesLikeAnyFace) {
  Scene scene = load_scene(folder_.write("a.yaml", R"(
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
