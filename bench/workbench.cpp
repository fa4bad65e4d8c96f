#include "workbench.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <limn/error.hpp>
#include <sstream>

namespace limn::bench {

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

Workbench::Workbench() {
  std::string pattern = std::filesystem::temp_directory_path() / "limn-bench-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw Error("cannot make a temporary folder");
  path_ = pattern;
}

Workbench::~Workbench() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

std::filesystem::path Workbench::write(const std::string& name, const std::string& bytes) const {
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

std::string Workbench::read(const std::string& name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(path_ / name, std::ios::binary).rdbuf();
  return bytes.str();
}

Workbench::Cost Workbench::run(const std::string& command) const {
  wordexp_t words{};
  if (wordexp(command.c_str(), &words, WRDE_NOCMD) != 0) throw Error("cannot split " + command);
  const std::filesystem::path built = std::filesystem::path(LIMN_BINARY_DIR) / words.we_wordv[0];
  const std::string program = exists(built) ? built.string() : words.we_wordv[0];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, path_.c_str());
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  // A child starts with its parent's peak of memory, so that is first brought down to what is in use.
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;

  const auto start = std::chrono::steady_clock::now();
  pid_t process = 0;
  int status = posix_spawnp(&process, program.c_str(), &actions, nullptr, words.we_wordv, environ);
  rusage usage{};
  if (status == 0) wait4(process, &status, 0, &usage);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  posix_spawn_file_actions_destroy(&actions);
  wordfree(&words);
  if (status != 0) throw Error("this failed: " + command);
  return {took.count(), static_cast<double>(usage.ru_maxrss) / 1000};
}

}  // namespace limn::bench
