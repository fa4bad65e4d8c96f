#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/pictures.hpp"

namespace limn::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr std::array<std::array<float, 3>, 4> kPoints{{{0, 0, 0}, {3, 0, 0}, {0, 2, 0}, {0, 0, 1.5}}};
constexpr std::array<std::array<int, 3>, 4> kFaces{{{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}};
constexpr const char* kObjPoints = "v 0 0 0\nv 3 0 0\nv 0 2 0\nv 0 0 1.5\n";

std::string text_stl(const std::string& newline = "\n") {
  std::string text = "solid a part" + newline;
  for (const auto& face : kFaces) {
    text += fmt::format("facet normal nan 0 1.#QNAN{0} outer loop{0}", newline);
    for (const int i : face)
      text += fmt::format("\tvertex {:+e} {} {}{}", kPoints[i][0], kPoints[i][1], kPoints[i][2], newline);
    text += fmt::format(" endloop{0}endfacet{0}", newline);
  }
  return text + "endsolid a part";
}

std::string binary_stl(std::string header = "", std::uint32_t count = 4) {
  header.resize(80, ' ');
  header.append(reinterpret_cast<const char*>(&count), 4);
  for (const auto& face : kFaces) {
    header.append(12, '\0');
    for (const int i : face) header.append(reinterpret_cast<const char*>(kPoints[i].data()), 12);
    header.append(2, '\0');
  }
  return header;
}

using Files = std::vector<std::pair<std::string, std::string>>;

TEST(ModelFile, EveryFormOfOneSolidIsReadAndWelded) {
  const std::string points = kObjPoints;
  const Folder folder;
  for (const auto& [name, bytes] :
       Files{{"text.stl", text_stl()},
             {"WINDOWS.STL", "\xef\xbb\xbf" + text_stl("\r\n")},
             {"padded text.stl", "solid\n" + text_stl(" ").substr(12) + std::string(9, '\0')},
             {"mac.stl", text_stl("\r")},
             {"one line.stl", "solid\n" + text_stl(" ").substr(12)},
             {"binary.stl", binary_stl()},
             {"says solid.stl", binary_stl("solid part")},
             {"streamed.stl", binary_stl("", 0)},
             {"padded.stl", binary_stl() + std::string(200, '\0')},
             {"plain.obj", points + "f 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4"},
             {"relative.obj", points + "f -4 -2 -3\nf -4 -3 -1\nf -3 -2 -1\nf -2 -4 -1\nv 99 99 99\n"},
             {"textured.obj",
              "mtllib gone.mtl\n" + points +
                  "vt 0 0\nusemtl\nf 1/1 3/1 2/1 # base\r\nf 1//1 2//1 \\\r\n 4//1\nf 2/1/1 3/1/1 4/1/1\n f 3 1 4\n"},
             {"unwelded.obj", points + "v -0 0 0 1 0.5 0.5\nf 5 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"}}) {
    const Mesh mesh = load_mesh(folder.write(name, bytes), Up::minus_y);
    EXPECT_EQ(mesh.points().size(), 4) << name;
    EXPECT_EQ(mesh.triangle_count(), 4) << name;
    EXPECT_EQ(mesh.open_edge_count(), 0) << name;
    EXPECT_EQ(mesh.bounds().size(), Vec3(3, 2, 1.5)) << name;
  }
}

TEST(ModelFile, StandsUprightByDefault) {
  const Folder folder;
  EXPECT_EQ(load_mesh(folder.write("a.stl", binary_stl())).bounds().center(), Vec3(1.5, -0.75, 1));
  EXPECT_EQ(load_mesh(folder.write("a.obj", kObjPoints)).bounds().center(), Vec3(1.5, -1, -0.75));
}

TEST(ModelFile, ObjHasConcaveFacesLinesPointsAndColours) {
  const Folder folder;
  folder.write("my paints.mtl", "newmtl brick red\nKd 1 0 0\nnewmtl glass\nKd 0 0 1\nd 0.5\nTr 0.1\n");
  const auto file = folder.write("a.obj", R"(mtllib C:\art\my paints.mtl
v 100 50 0
v 50 50 0
v 50 100 0
v 0 100 0
v 0 0 0
v 100 0 0
v 0 150.5 0
v 200 150.5 0
v 200 0 0
v 150 80 0
g ell
usemtl brick red
f 1 2 3 4 5 6
l 7 8
usemtl glass
f 6 9 1
p 10
)");
  Scene scene = flat_scene();
  Object& object = scene.add(model(file, Up::minus_y)).shading(Shading::none);
  const Image image = render(scene);
  EXPECT_TRUE(shows(image, 25, 75, "red"));
  EXPECT_TRUE(shows(image, 60, 60, "white"));
  EXPECT_TRUE(shows(image, 120, 10, "#8080ff"));
  EXPECT_TRUE(shows(image, 100, 150, "red"));
  EXPECT_LT(image.at(150, 80).red, 220);
  EXPECT_EQ(std::get<Mesh>(object.shape()).parts()[1].name, "ell");
  object.fill("lime");
  EXPECT_TRUE(shows(render(scene), 120, 10, "lime"));
}

TEST(ModelFile, ALongObjKeepsItsNumberingAcrossThreads) {
  std::string text;
  for (int i = 0; i < 20'000; ++i) text += fmt::format("v {0} 0 0\nv {1} 0 0\nv {0} 1 0\nf -3 \\\n-2 -1\n", i, i + 1);
  const Folder folder;
  const Mesh mesh = load_mesh(folder.write("a.obj", text));
  EXPECT_EQ(mesh.points().size(), 40'001);
  EXPECT_EQ(mesh.open_edge_count(), 60'000);
  EXPECT_THAT(error_of([&] { load_mesh(folder.write("a.obj", text + "f 1 2 0\n" + text + "v x\n")); }),
              HasSubstr("a.obj:100001:"));
}

TEST(ModelFile, BrokenOnesAreNamedAsSuch) {
  const std::string points = kObjPoints;
  std::string with_nan = binary_stl();
  with_nan.replace(84 + 50 + 12, 4, "\xff\xff\xff\x7f");
  const Folder folder;
  for (const auto& [name, bytes, cause] :
       std::vector<std::array<std::string, 3>>{{"a.stl", "", "empty"},
                                               {"a.stl", binary_stl("solid").substr(0, 200), "cut short"},
                                               {"a.stl", binary_stl("", 4'000'000'000), "4000000000 triangles"},
                                               {"a.stl", binary_stl("", 2), "holds 4"},
                                               {"a.stl", with_nan, "triangle 2"},
                                               {"a.stl", "solid\nendsolid\n", "no triangles"},
                                               {"a.stl", "<svg>", "not an STL"},
                                               {"a.obj", "<svg>", "not an OBJ"},
                                               {"a.obj", points + "f 1 2 5\n", ":5: there is no point 5"},
                                               {"a.obj", points + "f 1 2 -5\n", ":5: there is no point -5"},
                                               {"a.obj", points + "f 1 2", ":5: this needs at least 3"},
                                               {"a.obj", points + "v 1 nan 0\n", ":5: 'nan'"},
                                               {"a.obj", points + "v 1, 5, 0\n", "comma"},
                                               {"a.blend", "BLENDER", "one of .stl, .obj, .ply"}}) {
    const auto file = folder.write(name, bytes);
    EXPECT_THAT(error_of([&] { load_mesh(file); }), AllOf(HasSubstr(name), HasSubstr(cause)));
  }
}

TEST(ModelFile, AnStlCutAnywhereIsRefused) {
  const Folder folder;
  for (const std::string& whole : {text_stl().substr(0, text_stl().size() - 7), binary_stl()}) {
    for (std::size_t size = 0; size < whole.size(); ++size) {
      EXPECT_THROW(load_mesh(folder.write("a.stl", whole.substr(0, size))), Error) << size;
    }
  }
}

}  // namespace
}  // namespace limn::test
