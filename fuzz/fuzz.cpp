// libFuzzer's way into each parser. LIMN_PARSER names one, and `fuzz/run` does the rest.
// An Error is a right answer to any input; everything else that goes wrong is a fault.
#include <minizip/zip.h>

#include <cstdlib>
#include <fstream>
#include <limn/edit.hpp>
#include <limn/limn.hpp>

#include "base/words.hpp"

namespace limn {
namespace {

using Input = std::string_view;

// The input's files go in the current folder.
std::filesystem::path saved(const char* name, Input bytes) {
  std::ofstream(name, std::ios::binary) << bytes;
  return name;
}

// A zero byte parts the two files of one input.
std::pair<Input, Input> halves(Input input) {
  const std::size_t zero = std::min(input.find('\0'), input.size());
  return {input.substr(0, zero), input.substr(std::min(zero + 1, input.size()))};
}

template <class Parse>
void attempt(const Parse& parse) try {
  parse();
} catch (const Error&) {
  return;
}

// What a parser lets through must be fit to draw. A large scene would only slow the search.
void draw(const Scene& scene) {
  constexpr int kMostElements = 2000;
  if (const Census count = census(scene); count.objects + count.points > kMostElements) return;
  render(scene, {.time = 0.7, .size = Size{32, 24}});
}

void read_obj(Input input) {
  saved("a.mtl", halves(input).second);
  load_mesh(saved("a.obj", halves(input).first));
}

// A changed archive hardly ever passes its checksum, so other input is the XML to put in one.
void read_3mf(Input input) {
  if (input.starts_with("PK")) return void(load_mesh(saved("a.3mf", input)));
  zipFile zip = zipOpen("a.3mf", APPEND_STATUS_CREATE);
  for (const auto& [name, text] : {std::pair{"_rels/.rels", Input("<Relationships/>")},
                                   {"3D/3dmodel.model", halves(input).first},
                                   {"3D/a.model", halves(input).second}}) {
    zipOpenNewFileInZip(zip, name, nullptr, nullptr, 0, nullptr, 0, nullptr, 0, 0);
    zipWriteInFileInZip(zip, text.data(), text.size());
  }
  zipClose(zip, nullptr);
  load_mesh("a.3mf");
}

void read_scene(Input input) {
  saved("b.yaml", halves(input).second);
  draw(load_scene(saved(input.starts_with("{\"") ? "a.json" : "a.yaml", halves(input).first)));
}

void read_artwork(Input input) {
  Scene scene;
  scene.add(artwork(saved(input.starts_with('<') ? "a.svg" : "a.png", input)));
  draw(scene);
}

// What a key of a scene or an option of the command may hold.
void read_words(Input input) {
  attempt([&] { return Color(input); });
  attempt([&] { return length_named(input); });
  attempt([&] { return paper_named(input); });
  attempt([&] { return scale_named(input); });
  attempt([&] { return section_from(input); });
  attempt([&] { return contours_from(input); });
  Scene scene;
  scene.add(curved_path(Curve(input))).fill("red");
  draw(scene);
}

auto chosen_parser() {
  const char* name = std::getenv("LIMN_PARSER");
  return choose<void (*)(Input)>("parser", name != nullptr ? name : "",
                                 {{"stl", [](Input input) { load_mesh(saved("a.stl", input)); }},
                                  {"ply", [](Input input) { load_mesh(saved("a.ply", input)); }},
                                  {"off", [](Input input) { load_mesh(saved("a.off", input)); }},
                                  {"obj", read_obj},
                                  {"3mf", read_3mf},
                                  {"scene", read_scene},
                                  {"artwork", read_artwork},
                                  {"words", read_words}});
}

}  // namespace
}  // namespace limn

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const auto parse = limn::chosen_parser();
  limn::attempt([&] { parse({bytes, size}); });
  return 0;
}
