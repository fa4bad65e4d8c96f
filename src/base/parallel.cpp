#include "base/parallel.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <future>
#include <thread>
#include <utility>

#include "base/fail.hpp"
#include "limn/render.hpp"

namespace limn {

namespace {

// Gives a variable a value while it lives.
template <class T>
class Meanwhile {
 public:
  Meanwhile(T& variable, T value) : variable_(variable), outer_(std::exchange(variable, value)) {}
  Meanwhile(const Meanwhile&) = delete;
  Meanwhile& operator=(const Meanwhile&) = delete;
  ~Meanwhile() { variable_ = outer_; }

 private:
  T& variable_;
  T outer_;
};

// Whether this thread, while it waits for jobs, may take on the others that were started with the one that it is in.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): it only says what is on the call stack.
thread_local bool may_help_outside = false;

}  // namespace

void under_lock(const std::function<void()>& work) {
  const Meanwhile scope(may_help_outside, false);
  work();
}

#ifndef __SANITIZE_THREAD__

std::size_t worker_count() { return tbb::this_task_arena::max_concurrency(); }

void detail::run_jobs(std::size_t count, const std::function<void(std::size_t)>& job) {
  const auto run_one = [&](std::size_t i) {
    const Meanwhile scope(may_help_outside, true);
    job(i);
  };
  // A context of its own, or an exception in some outer job would cut these short without a word.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  const auto run_all = [&] { tbb::parallel_for(std::size_t{0}, count, run_one, tbb::simple_partitioner(), context); };
  // Isolation keeps a waiting thread from the work of the program around limn. Jobs within jobs do without it, or the
  // thread that waits for the outer ones could not help with them.
  may_help_outside ? run_all() : tbb::this_task_arena::isolate(run_all);
}

static void run_with(int threads, const std::function<void()>& job) { tbb::task_arena(threads).execute(job); }

#else

// ThreadSanitizer cannot see how a oneTBB that was built without it orders its work. So plain threads stand in, and
// every report is of a race in limn.
static thread_local int workers = tbb::info::default_concurrency();

std::size_t worker_count() { return workers; }

static void run_with(int threads, const std::function<void()>& job) {
  const Meanwhile scope(workers, threads);
  job();
}

void detail::run_jobs(std::size_t count, const std::function<void(std::size_t)>& job) {
  // Each thread has a fixed share, so that a race shows however they are scheduled.
  const int threads = workers;
  const auto share = [&](std::size_t first) {
    run_with(threads, [&] {
      for (std::size_t i = first; i < count; i += threads) job(i);
    });
  };
  std::vector<std::future<void> > others;
  for (int first = 1; first < threads; ++first) others.push_back(std::async(std::launch::async, share, first));
  share(0);
  for (std::future<void>& other : others) other.get();
}

#endif

void detail::run_queue(std::size_t count, const std::function<void(double)>& report,
                       const std::function<void(std::size_t, std::size_t)>& job) {
  const auto caller = std::this_thread::get_id();
  std::atomic<bool> stopped = false;
  parallel_queue(count, [&](std::size_t worker, std::size_t i) {
    if (stopped) return;
    try {
      if (std::this_thread::get_id() == caller) report(static_cast<double>(i) / static_cast<double>(count));
    } catch (...) {
      stopped = true;
      throw;
    }
    job(worker, i);
  });
}

void with_threads(int threads, const std::function<void()>& job) {
  if (threads < 1) fail("the number of threads must be at least 1, not {}", threads);
  run_with(std::min(threads, tbb::info::default_concurrency()), job);
}

}  // namespace limn
