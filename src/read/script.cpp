#include "read/script.hpp"

#include "base/fail.hpp"
#include "base/words.hpp"
#include "read/controls.hpp"

namespace limn {

SceneFile::SceneFile(const std::filesystem::path& path, Variables& variables) : input_(path), variables_(variables) {
  read([&] {
    (is_word(path.extension().string(), ".json") ? parse_json : parse_yaml)(input_, tree_);
    fields().allow(std::to_array<std::string_view>({"canvas", "camera", "animation", "light", "fog", "controls",
                                                    "symbols", "objects", "behind", "in_front"}),
                   "the scene");
    if (const auto controls = fields().find("controls")) {
      for (const Value& control : Fields(*controls).values())
        control.blamed([&] { variables.add_control(control.key(), control_in(control)); });
      if (variables.take_dependence() != Dependence::none) controls->fail("a control needs fixed numbers");
    }
  });
}

const SceneFile& Script::open(const std::filesystem::path& path) {
  assets.on_file(path);
  std::error_code error;
  const std::filesystem::path same = weakly_canonical(path, error);
  return files_.try_emplace(error ? path : same, path, variables).first->second;
}

void Script::at(const Moment& moment, const SceneFile& file, const std::function<void()>& read) {
  const std::lock_guard lock(mutex_);
  variables.set(moment);
  // Artwork is kept by its size, which may be a new one in every frame.
  constexpr std::size_t kMostArtworks = 64;
  if (assets.artworks.size() > kMostArtworks) assets.artworks.clear();
  try {
    file.read(read);
  } catch (const Error& error) {
    fail("{} (at t = {:g}{})", error.what(), moment.time,
         moment.copies > 1 ? fmt::format(", i = {}", moment.copy) : "");
  }
}

}  // namespace limn
