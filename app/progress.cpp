#include "progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <stdexcept>
#include <tuple>

namespace limn::app {
namespace {

constexpr std::array kStopSignals{SIGINT, SIGTERM, SIGHUP};

// A signal handler has no other way to tell the program.
std::atomic<int> pending_signal = 0;  // NOLINT(*-avoid-non-const-global-variables)

// Ends by the signal, so that a shell's loop stops too.
void stop_now(int signal) {
  constexpr std::string_view kMessage = "limn: interrupted; the unfinished file was not saved\n";
  std::ignore = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void stop_soon(int signal) {
  if (pending_signal.exchange(signal) != 0) return;
  std::signal(SIGALRM, [](int) { stop_now(pending_signal); });
  alarm(1);
}

// Leaves alone a signal that the caller ignores, as nohup does.
void handle_stop_signals(void (*handler)(int)) {
  for (const int signal : kStopSignals) {
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace

void report_interruptions() { handle_stop_signals(stop_now); }

ProgressBar::ProgressBar() { handle_stop_signals(stop_soon); }

ProgressBar::~ProgressBar() {
  report_interruptions();
  if (shown_ >= 0) std::fputs("\r\x1b[K", stderr);
  // The signal may also have failed the work, by stopping ffmpeg or a wait.
  if (pending_signal != 0 && std::uncaught_exceptions() > 0) stop_now(pending_signal);
}

void ProgressBar::show(double done) {
  if (pending_signal != 0) throw std::runtime_error("interrupted");
  const int percent = static_cast<int>(100 * done);
  if (percent == shown_ || std::chrono::steady_clock::now() - start_ < std::chrono::seconds(1)) return;
  if (isatty(STDERR_FILENO) == 0) return;
  constexpr int kWidth = 40;
  shown_ = percent;
  fmt::print(stderr, "\r[{:<{}}] {}%", std::string(percent * kWidth / 100, '#'), kWidth, percent);
}

}  // namespace limn::app
