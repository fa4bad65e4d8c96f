// Installs limn, and does what the README, the docs, the man page and the shells' completions offer.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "support/models.hpp"
#include "support/pictures.hpp"
#include "support/screen.hpp"

namespace limn::test {
namespace {

using testing::HasSubstr;

struct Sample {
  std::string page;
  int line;  // The first within the fence.
  std::string language;
  std::string text{};
};

std::vector<Sample> all_samples() {
  std::vector<std::string> pages{"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(kSourceDir / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back("docs" / entry.path().filename());
  }
  std::ranges::sort(pages);
  std::vector<Sample> samples;
  for (const std::string& page : pages) {
    std::istringstream lines(Folder().read(kSourceDir / page));
    bool is_inside = false;
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
      const bool is_fence = line.starts_with("```");
      if (is_fence && !is_inside) samples.push_back({page, number + 1, line.substr(3)});
      if (!is_fence && is_inside) samples.back().text += line + '\n';
      is_inside = is_inside != is_fence;
    }
  }
  return samples;
}

std::vector<Sample> samples_in(std::string_view language) {
  std::vector<Sample> samples = all_samples();
  std::erase_if(samples, [&](const Sample& sample) { return sample.language != language; });
  EXPECT_FALSE(samples.empty()) << language;
  return samples;
}

bool has(std::string_view text, std::string_view part) { return text.contains(part); }

// A build may leave STEP out.
bool can_run(std::string_view code) { return !has(code, ".step") || exists(kBinaryDir / "lib/limn/liblimn_step.so"); }

// The C++ of each page, as statements: a sample may use the variables of those before it.
std::map<std::string, std::string> code_by_page() {
  std::map<std::string, std::string> pages;
  for (const Sample& sample : samples_in("cpp")) {
    std::string& code = pages[sample.page];
    code += fmt::format("#line {} \"{}\"\n", sample.line, sample.page);
    std::istringstream lines(sample.text);
    for (std::string line; std::getline(lines, line);) code += (line == "int main() {" ? "{" : line) + '\n';
  }
  return pages;
}

// It runs the page that its argument names. The samples' own #include then adds nothing.
std::string program_of(const std::map<std::string, std::string>& pages) {
  std::string text = "#include <cmath>\n#include <limn/limn.hpp>\nint main(int, char** argv) {\n";
  for (const auto& [page, code] : pages)
    text += fmt::format("if (argv[1] == std::string(\"{}\")) {{\n{}}}\n", page, code);
  return text + "}\n";
}

// A folder with the files that the samples name, and limn installed in `prefix`.
class Manual : public testing::Test {
 protected:
  void SetUp() override {
    const auto brackets = bracket_files();
    for (const char* name : {"bolt.stl", "part.stl", "plate.stl"}) folder.write(name, brackets.at("a.stl"));
    folder.write("part.glb", brackets.at("metre.glb"));
    folder.write("gearbox.step", step_assembly("cover"));
    folder.write("film.yaml", "canvas: {width: 64, height: 48}\nobjects: [{type: box, size: 20, spin: [0, 90, 0]}]");
    // Installed in one place and used in another, as from an archive.
    run(
        fmt::format("cmake --install '{}' --prefix first && mv first prefix && cp -r prefix/share/doc/limn/examples "
                    "'{}' '{}' . && gzip part.glb",
                    kBinaryDir.string(), kMotor, kBunny));
  }

  std::string run(const std::string& command) {
    const Outcome outcome = folder.run(command);
    EXPECT_EQ(outcome.status, 0) << command << '\n' << outcome.out << outcome.err;
    return outcome.out;
  }

  // Runs a script with the installed limn, and closes its window if it has one.
  void run_script(const std::string& script, bool has_window) {
    folder.write("script", "PATH=$PWD/prefix/bin:$PATH\n" + script);
    const std::string command = "env HOME=. bash -eo pipefail script";
    if (!has_window) {
      SCOPED_TRACE(script);
      run(command);
      return;
    }
    Screen screen(folder, command);
    screen.hand("keydown q");
    ASSERT_TRUE(eventually([&] { return screen.program().status().has_value(); })) << script;
    EXPECT_EQ(screen.program().status(), 0) << script << screen.output();
  }

  // The arguments that an interactive shell makes of these keys.
  std::string typed(const std::string& shell, const std::string& set_up, const std::string& keys) {
    folder.write("fake/limn", "#!/bin/sh\nprintf '%s|' \"$@\" >>arguments\n");
    folder.write("keys", fmt::format("{}\n{}\nexit\n", set_up, keys));
    return run(
        fmt::format("chmod +x fake/limn && : >arguments && env -i PATH=$PWD/fake:$PATH HOME=$PWD TERM=xterm "
                    "timeout 60 script -qec '{}' /dev/null <keys >&2 && cat arguments",
                    shell));
  }

