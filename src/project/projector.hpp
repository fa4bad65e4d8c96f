#pragma once

#include "limn/render.hpp"
#include "limn/shapes.hpp"
#include "project/emit.hpp"
#include "project/lower.hpp"
#include "project/passes.hpp"

namespace limn {

/// Scene to Drawing. It keeps its memory from frame to frame.
class Projector {
 public:
  /// The Drawing is valid until the next call, and while the scene lives.
  Drawing& project(const Scene& scene, const Pass& pass, const Shot& shot, Medium medium = Medium::picture);

 private:
  using Count = std::size_t (Instance::*)() const;
  using Emit = void (Emitter::*)(std::size_t, std::size_t);

  std::size_t tally(Count count, std::vector<std::size_t>& starts) const;
  void emit(const Lens& lens, const Lighting& lighting, const std::vector<std::size_t>& starts, Emit step);
  void gather();

  Drawing drawing_;
  Poses poses_;
  Object unit_disc_ = ellipse({2, 2});
  std::vector<Instance> instances_;
  std::vector<std::size_t> first_points_;
  std::vector<std::size_t> first_triangles_;
  std::vector<std::size_t> starts_;
  Buffer<std::int8_t> facings_;

  struct Offsets {
    std::size_t points, triangles, ghosts, segments, circles;
  };
  std::vector<Batch> batches_;
  std::size_t batches_used_ = 0;
  std::vector<Offsets> offsets_;
};

}  // namespace limn
