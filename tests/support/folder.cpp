#include "folder.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>

namespace limn::test {

Folder::Folder() {
  std::string pattern = std::filesystem::temp_directory_path() / "limn-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  path_ = pattern;
}

Folder::~Folder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

std::filesystem::path Folder::write(const std::string& name, const std::string& bytes) const {
  create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

std::string Folder::read(const std::string& name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(path_ / name, std::ios::binary).rdbuf();
  return bytes.str();
}

std::vector<std::string> Folder::names() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(path_)) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

Image Folder::picture(const std::string& name) const {
  Image image;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> bytes(
      stbi_load((path_ / name).c_str(), &image.width, &image.height, nullptr, 4), stbi_image_free);
  if (!bytes) throw std::runtime_error("cannot decode " + name);
  image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
  std::memcpy(image.pixels.data(), bytes.get(), image.pixels.size() * sizeof(Pixel));
  return image;
}

Outcome Folder::run(const std::string& command) const {
  const Folder streams;
  // NOLINTBEGIN(bugprone-command-processor): a user has a shell.
  const int status =
      std::system(fmt::format("cd '{}' && PATH='{}':$PATH && {{ {}\n}} >'{}' 2>'{}'", path_.string(),
                              kBinaryDir.string(), command, (streams / "out").string(), (streams / "err").string())
                      .c_str());
  // NOLINTEND(bugprone-command-processor)
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams.read("out"), streams.read("err")};
}

std::string error_of(const std::function<void()>& job) {
  try {
    job();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace limn::test
