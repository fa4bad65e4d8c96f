#pragma once

#include <filesystem>
#include <fstream>

namespace limn {

/// A file that appears whole or not at all. It is written under a hidden name and renamed by commit(); until then,
/// an earlier file of the same name is untouched.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail_with(const std::error_code& error) const;

  std::filesystem::path path_;
  std::filesystem::path target_;     // With links followed.
  std::filesystem::path temporary_;  // Empty for a pipe or a device, which cannot be replaced.
  std::ofstream stream_;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace limn
