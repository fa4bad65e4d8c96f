// Files as they really come, scenes from strangers, and a machine that lets the command down.
#include <arpa/inet.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <unistd.h>

#include "support/models.hpp"
#include "system/child_process.hpp"

namespace limn::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::AnyOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using Triples = std::vector<std::array<std::string, 3>>;

// Of ASCII text.
std::string utf16(const std::string& text, bool big_endian) {
  std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char c : text) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

std::string repeated(std::string_view format, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(format), i, i + 1);
  return text;
}

std::string svg(const std::string& body) {
  return "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' width='9' height='9'>" +
         body + "</svg>";
}

std::string showing(const std::string& type, const std::string& file) {
  return fmt::format("objects: [{{type: {}, file: '{}'}}]", type, file);
}

TEST(RealFiles, TextFromWindowsIsRead) {
  auto files = bracket_files();
  files["a.gltf"] = gltf_with(R"("nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}])", "parts\\\\a.bin");
  const Folder folder;
  folder.write("parts/a.bin", gltf_buffer());
  for (const std::string name : {"a.obj", "a.off", "text.ply", "a.gltf", "metre.dae", "metre.fbx"}) {
    for (const std::string& bytes : {"\xef\xbb\xbf" + files[name], utf16(files[name], false), utf16(files[name], true)})
      EXPECT_EQ(load_mesh(folder.write(name, bytes)).bounds().size(), Vec3(30, 20, 8)) << name;
  }
  // The header of a binary STL file may be any text.
  EXPECT_EQ(load_mesh(folder.write("a.stl", files["a.stl"].replace(0, 10, utf16("part", false)))).triangle_count(), 20);
  EXPECT_EQ(load_scene(folder.write("a.json", utf16(R"({"canvas": {"width": 7}})", false))).canvas.width, 7);
}

TEST(RealFiles, ObjMayHaveDecimalCommasEdgesAsFacesAndBlackUnderATexture) {
  const Folder folder;
  folder.write("a.mtl", "newmtl wood\nKd 0,00 0,00 0,00\nd 0\nmap_Kd wood.png\n");
  const Mesh mesh =
      load_mesh(folder.write("a.obj", "mtllib a.mtl\nusemtl wood\nv 0 0 0\nv 1,5 0 0\nv 0 2,5e1 0\nf 1 2 3\nf 1 2\n"));
  EXPECT_EQ(mesh.bounds().size(), Vec3(1.5, 25, 0));
  EXPECT_EQ(mesh.triangle_count(), 1);
  EXPECT_EQ(mesh.segment_count(), 1);
  EXPECT_EQ(mesh.parts()[0].color, Color("#ccc"));
}

TEST(RealFiles, PlyMayHaveAnythingInPropertiesThatAreNotUsed) {
  const Folder folder;
  const Mesh cloud = load_mesh(
      folder.write("a.ply",
                   "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty uint64 time\n"
                   "property float r\nproperty float g\nproperty float b\nend_header\n"
                   "0 0 1700000000000000000 255 51 0\n1 -inf 0 0 0 0\n2 3 -1.#IND 255 51 0\n"));
  EXPECT_EQ(cloud.bounds().size(), Vec3(2, 3, 0));
  EXPECT_EQ(cloud.parts()[0].color, Color("#f30"));
}

TEST(RealFiles, A3mfBlendsItsCornersColoursAndIsRefusedIfPartsWouldBeMissing) {
  const std::string body = R"(><resources><colorgroup id="1"><color color="#FF0000"/><color color="#0000FF"/>
      </colorgroup><object id="2"><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/>
      <vertex x="0" y="1" z="0"/></vertices><triangles><triangle v1="0" v2="1" v3="2" pid="1" p1="0" p2="1" p3="1"/>
      </triangles></mesh></object></resources><build><item objectid="2"/></build></model>)";
  const Folder folder;
  const auto load = [&](const std::string& extension) {
    const std::string root = "<model requiredextensions='e' xmlns:e='http://localhost/3dmanufacturing/" + extension;
    return load_mesh(folder.write("a.3mf", zipped_3mf({{"a.model", root + body}})));
  };
  EXPECT_EQ(load("production/2015/06'").parts()[0].color, Color(85, 0, 170));
  EXPECT_THAT(error_of([&] { load("beamlattice/2017/02'"); }), HasSubstr("beamlattice"));
}

