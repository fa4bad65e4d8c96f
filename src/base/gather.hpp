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
                  [&](std::size_t i) { std::ranges::copy(chunks_[i].outputs, all.data() + chunks_[i].offset); });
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

}  // namespace limn
