#pragma once

#include <vector>

#include "limn/render.hpp"
#include "scene/census.hpp"

namespace limn {

/// Objects that are drawn together, over those of the pass before.
struct Pass {
  const std::deque<Object>* objects;
  Stock stock;
  Stage stage;
};

/// The layer behind, the scene itself and the layer in front, leaving out layers that are empty. Checks the scene.
std::vector<Pass> passes_of(const Scene& scene, const Shot& shot);

}  // namespace limn