TEST(RealFiles, AFailedDownloadIsNamedAsSuchWhateverItShouldHaveBeen) {
  const Folder folder;
  for (const auto& [bytes, cause] : {std::pair{"<!DOCTYPE html><html><svg/></html>"s, "a web page"},
                                     {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
                                     {"404: Not Found", "error message"},
                                     {"<?xml version='1.0'?><Error><Code>AccessDenied</Code></Error>", "error message"},
                                     {"\r\n", "empty"},
                                     {std::string(134, '\0'), "empty"},
                                     {"\0\5\x16\7\0\2\0\0Mac OS X"s, "macOS"},
                                     {"{\\rtf1 objects:}", "rich text"},
                                     {"PK\3\4", "zip archive"}}) {
    for (const auto& [type, name] : {std::pair{"model", "a.stl"},
                                     {"model", "a.glb"},
                                     {"include", "a.yaml"},
                                     {"artwork", "a.svg"},
                                     {"artwork", "a.png"}}) {
      folder.write(name, bytes);
      const auto scene = folder.write("scene.yaml", showing(type, name));
      EXPECT_THAT(error_of([&] { load_scene(scene); }), AllOf(HasSubstr(name), HasSubstr(cause)));
    }
  }
}

class Survival : public testing::Test {
 protected:
  static constexpr std::array kOutputs{"a.png", "a.svg", "a.pdf",  "a.dxf",  "a.hpgl",
                                       "a.gif", "a.mp4", "a.webm", "a.webp", "a-0000.png"};

  static std::string render_to(const std::string& name) {
    return "limn render in.yaml -o " + (name == "a-0000.png" ? "a-%04d.png" : name);
  }

  // The command must fail with that cause, and leave the folder as it was.
  void expect_harmless(const std::string& command, const std::string& file, int status,
                       const std::string& cause) const {
    SCOPED_TRACE(command);
    const auto before = std::pair(folder_.names(), folder_.read(file));
    const Outcome outcome = folder_.run(command);
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.err, AllOf(StartsWith("limn: "), HasSubstr(cause)));
    EXPECT_TRUE(std::pair(folder_.names(), folder_.read(file)) == before);
  }

  Folder folder_;
  std::filesystem::path scene_ = folder_.write("in.yaml", R"(
canvas: {width: 120, height: 120}
animation: {fps: 10, duration: 0.2}
objects: [{type: star, tips: 300, diameter: 100, stroke: red, spin: [0, 0, 9]}]
)");
};

TEST_F(Survival, AFullDiskAReadOnlyFolderOrAProtectedFileKeepsTheEarlierFile) {
  // Root is held by permissions only without this capability.
  const std::string as_user = geteuid() == 0 ? "setpriv --bounding-set -dac_override " : "";
  for (const std::string name : kOutputs) {
    folder_.write(name, "earlier");
    expect_harmless("ulimit -f 1; " + render_to(name), name, 1, "File too large");
    expect_harmless("chmod a-w .; " + as_user + render_to(name), name, 1, "Permission denied");
    expect_harmless(fmt::format("chmod u+w .; chmod a-w {}; {}{}", name, as_user, render_to(name)), name, 1,
                    "Permission denied");
  }
}

TEST_F(Survival, AClosedPipeIsAnError) {
  ASSERT_EQ(folder_.run("mkfifo pipe").status, 0);
  for (const std::string format : {"png", "svg", "hpgl", "gif", "mp4", "rgba"}) {
    expect_harmless("exec 3<>pipe 4>pipe 3<&-; limn render in.yaml -o - --format " + format + " >&4", "in.yaml", 1,
                    "Broken pipe");
  }
}

TEST_F(Survival, AKilledOrBlockedCommandLeavesNothing) {
  folder_.write("a.gif", "earlier");
  const std::string endless = "limn render in.yaml --frames 0-9999999 --format gif ";
  EXPECT_EQ(folder_.run("timeout --foreground -s KILL 0.5 " + endless + "-o a.gif").status, 137);
  EXPECT_THAT(folder_.names(), ElementsAre("a.gif", "in.yaml"));
  EXPECT_EQ(folder_.read("a.gif"), "earlier");
  // Nobody opens the other end of this pipe.
  ASSERT_EQ(folder_.run("mkfifo pipe").status, 0);
  expect_harmless("timeout --foreground --preserve-status -k 9 1 " + endless + "-o pipe", "a.gif", 143, "interrupted");
}

