// What a file with a hierarchy holds. These are plain values, so that a plug-in can make them.
#pragma once

#include <glm/mat4x4.hpp>

#include "limn/mesh.hpp"

namespace limn {

/// A mesh whose elements may each have a colour.
struct PaintedMesh {
  using Colors = std::vector<std::optional<Color>>;  ///< Empty, or one for each element.

  MeshData data{};  ///< It has no parts.
  Colors face_colors{};
  Colors line_colors{};
  Colors mark_colors{};
  std::optional<Color> color{};  ///< Of the elements that have none.

  /// Gives each kind of element that has no colours yet the mean of its points'.
  void color_by_points(std::span<const Color> colors);
};

struct Assembly {
  static constexpr std::size_t kNoParent = ~std::size_t{0};

  struct Node {
    std::string name{};
    std::size_t parent = kNoParent;  ///< It comes earlier.
    glm::dmat4 to_model{1};
    std::vector<std::size_t> meshes{};
    std::optional<Color> color{};  ///< Of the meshes that have none.
  };

  std::vector<PaintedMesh> meshes{};
  std::vector<Node> nodes{};
  std::optional<double> unit{};
  Up up = Up::y;
};

/// Sorts the elements into one run for each colour, and drops the points that none uses.
MeshData in_runs(PaintedMesh mesh);

/// One mesh, with a part for each node that has meshes. A part's name is its path, such as `gearbox/bolt#2`.
MeshData flattened(Assembly assembly);

/// Exporters leave points behind that nothing uses, and those would spoil the framing.
void drop_unused_points(MeshData& mesh);

Color mean_of(std::span<const Color> colors);

/// From channels that run from 0 to 1.
Color color_of(const glm::dvec4& channels);

}  // namespace limn
