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

#ifndef __SANITIZE_THREAD__

std::size_t worker_count() { return tbb::this_task_arena::max_concurrency(); }

void detail::run_jobs(std::size_t count, const std::function<void(std::size_t)>& job) {
  // Isolated, or a thread that waits here inside a Lazy could steal outer work that needs the same Lazy.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, job, tbb::simple_partitioner()); });
}

static void run_with(int threads, const std::function<void()>& job) { tbb::task_arena(threads).execute(job); }

#else

// ThreadSanitizer cannot see how a oneTBB that was built without it orders its work. So plain threads stand in, and
// every report is of a race in limn.
static thread_local int workers = tbb::info::default_concurrency();

std::size_t worker_count() { return workers; }

static void run_with(int threads, const std::function<void()>& job) {
  const auto restore = [outer = std::exchange(workers, threads)](int* count) { *count = outer; };
  const std::unique_ptr<int, decltype(restore)> scope(&workers, restore);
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
