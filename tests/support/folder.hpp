// Files and programs, as a user has them.
#pragma once

#include <filesystem>
#include <limn/limn.hpp>
#include <string>

namespace limn::test {

inline const std::filesystem::path kSourceDir = LIMN_SOURCE_DIR;
inline const std::filesystem::path kBinaryDir = LIMN_BINARY_DIR;
inline const std::string kMotor = "/usr/share/opencascade/data/stl/motor.stl";
inline const std::string kBunny = "/usr/share/glmark2/models/bunny.obj";

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

/// A temporary folder.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  std::filesystem::path write(const std::string& name, const std::string& bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> names() const;

  /// Decoded by stb_image, which shares no code with limn's writer.
  [[nodiscard]] Image picture(const std::string& name) const;

  /// Runs a shell command here, with the built `limn` on the path.
  Outcome run(const std::string& command) const;

 private:
  std::filesystem::path path_;
};

/// The message of the Error that a job throws, or "no error".
std::string error_of(const std::function<void()>& job);

}  // namespace limn::test