  Folder folder;
};

TEST(Samples, AreAllInALanguageThatIsTested) {
  // One with no language is output or a diagram.
  for (const Sample& sample : all_samples())
    EXPECT_THAT(sample.language, testing::AnyOf("", "bash", "cmake", "cpp", "sh", "yaml")) << sample.page;
}

TEST(Library, HasOneHeaderThatIncludesAll) {
  const std::string all = Folder().read(kSourceDir / "include/limn/limn.hpp");
  for (const auto& entry : std::filesystem::directory_iterator(kSourceDir / "include/limn")) {
    const std::string name = entry.path().filename();
    EXPECT_TRUE(name == "limn.hpp" || has(all, "/" + name)) << name;
  }
}

TEST(Samples, OfScenesDrawSomething) {
  const Folder folder;
  for (const Sample& sample : samples_in("yaml")) {
    SCOPED_TRACE(fmt::format("{}:{}", sample.page, sample.line));
    const Scene scene = load_scene(folder.write("a.yaml", sample.text));
    EXPECT_GT(count_differing(render(scene), render({.canvas = scene.canvas}), 30), 300);
  }
}

TEST_F(Manual, HasCommandsThatRun) {
  // Setting up a machine is for scripts/check-install. Here `make` only has to know the target.
  const std::string stand_ins = fmt::format(
      "make() {{ command make --dry-run -C '{}' \"$@\"; }}\nsudo() {{ :; }}\n"
      "SLURM_ARRAY_TASK_ID=30 SLURM_CPUS_PER_TASK=1\n",
      kSourceDir.string());
  for (const char* language : {"sh", "bash"}) {
    for (const Sample& sample : samples_in(language)) {
      if (can_run(sample.text)) run_script(stand_ins + sample.text, has(sample.text, "limn view"));
    }
  }
  EXPECT_EQ(run("ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 film.mp4"), "120\n");
}

TEST_F(Manual, HasProgramsThatBuildAgainstTheInstalledLibraryAndRun) {
  const auto pages = code_by_page();
  folder.write("app/main.cpp", program_of(pages));
  for (const Sample& project : samples_in("cmake")) {
    // FetchContent too is told to take the installed library. scripts/check-install has it build its own.
    folder.write("app/CMakeLists.txt", project.text);
    run(LIMN_TOOLCHAIN
        " cmake -S app -B app/build -G Ninja -DCMAKE_PREFIX_PATH=$PWD/prefix "
        "-DFETCHCONTENT_TRY_FIND_PACKAGE_MODE=ALWAYS && cmake --build app/build");
  }
  for (const auto& [page, code] : pages) {
    if (can_run(code)) run_script("app/build/app " + page, has(code, "limn::show("));
  }
  // The first frame, to within its palette.
  EXPECT_EQ(count_differing(folder.picture("orbit.gif"), render(load_scene(folder / "examples/orbit.yaml")), 40), 0);
}

TEST_F(Manual, HasAManPageWithEveryOptionAndExamplesThatRun) {
  const std::string page = run("MANWIDTH=200 LC_ALL=C man --warnings -M prefix/share/man limn 2>warnings");
  EXPECT_EQ(folder.read("warnings"), "");
  std::istringstream options(run("for job in render view info; do limn $job --help; done | grep -oe '--[a-z-]*'"));
  int count = 0;
  for (std::string option; options >> option; ++count) EXPECT_THAT(page, HasSubstr(option));
  EXPECT_GT(count, 50);

  // The examples are the lines that are indented further than the synopsis.
  folder.write("page", page);
  const std::string examples = run("grep -E '^ {9}limn (render|info) ' page");
  EXPECT_THAT(examples, HasSubstr("--sheet third"));
  folder.write("scene.yaml", "animation: {duration: 0.1}\nobjects: [{type: box, size: 20, spin: [0, 90, 0]}]");
  run_script(examples, false);
}

TEST_F(Manual, CompletesInEachShell) {
  folder.write("my part.OBJ", "");
  folder.write("my notes.txt", "");
  const std::string keys = "limn ren\tmy\t--style tec\t--turnt\t--view=bot\t-o bolt\t";
  const std::string wanted = "render|my part.OBJ|--style|technical|--turntable|--view=bottom|-o|bolt.stl|";
  EXPECT_EQ(typed("bash --norc", ". prefix/share/bash-completion/completions/limn", keys), wanted);
  EXPECT_EQ(typed("zsh -f", "fpath+=$PWD/prefix/share/zsh/site-functions; autoload compinit; compinit -uD", keys),
            wanted);
  EXPECT_EQ(typed("fish --no-config", "source prefix/share/fish/vendor_completions.d/limn.fish", keys), wanted);
}

}  // namespace
}  // namespace limn::test
