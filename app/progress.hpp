#pragma once

#include <chrono>

namespace limn::app {

/// From now on, Ctrl-C or another signal to stop says so as it ends the program.
void report_interruptions();

/// Shows a bar on the terminal once the work has taken a second. While it lives, Ctrl-C stops the work at the next
/// call of show(), or after a second if there is none. The work unwinds, which removes its unfinished file, and then
/// the program ends.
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
