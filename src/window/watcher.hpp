#pragma once

#include <filesystem>
#include <map>

namespace limn {

/// Notices when files change. It asks for their dates and sizes, which works on any file system and however an editor
/// saves.
class Watcher {
 public:
  /// Seconds between looks.
  static constexpr double kInterval = 0.12;

  void add(const std::filesystem::path& file) { files_.try_emplace(file, Stamps{stamp_of(file), stamp_of(file)}); }
  void clear() { files_.clear(); }
  [[nodiscard]] bool empty() const { return files_.empty(); }

  /// Whether a file has changed since it was added, and all have been left alone since the last look.
  bool look() {
    bool changed = false;
    bool settled = true;
    for (auto& [file, stamps] : files_) {
      const Stamp now = stamp_of(file);
      changed |= now != stamps.read;
      settled &= now == stamps.seen;
      stamps.seen = now;
    }
    return changed && settled;
  }

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  struct Stamps {
    Stamp read;
    Stamp seen;
  };

  static Stamp stamp_of(const std::filesystem::path& file) {
    std::error_code missing;
    return {last_write_time(file, missing), file_size(file, missing)};
  }

  std::map<std::filesystem::path, Stamps> files_;
};

}  // namespace limn
