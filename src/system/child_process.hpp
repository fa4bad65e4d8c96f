// Running code that may print, crash or never end, where that does no harm.
#pragma once

#include <chrono>
#include <functional>
#include <string_view>

namespace limn {

/// What a job in a child process has of the world.
class Parent {
 public:
  explicit Parent(int pipe);

  void send(std::string_view message) const;

  /// Adds to the processor time and the memory that the job may use.
  void allow(double seconds, double bytes);

 private:
  int pipe_;
  double seconds_ = 0;
  double bytes_ = 0;
};

/// A job is stuck if it waits and does no work, as it would on a named pipe.
enum class Ending { done, crashed, out_of_time, stuck };

/// Runs the job in a copy of this process that has no standard streams, and receives its messages here.
/// The copy has only the calling thread, so the job must not use `parallel.hpp`.
Ending run_in_child(const std::function<void(Parent&)>& job, const std::function<void(std::string_view)>& receive,
                    std::chrono::milliseconds longest_wait = std::chrono::seconds(10));

}  // namespace limn
