#pragma once

#include <chrono>

namespace limn::app {

/// Thrown to unwind the work, and so remove its unfinished file, when the user asks the program to stop.
struct Interrupted {
  int signal;
};

/// Shows a bar on the terminal once the work has taken a second. While it lives, Ctrl-C stops the work at the next
/// call of show(); a second Ctrl-C stops it at once.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(double done);

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  int shown_ = -1;
};

}  // namespace limn::app
