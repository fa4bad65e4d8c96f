#include "system/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <ctime>
#include <system_error>
#include <utility>

#include "base/buffer.hpp"
#include "base/fail.hpp"

namespace limn {
namespace {

// Each message follows its size. This size says that the job is done.
constexpr std::size_t kDone = ~std::size_t{0};

// Whether read() or write() moved all the bytes.
template <class Move, class Byte>
bool move_all(Move move, int pipe, Byte* bytes, std::size_t size) {
  while (size > 0) {
    const ssize_t count = move(pipe, bytes, size);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    bytes += count;
    size -= count;
  }
  return true;
}

void send_size(int pipe, std::size_t size) { move_all(write, pipe, reinterpret_cast<const char*>(&size), sizeof size); }

void set_limit(decltype(RLIMIT_CPU) resource, double amount) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(limit.rlim_max, static_cast<rlim_t>(amount));
  setrlimit(resource, &limit);
}

[[noreturn]] void be_child(const std::function<void(Parent&)>& job, int pipe) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The program's own handlers are not for this process.
  for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGHUP, SIGILL, SIGINT, SIGSEGV, SIGTERM, SIGXCPU})
    std::signal(signal, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  set_limit(RLIMIT_CORE, 0);
  pipe = fcntl(pipe, F_DUPFD, STDERR_FILENO + 1);
  const int nowhere = open("/dev/null", O_RDWR);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
  Parent parent(pipe);
  job(parent);
  send_size(pipe, kDone);
  _exit(0);
}

// However the parent leaves, the child does not stay behind.
class Child {
 public:
  explicit Child(const std::function<void(Parent&)>& job) {
    std::array<int, 2> ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) == 0) id_ = fork();
    if (id_ == 0) be_child(job, ends[1]);
    const int error = errno;
    close(ends[1]);
    pipe_ = ends[0];
    if (id_ > 0) return;
    close(pipe_);
    fail("cannot start a process: {}", std::generic_category().message(error));
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    close(pipe_);
    if (id_ > 0 && waitpid(id_, nullptr, WNOHANG) == 0 && kill(id_, SIGKILL) == 0) wait();
  }

  bool receive(void* bytes, std::size_t size) const { return move_all(read, pipe_, static_cast<char*>(bytes), size); }

  // Waits for a message or the end. The wait is counted in steps, so that time spent suspended counts as one.
  [[nodiscard]] bool is_stuck(std::chrono::milliseconds longest_wait) const {
    constexpr int kSteps = 10;
    pollfd ready{pipe_, POLLIN, 0};
    std::int64_t worked = -1;
    for (int idle = 0; idle < kSteps;) {
      const int events = poll(&ready, 1, static_cast<int>(longest_wait.count() / kSteps));
      if (events < 0 && errno == EINTR) continue;
      clockid_t clock{};
      timespec time{};
      if (events != 0 || clock_getcpuclockid(id_, &clock) != 0 || clock_gettime(clock, &time) != 0) return false;
      const std::int64_t nanoseconds = time.tv_sec * std::int64_t{1'000'000'000} + time.tv_nsec;
      idle = std::exchange(worked, nanoseconds) == nanoseconds ? idle + 1 : 0;
    }
    return true;
  }

  // The signal that ended it, or 0.
  int wait() {
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
    id_ = -1;
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  }

 private:
  pid_t id_ = -1;
  int pipe_ = -1;
};

}  // namespace

Parent::Parent(int pipe) : pipe_(pipe) {
  // The memory that the process was born with counts toward its limit.
  std::FILE* sizes = std::fopen("/proc/self/statm", "r");
  double pages = 0;
  const bool is_known = sizes != nullptr && std::fscanf(sizes, "%*s %*s %*s %*s %*s %lf", &pages) == 1;
  if (sizes != nullptr) std::fclose(sizes);
  bytes_ = is_known ? pages * static_cast<double>(sysconf(_SC_PAGESIZE)) : 1e18;
}

void Parent::send(std::string_view message) const {
  send_size(pipe_, message.size());
  move_all(write, pipe_, message.data(), message.size());
}

void Parent::allow(double seconds, double bytes) {
  set_limit(RLIMIT_CPU, seconds_ += seconds);
  set_limit(RLIMIT_DATA, bytes_ += bytes);
}

Ending run_in_child(const std::function<void(Parent&)>& job, const std::function<void(std::string_view)>& receive,
                    std::chrono::milliseconds longest_wait) {
  Child child(job);
  Buffer<char> message;
  std::size_t size = 0;
  while (true) {
    if (child.is_stuck(longest_wait)) return Ending::stuck;
    if (!child.receive(&size, sizeof size) || size == kDone) break;
    message.resize(size);
    if (!child.receive(message.data(), size)) break;
    receive({message.data(), size});
  }
  const int signal = child.wait();
  return size == kDone ? Ending::done : signal == SIGXCPU ? Ending::out_of_time : Ending::crashed;
}

}  // namespace limn
