#include "write/filter.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <thread>

#include "base/fail.hpp"

namespace limn {
namespace {

constexpr int kPatience = 100;  // Milliseconds between calls of `waiting`.

std::string last_error() { return std::generic_category().message(errno); }

// Unlike tmpfile(), this honours TMPDIR.
std::FILE* nameless_file() {
  std::error_code error;
  std::string name = std::filesystem::temp_directory_path(error) / "limn-XXXXXX";
  const int file = mkostemp(name.data(), O_CLOEXEC);
  return file >= 0 && unlink(name.c_str()) == 0 ? fdopen(file, "w+") : nullptr;
}

// For messages, which may be about a full disk.
std::FILE* file_in_memory() { return fdopen(memfd_create("limn", MFD_CLOEXEC), "w+"); }

// In a group of its own, so that Ctrl-C reaches only this program, which then ends both in order.
int spawn(pid_t& process, std::vector<std::string>& arguments, int input, int messages, int output) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const auto& [from, to] : {std::pair{input, 0}, {messages, 1}, {messages, 2}, {output, 3}})
    posix_spawn_file_actions_adddup2(&files, from, to);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&process, pointers[0], &files, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

}  // namespace

Filter::Filter(std::vector<std::string> arguments, std::string_view purpose)
    : name_(arguments.at(0)), output_(nameless_file(), std::fclose), messages_(file_in_memory(), std::fclose) {
  if (!output_ || !messages_) fail("cannot make a temporary file for {}: {}", name_, last_error());
  // Unlike a plain pipe, a socket can report a dead reader without raising SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    fail("cannot make a pipe to {}: {}", name_, last_error());
  input_.reset(fdopen(ends[0], "w"));
  const int error = spawn(process_, arguments, ends[1], fileno(messages_.get()), fileno(output_.get()));
  close(ends[1]);
  if (error == ENOENT)
    fail("{0} needs the program {1}, which is not on the PATH; install the package {1}", purpose, name_);
  if (error != 0) fail("cannot start {}: {}", name_, std::generic_category().message(error));
}

Filter::~Filter() {
  if (process_ == 0) return;
  kill(-process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

void Filter::feed(std::string_view bytes, const std::function<void()>& waiting) {
  pollfd input{fileno(input_.get()), POLLOUT, 0};
  while (!bytes.empty()) {
    const ssize_t sent = send(input.fd, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes.remove_prefix(sent);
    } else if (errno != EAGAIN && errno != EINTR) {
      fail_with(wait(waiting));
    } else if (poll(&input, 1, kPatience) <= 0) {
      waiting();
    }
  }
}

void Filter::finish(const std::function<void(std::string_view)>& take, const std::function<void()>& waiting) {
  if (const int status = wait(waiting); status != 0) fail_with(status);
  std::fseek(output_.get(), 0, SEEK_SET);
  std::string block(1 << 16, '\0');
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), output_.get())) take({block.data(), size});
  if (std::ferror(output_.get()) != 0) fail("cannot read what {} wrote: {}", name_, last_error());
  if (std::ftell(output_.get()) == 0) fail_with(0);
}

int Filter::wait(const std::function<void()>& waiting) {
  input_.reset();
  int status = 0;
  for (; waitpid(process_, &status, WNOHANG) == 0; waiting()) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  process_ = 0;
  return status;
}

void Filter::fail_with(int status) {
  std::string said(400, '\0');
  std::fseek(messages_.get(), 0, SEEK_SET);
  said.resize(std::fread(said.data(), 1, said.size(), messages_.get()));
  const std::string how = WIFSIGNALED(status) ? fmt::format("was stopped ({})", strsignal(WTERMSIG(status)))
                          : status != 0       ? fmt::format("failed with status {}", WEXITSTATUS(status))
                                              : "ended before its work was done";
  fail("{} {}{}{}", name_, how, said.empty() ? "" : ": ", said.substr(0, said.find_last_not_of(" \n") + 1));
}

}  // namespace limn
