#include "write/output_file.hpp"

#include <cerrno>
#include <random>

#include "base/fail.hpp"

namespace limn {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), target_(path_) {
  std::error_code error;
  const fs::file_status earlier = fs::status(path_, error);
  if (!fs::exists(earlier) || fs::is_regular_file(earlier)) {
    if (fs::exists(earlier)) target_ = fs::canonical(path_, error);
    std::random_device random;
    temporary_ = target_.parent_path() / fmt::format(".limn-{:08x}{:08x}.part", random(), random());
  }
  stream_.open(temporary_.empty() ? target_ : temporary_, std::ios::binary);
  if (!stream_) fail_with(last_error());
  if (fs::is_regular_file(earlier)) fs::permissions(temporary_, earlier.permissions(), error);
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  if (!stream_.write(bytes.data(), std::ssize(bytes))) fail_with(last_error());
}

void OutputFile::commit() {
  stream_.close();
  if (!stream_) fail_with(last_error());
  std::error_code error;
  if (!temporary_.empty()) fs::rename(temporary_, target_, error);
  if (error) fail_with(error);
  temporary_.clear();
}

void OutputFile::fail_with(const std::error_code& error) const {
  const bool no_folder = error == std::errc::no_such_file_or_directory;
  fail("{}: cannot write it: {}", path_.string(),
       no_folder ? "its folder does not exist; create that first" : error.message());
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace limn
