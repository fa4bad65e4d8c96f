#pragma once

#include "limn/render.hpp"
#include "project/cast.hpp"
#include "project/emit.hpp"

namespace limn {

/// Scene to Drawing. It keeps its memory from frame to frame.
class Projector {
 public:
  /// The Drawing is valid until the next call, and while the scene lives.
  Drawing& project(const Scene& scene, const Pass& pass, const Shot& shot, Medium medium = Medium::picture);

  /// Frees what only a next frame would use.
  void trim() { batches_.clear(); }

 private:
  void tally();
  void emit(const Lens& lens, const Lighting& lighting, std::size_t step);
  void gather();

  Drawing drawing_;
  Cast cast_;
  std::span<const Instance* const> instances_;
  std::vector<Buffer<std::size_t>> starts_;  // For each step, where each instance's elements start among them all.
  Buffer<std::int8_t> facings_;

  struct Offsets {
    std::size_t points, triangles, ghosts, segments, circles;
  };
  std::vector<Batch> batches_;
  std::size_t batches_used_ = 0;
  std::vector<Offsets> offsets_;
};

}  // namespace limn
