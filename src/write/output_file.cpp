#include "write/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>

#include "base/fail.hpp"

namespace limn {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), target_(path_) {
  struct stat earlier{};
  const bool exists = stat(path_.c_str(), &earlier) == 0;
  require(exists || errno == ENOENT);
  if (exists && !S_ISREG(earlier.st_mode)) {
    stream_.reset(std::fopen(path_.c_str(), "we"));
    require(stream_ != nullptr);
    return;
  }
  // Renaming would get round a file's write protection.
  require(!exists || access(path_.c_str(), W_OK) == 0);
  while (is_symlink(target_)) target_ = target_.parent_path() / read_symlink(target_);
  open_temporary();
  if (exists) fchmod(fileno(stream_.get()), earlier.st_mode & ACCESSPERMS);
}

void OutputFile::open_temporary() {
  const fs::path folder = target_.parent_path() / ".";
  std::random_device random;
  temporary_ = folder / fmt::format(".limn-{:08x}{:08x}.part", random(), random());
  // A file with no name is given one through /proc.
  const int file =
      access("/proc/self/fd", X_OK) == 0 ? open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE) : -1;
  is_nameless_ = file >= 0;
  stream_.reset(is_nameless_ ? fdopen(file, "w") : std::fopen(temporary_.c_str(), "wxe"));
  require(stream_ != nullptr);
}

OutputFile::~OutputFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  require(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream_.get()) == 1);
}

void OutputFile::commit() {
  require(std::fflush(stream_.get()) == 0);
  const std::string own_name = fmt::format("/proc/self/fd/{}", fileno(stream_.get()));
  require(!is_nameless_ || linkat(AT_FDCWD, own_name.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) == 0);
  require(std::fclose(stream_.release()) == 0);
  require(temporary_.empty() || std::rename(temporary_.c_str(), target_.c_str()) == 0);
  temporary_.clear();
}

void OutputFile::require(bool done) const {
  if (done) return;
  const std::string cause =
      errno == ENOENT ? "its folder does not exist; create that first" : std::generic_category().message(errno);
  fail("{}: cannot write it: {}", path_.string(), cause);
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace limn
