// Paper and sheets, in each format.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <glm/geometric.hpp>
#include <sstream>

#include "support/folder.hpp"
#include "support/lines.hpp"
#include "support/pictures.hpp"
#include "support/viewers.hpp"

namespace limn::test {
namespace {

using testing::HasSubstr;
using testing::Not;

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

Lines centred(Lines lines, const Vec2& middle) {
  const Vec2 shift = middle - Vec2(bounds_of(lines).center());
  for (Line& line : lines) line = {line[0] + shift, line[1] + shift};
  return lines;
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

}  // namespace
}  // namespace limn::test
