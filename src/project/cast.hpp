#pragma once

#include "limn/shapes.hpp"
#include "project/lower.hpp"
#include "project/passes.hpp"

namespace limn {

/// Lowers all the objects of a pass. If there are many, each thread takes a share. It keeps its memory.
class Cast {
 public:
  /// Fills in the Drawing's tables and discs, given its haze. The instances are valid until the next call.
  std::span<const Instance* const> lower(const Pass& pass, const Moment& moment, const Lens& lens,
                                         const Lighting& lighting, Medium medium, Drawing& drawing);

 private:
  struct alignas(64) Share {
    Drawing tables;  // The first share writes to the real Drawing instead.
    std::vector<Instance> instances;
    Poses poses;
  };

  Object unit_disc_ = ellipse({2, 2});
  std::deque<Share> shares_;
  Buffer<const Instance*> instances_;
};

}  // namespace limn