TEST_F(Survival, TheOutputNeverReplacesAnInput) {
  folder_.write("a.obj", "mtllib a.mtl\n" + bracket_files().at("a.obj"));
  folder_.write("a.mtl", "newmtl a\n");
  folder_.write("a.gltf", gltf_with(R"("nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}])", "a.bin"));
  folder_.write("a.bin", gltf_buffer());
  folder_.write("a.svg", svg("<image xlink:href='my%20photo.png' width='9' height='9'/>"));
  folder_.write("more.yaml", showing("artwork", "a-0000.png"));
  folder_.write("all.yaml", R"(objects: [{type: model, file: a.obj}, {type: model, file: a.gltf},
      {type: artwork, file: a.svg}, {type: include, file: more.yaml}])");
  ASSERT_EQ(folder_
                .run("limn render in.yaml -o a-0000.png && cp a-0000.png 'my photo.png' && gzip -k a.svg && "
                     "mv a.svg.gz a.svgz && ln -s a.mtl soft && ln a.obj hard && cp $(fc-match -f %{file}) font")
                .status,
            0);
  for (const std::string name : {"a.mtl", "a.bin", "a.svg", "my photo.png", "more.yaml", "soft", "hard", "font"})
    expect_harmless("limn render all.yaml --format png -o '" + name + "'", name, 2, "would replace");
  expect_harmless("limn render all.yaml -o a-%04d.png", "a-0000.png", 2, "would replace");
  expect_harmless("limn render all.yaml -o a.png --frames 0-1", "a-0000.png", 2, "would replace");
  expect_harmless("limn render - -o a.obj --format png <a.obj", "a.obj", 2, "would replace");
  expect_harmless("limn render a.obj -o - >>a.obj", "a.obj", 2, "would replace");
  folder_.write("zipped.yaml", showing("artwork", "a.svgz"));
  expect_harmless("limn render zipped.yaml -o 'my photo.png'", "my photo.png", 2, "would replace");
}

