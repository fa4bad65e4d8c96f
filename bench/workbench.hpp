#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace limn::bench {

double median_of(std::vector<double> values);

/// A temporary folder in which to time programs.
class Workbench {
 public:
  struct Cost {
    double seconds;
    double megabytes;  ///< At the peak.
  };

  Workbench();
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;
  ~Workbench();

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  std::filesystem::path write(const std::string& name, const std::string& bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  /// Runs a command here with no shell, and with the built programs first on the path. Its words are as a shell would
  /// split them, and its standard output is dropped. Throws if it fails.
  Cost run(const std::string& command) const;

 private:
  std::filesystem::path path_;
};

}  // namespace limn::bench
