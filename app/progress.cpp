#include "progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

namespace limn::app {
namespace {

constexpr std::array kStopSignals{SIGINT, SIGTERM, SIGHUP};

// A signal handler has no other way to tell the program.
std::atomic<int> pending_signal = 0;  // NOLINT(*-avoid-non-const-global-variables)

void on_signal(int signal) {
  pending_signal = signal;
  if (signal == SIGINT) std::signal(signal, SIG_DFL);
}

// Leaves alone a signal that the caller ignores, as nohup does.
void handle_stop_signals(void (*handler)(int)) {
  for (const int signal : kStopSignals) {
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace

ProgressBar::ProgressBar() { handle_stop_signals(on_signal); }

ProgressBar::~ProgressBar() {
  handle_stop_signals(SIG_DFL);
  if (shown_ >= 0) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::show(double done) {
  if (pending_signal != 0) throw Interrupted{pending_signal};
  const int percent = static_cast<int>(100 * done);
  if (percent == shown_ || std::chrono::steady_clock::now() - start_ < std::chrono::seconds(1)) return;
  if (isatty(STDERR_FILENO) == 0) return;
  constexpr int kWidth = 40;
  shown_ = percent;
  fmt::print(stderr, "\r[{:<{}}] {}%", std::string(percent * kWidth / 100, '#'), kWidth, percent);
}

}  // namespace limn::app
