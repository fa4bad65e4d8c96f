#include "read/script.hpp"

#include <cmath>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/words.hpp"
#include "read/content.hpp"
#include "read/controls.hpp"

namespace limn {
namespace {

// Of the format. It goes up when a scene that is right for the new reader could be wrong for the last.
constexpr int kVersion = 1;

void check_version(const Value& given) {
  const double version = plain_number(given.node().text).value_or(0);
  if (version < 1 || version != std::floor(version)) given.expected(fmt::format("a whole number such as {}", kVersion));
  if (version > kVersion) {
    given.fail(
        fmt::format("the scene is in version {} of the format, and this limn reads up to version {}; upgrade limn",
                    version, kVersion));
  }
}

}  // namespace

SceneFile::SceneFile(const std::filesystem::path& path, Variables& variables)
    : input_(InputFile(path).in_utf8()), variables_(variables) {
  refuse_impostors(input_, "", "a scene");
  read([&] {
    (is_word(path.extension().string(), ".json") ? parse_json : parse_yaml)(input_, tree_);
    // First, since a newer scene is likely to have keys that are unknown here.
    if (const auto version = fields().find("version")) check_version(*version);
    fields().allow(std::to_array<std::string_view>({"version", "$schema", "canvas", "camera", "animation", "light",
                                                    "fog", "controls", "symbols", "objects", "behind", "in_front"}),
                   "the scene");
    if (const auto controls = fields().find("controls")) {
      for (const Value& control : Fields(*controls).values())
        control.blamed([&] { variables.add_control(control.key(), control_in(control)); });
      if (variables.take_dependence() != Dependence::none) controls->fail("a control needs fixed numbers");
    }
  });
}

const SceneFile& Script::open(const std::filesystem::path& path) {
  const SceneFile*& known = by_name_[path.native()];
  if (known != nullptr) return *known;
  assets.on_file(path);
  std::error_code error;
  const std::filesystem::path same = weakly_canonical(path, error);
  known = &files_.try_emplace(error ? path : same, path, variables).first->second;
  return *known;
}

void Script::at(const Moment& moment, const SceneFile& file, const std::function<void()>& read) {
  const std::lock_guard lock(mutex_);
  variables.set(moment);
  // Artwork is kept by its size, which may be a new one in every frame.
  constexpr std::size_t kMostArtworks = 64;
  if (assets.artworks.size() > kMostArtworks) assets.artworks.clear();
  try {
    under_lock([&] { file.read(read); });
  } catch (const Error& error) {
    fail("{} (at t = {:g}{})", error.what(), moment.time,
         moment.copies > 1 ? fmt::format(", i = {}", moment.copy) : "");
  }
}

}  // namespace limn
