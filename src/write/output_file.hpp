#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

namespace limn {

/// A file that appears whole or not at all. Until commit(), an earlier file of the same name is untouched and the new
/// one has no name, so that even a killed process leaves nothing. Where a file system cannot do that, it has a hidden
/// name.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  void open_temporary();

  /// Throws with the cause in errno, unless the step was done.
  void require(bool done) const;

  std::filesystem::path path_;
  std::filesystem::path target_;     // With links followed.
  std::filesystem::path temporary_;  // Empty for a pipe or a device, which cannot be replaced.
  bool is_nameless_ = false;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_{nullptr, std::fclose};
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace limn