TEST_F(Survival, InputPastALimitIsRefusedInLittleMemoryAndTime) {
  // A sanitizer reserves more addresses than any cap allows.
  const std::string caps = "ulimit -v 3000000; ulimit -t 20; ";
  const std::string command = (folder_.run(caps + "limn --version").status == 0 ? caps : "") + "limn info ";
  const auto object = [](const std::string& keys) { return "objects: [{" + keys + "}]"; };
  const std::string copies = "<object id='{1}'><components><component objectid='{0}'/></components></object>";
  resize_file(folder_.write("huge.stl", ""), limits::kFileBytes + 1);
  folder_.write("wide.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\1\0\0\0\1"s);
  folder_.write("wide.svg", svg("<image xlink:href='data:image/png;base64,iVBORw0KGgoAAAAN\nSUhEUgABAAAAAAAB'/>"));
  folder_.write("link.svg", svg("<image xlink:href='wide.png'/>"));
  ASSERT_EQ(folder_.run("head -c 11000000 /dev/zero | gzip >bomb.svgz").status, 0);
  for (int i = 0; i <= limits::kNesting + 1; ++i)
    folder_.write(fmt::format("{}.yaml", i), showing("include", fmt::format("{}.yaml", i + 1)));
  std::string scribble;
  for (int i = 0; i < 5000; ++i) scribble += fmt::format("v {} {} 0\n", std::cos(3.0 * i), std::sin(3.0 * i));
  for (const auto& [name, bytes, cause] :
       Triples{{"a.obj", scribble + "f" + repeated(" {1}", 5000), "500000 times"},
               {"a.yaml", "canvas: {width: 16385}", "16384"},
               {"a.yaml", "animation: {duration: 1e9}", "10000000 frames"},
               {"a.yaml", object("type: disc, diameter: 1e16"), "1e+15"},
               {"a.yaml", object("type: group, repeat: 1001, objects: [{type: disc, diameter: 1, repeat: 1000}]"),
                "1000000"},
               {"a.yaml", object("type: model, repeat: 20000, file: " + kMotor), "200000000"},
               {"a.yaml", "symbols:\n a: &0 {}\n" + repeated(" a{1}: &{1} {{<<: [*{0}, *{0}]}}\n", 40), "50000000"},
               {"a.yaml", "symbols: {" + repeated("a{}: 0,", 100'001) + "}", "100000 keys"},
               {"a.yaml", showing("include", "0.yaml"), "100 deep"},
               {"a.yaml", showing("model", "huge.stl"), "4000000000 bytes"},
               {"a.yaml", showing("include", "/dev/zero"), "not a file"},
               {"a.yaml", showing("artwork", "wide.png"), "16384 pixels"},
               {"a.yaml", showing("artwork", "wide.svg"), "65536x1 is past"},
               {"a.yaml", showing("artwork", "link.svg"), "16385x1 is past"},
               {"a.yaml", showing("artwork", "bomb.svgz"), "200 times"},
               {"a.yaml", object("type: text, text: " + std::string(100'001, 'a')), "100000"},
               {"a.yaml", object("type: text, size: 9, text: a" + repeated("\u0301", 101)), "100 accents"},
               {"a.yaml", object("type: text, text: a, font: " + std::string(1001, 'a')), "1000 bytes"},
               {"a.yaml", "objects:\n" + repeated("- {{type: text, text: '', font: a{}}}\n", 1001), "1000 fonts"},
               {"a.yaml", object("type: disc, diameter: " + repeated("1+", 10'000) + "1"), "too long"},
               {"a.yaml", object("type: curve, t: [0, 1], x: t, steps: 1000001"), "1000000"},
               {"a.yaml", object("type: surface, x: [0, 1], y: [0, 1], z: x, steps: 1001"), "1000"},
               {"a.3mf", zipped_3mf({{"a.model", std::string(11'000'000, ' ')}}), "200 times"},
               {"a.3mf",
                zipped_3mf({{"a.model", "<model><resources>" + repeated(copies, 200) +
                                            "</resources><build><item objectid='200'/></build></model>"}}),
                "100 deep"},
               {"a.fbx", repeated("A: {{\n", 100'000) + std::string(100'000, '}'), "damaged"}}) {
    folder_.write(name, bytes);
    expect_harmless(command + name, name, 1, cause);
  }
}

TEST_F(Survival, NoLibraryIsLoadedFromTheCurrentFolder) {
  for (const std::string name : {"libm.so.6", "libharfbuzz.so.0"}) folder_.write(name, "not a library");
  folder_.write("a.yaml", "objects: [{type: text, text: a, size: 9}]");
  EXPECT_EQ(folder_.run("limn render a.yaml -o a.svg").err, "");
}

TEST_F(Survival, AReaderThatWaitsWithoutEndIsStopped) {
  EXPECT_EQ(run_in_child([](Parent&) { pause(); }, {}, std::chrono::milliseconds(100)), Ending::stuck);
}

TEST_F(Survival, AStrangersSceneReachesNeitherTheNetworkNorTheTerminal) {
  pollfd listener{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), POLLIN, 0};
  sockaddr_in address{.sin_family = AF_INET, .sin_port = 0, .sin_addr = {htonl(INADDR_LOOPBACK)}, .sin_zero = {}};
  socklen_t size = sizeof address;
  auto* any = reinterpret_cast<sockaddr*>(&address);
  ASSERT_EQ(bind(listener.fd, any, size) | listen(listener.fd, 9) | getsockname(listener.fd, any, &size), 0);
  const std::string url = fmt::format("http://127.0.0.1:{}/a", ntohs(address.sin_port));

  folder_.write("a.svg",
                fmt::format("<?xml-stylesheet type='text/css' href='{0}.css'?><!DOCTYPE svg SYSTEM '{0}.dtd' "
                            "[<!ENTITY e SYSTEM '{0}.txt'>]>",
                            url) +
                    svg(fmt::format("<style>@import url({0}.css);</style><image xlink:href='{0}.png' width='9' "
                                    "height='9'/><use xlink:href='{0}.svg#a'/><text>&e;</text>",
                                    url)));
  folder_.write("a.gltf", gltf_with(R"("nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}])", url + ".bin"));
  std::string collada = bracket_files().at("metre.dae");
  folder_.write("a.dae", collada.replace(collada.find("\"#g\"") + 1, 0, url + ".dae"));
  folder_.write("a.obj", "mtllib " + url + ".mtl\nv 0 0 0\n");
  for (const auto& [type, file] :
       std::vector<std::pair<std::string, std::string>>{{"artwork", "a.svg"},
                                                        {"artwork", url + ".svg"},
                                                        {"include", url + ".yaml"},
                                                        {"model", "a.gltf"},
                                                        {"model", "a.dae"},
                                                        {"model", "a.obj"},
                                                        {"model", "|touch ran; $(touch ran).stl"}}) {
    folder_.write("a.yaml", showing(type, file));
    EXPECT_LE(folder_.run("timeout 20 limn info a.yaml").status, 1) << file;
  }
  folder_.write("a.step", step_linking_to(url + ".step"));
  EXPECT_THAT(folder_.run("timeout 20 limn info a.step").err,
              AnyOf(HasSubstr("it needs " + url), HasSubstr("without STEP")));
  EXPECT_EQ(folder_.run("timeout 20 limn render in.yaml -o " + url + ".mp4").status, 1);
  EXPECT_FALSE(exists(folder_ / "ran"));
  EXPECT_EQ(poll(&listener, 1, 0), 0);
  // The listener would have noticed.
  folder_.run(fmt::format("bash -c ': >/dev/tcp/127.0.0.1/{}'", ntohs(address.sin_port)));
  EXPECT_EQ(poll(&listener, 1, 0), 1);
  close(listener.fd);

  folder_.write("a.yaml", R"(objects: [{type: model, file: "\e[2J.stl"}])");
  EXPECT_THAT(folder_.run("limn info a.yaml").err, HasSubstr(" ?[2J.stl"));
}

}  // namespace
}  // namespace limn::test
