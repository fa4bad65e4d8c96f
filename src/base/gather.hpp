#pragma once

#include <span>

#include "base/buffer.hpp"
#include "base/parallel.hpp"

namespace limn {

/// Runs a step that turns each input into any number of outputs, on every thread, and keeps them in order.
template <class T>
class Gatherer {
 public:
  /// Calls body(worker, begin, end, outputs) for runs of `size` inputs, and tells `report` how far it has come.
  template <class Body>
  void run(
      std::size_t count, std::size_t size, Buffer<T>& all, const Body& body,
      const std::function<void(double)>& report = [](double) {}) {
    const std::size_t chunks = chunk_count(count, size);
    if (chunks_.size() < chunks) chunks_.resize(chunks);
    parallel_queue(chunks, report, [&](std::size_t worker, std::size_t chunk) {
      chunks_[chunk].outputs.clear();
      body(worker, chunk * size, std::min(count, (chunk + 1) * size), chunks_[chunk].outputs);
    });
    std::size_t total = 0;
    for (Chunk& chunk : std::span(chunks_).first(chunks)) {
      chunk.offset = total;
      total += chunk.outputs.size();
    }
    make_room(all, total);
    parallel_jobs(chunks,
                  [&](std::size_t i) { std::ranges::move(chunks_[i].outputs, all.data() + chunks_[i].offset); });
  }

  /// Where the outputs of the nth run of inputs start among them all.
  [[nodiscard]] std::size_t start_of(std::size_t chunk) const { return chunks_[chunk].offset; }

 private:
  struct alignas(64) Chunk {
    Buffer<T> outputs;
    std::size_t offset = 0;
  };
  std::vector<Chunk> chunks_;
};

/// Those of value_at(0) to value_at(count - 1) that pass a test, in order.
template <class ValueAt, class Test>
auto filtered(std::size_t count, const ValueAt& value_at, const Test& passes) {
  using T = std::remove_cvref_t<decltype(value_at(0))>;
  Buffer<T> all;
  Gatherer<T>().run(count, 4096, all, [&](std::size_t, std::size_t begin, std::size_t end, Buffer<T>& out) {
    // Without a branch, which would be mispredicted.
    out.resize(end - begin);
    std::size_t kept = 0;
    for (std::size_t i = begin; i < end; ++i) {
      out[kept] = value_at(i);
      kept += static_cast<std::size_t>(passes(out[kept]));
    }
    out.resize(kept);
    out.shrink_to_fit();
  });
  return all;
}

template <class Values, class Test>
auto those_where(const Values& values, const Test& passes) {
  return filtered(values.size(), [&](std::size_t i) { return values[i]; }, passes);
}

template <class Test>
Buffer<std::uint32_t> numbers_where(std::size_t count, const Test& passes) {
  return filtered(count, [](std::uint32_t i) { return i; }, passes);
}

}  // namespace limn
