#include "base/parallel.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "base/fail.hpp"
#include "limn/render.hpp"

namespace limn {

std::size_t worker_count() { return tbb::this_task_arena::max_concurrency(); }

void detail::run_jobs(std::size_t count, const std::function<void(std::size_t)>& job) {
  // Isolated, or a thread that waits here inside a Lazy could steal outer work that needs the same Lazy.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, job); });
}

void with_threads(int threads, const std::function<void()>& job) {
  if (threads < 1) fail("the number of threads must be at least 1, not {}", threads);
  tbb::task_arena(std::min(threads, tbb::info::default_concurrency())).execute(job);
}

}  // namespace limn
