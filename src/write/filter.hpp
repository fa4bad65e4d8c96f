#pragma once

#include <sys/types.h>

#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace limn {

/// A program from the PATH that reads its standard input and writes a file. No shell is involved, and it is killed
/// if it has not finished when this object goes.
class Filter {
 public:
  /// The file that it should write, which has no other name and so cannot be left behind.
  static constexpr const char* kOutput = "/dev/fd/3";

  /// `purpose` goes into the error if the program is missing.
  Filter(std::vector<std::string> arguments, std::string_view purpose);
  Filter(const Filter&) = delete;
  Filter& operator=(const Filter&) = delete;
  ~Filter();

  /// Both call `waiting` now and then, which may throw.
  void feed(std::string_view bytes, const std::function<void()>& waiting);
  void finish(const std::function<void(std::string_view)>& take, const std::function<void()>& waiting);

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  int wait(const std::function<void()>& waiting);
  [[noreturn]] void fail_with(int status);

  std::string name_;
  File output_;
  File messages_;
  File input_{nullptr, std::fclose};
  pid_t process_ = 0;
};

}  // namespace limn
