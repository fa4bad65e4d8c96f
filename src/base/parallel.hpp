// The engine's only way to threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>

namespace limn {

std::size_t worker_count();

/// For work that may start jobs while it holds a lock. As it waits for them it takes on no others, which might need
/// that lock.
void under_lock(const std::function<void()>& work);

namespace detail {
void run_jobs(std::size_t count, const std::function<void(std::size_t)>& job);
void run_queue(std::size_t count, const std::function<void(double)>& report,
               const std::function<void(std::size_t, std::size_t)>& job);
}  // namespace detail

/// Calls job(0) to job(count - 1), in any order and on any thread.
template <class Job>
void parallel_jobs(std::size_t count, const Job& job) {
  if (count == 1) job(std::size_t{0});
  if (count > 1) detail::run_jobs(count, std::cref(job));
}

constexpr std::size_t chunk_count(std::size_t count, std::size_t size) { return (count + size - 1) / size; }

/// Calls body(chunk, begin, end) for runs of `size` items. The cuts do not depend on the number of threads.
template <class Body>
void parallel_chunks(std::size_t count, std::size_t size, const Body& body) {
  parallel_jobs(chunk_count(count, size),
                [&](std::size_t chunk) { body(chunk, chunk * size, std::min(count, (chunk + 1) * size)); });
}

/// Calls body(i) for every i below count. For bodies that take nanoseconds.
template <class Body>
void parallel_for(std::size_t count, const Body& body) {
  parallel_chunks(count, 2048, [&](std::size_t, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) body(i);
  });
}

/// Calls job(worker, i) for every i below count. No two calls run at once with the same worker, which is below
/// worker_count(), so it can index scratch memory.
template <class Job>
void parallel_queue(std::size_t count, const Job& job) {
  std::atomic<std::size_t> next = 0;
  parallel_jobs(std::min(count, worker_count()), [&](std::size_t worker) {
    for (std::size_t i = next++; i < count; i = next++) job(worker, i);
  });
}

/// The same, telling report(fraction) on the calling thread how far it has come.
template <class Job>
void parallel_queue(std::size_t count, const std::function<void(double)>& report, const Job& job) {
  detail::run_queue(count, report, std::cref(job));
}

}  // namespace limn
