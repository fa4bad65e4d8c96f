#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "limn/color.hpp"
#include "limn/space.hpp"

namespace limn {

/// Lists of point numbers, such as `{{0, 1, 2}, {2, 1, 3, 4}}`, stored end to end.
struct IndexLists {
  std::vector<std::uint32_t> indices;
  std::vector<std::uint32_t> ends;  ///< Where each list ends in `indices`.

  IndexLists() = default;
  IndexLists(std::initializer_list<std::initializer_list<std::uint32_t>> lists) {
    for (const auto list : lists) add(list);
  }

  void add(std::span<const std::uint32_t> list) {
    indices.append_range(list);
    ends.push_back(static_cast<std::uint32_t>(indices.size()));
  }
  void add(std::initializer_list<std::uint32_t> list) { add(std::span(list.begin(), list.end())); }

  [[nodiscard]] std::size_t size() const { return ends.size(); }
  [[nodiscard]] bool empty() const { return ends.empty(); }
  std::span<const std::uint32_t> operator[](std::size_t list) const {
    return {indices.data() + (list == 0 ? 0 : ends[list - 1]), indices.data() + ends[list]};
  }
};

/// Which of a model file's axes points up.
enum class Up {
  y,        ///< (x, y, z) becomes (x, -y, -z).
  z,        ///< (x, y, z) becomes (x, -z, y).
  minus_y,  ///< As in limn: nothing changes.
};

/// A run of a mesh's faces, lines and marks. It lasts until the next starts. Runs with the same name are one part of
/// the model, in several colours.
struct MeshPart {
  std::string name{};
  std::optional<Color> color{};
  std::size_t first_face = 0;
  std::size_t first_line = 0;
  std::size_t first_mark = 0;
  bool fine = false;  ///< Its lines are markings on faces, such as hatching, and are drawn more lightly than edges.
};

/// What a Mesh is made from.
struct MeshData {
  std::vector<Vec3> points{};
  IndexLists faces{};                  ///< Polygons of any shape and winding.
  IndexLists lines{};                  ///< Polylines.
  std::vector<std::uint32_t> marks{};  ///< Points that get a dot even when the style has no dots.
  std::vector<MeshPart> parts{};
  /// Empty, or for each face the number of the smooth surface that it helps to stand in for. The borders of those
  /// surfaces are then the mesh's creases, whatever the angle, and the edges within one are not drawn.
  std::vector<std::uint32_t> patches{};
  std::optional<double> unit{};  ///< Millimetres in one unit.
  Up up = Up::minus_y;           ///< The mesh turns the points so that this axis is up.
};

class Geometry;

/// Points joined by faces and lines. It never changes, so copies are cheap and share their memory.
class Mesh {
 public:
  /// Welds equal points, so that faces which touch are neighbours.
  explicit Mesh(MeshData data);

  [[nodiscard]] std::span<const Vec3> points() const;
  [[nodiscard]] std::size_t triangle_count() const;
  [[nodiscard]] std::size_t segment_count() const;
  [[nodiscard]] std::span<const MeshPart> parts() const;
  [[nodiscard]] const Bounds& bounds() const;
  /// The bounds in the model's own axes, before it was turned upright. Sections and contours use those axes.
  [[nodiscard]] Bounds own_bounds() const;
  [[nodiscard]] Up up() const;
  /// Millimetres in one unit, if the model's file states it.
  [[nodiscard]] std::optional<double> unit() const;
  /// How many edges belong to one face only. A watertight mesh has none.
  [[nodiscard]] std::size_t open_edge_count() const;

  /// For the engine's own use.
  explicit Mesh(std::shared_ptr<const Geometry> geometry) : geometry_(std::move(geometry)) {}
  [[nodiscard]] const Geometry& geometry() const { return *geometry_; }

 private:
  std::shared_ptr<const Geometry> geometry_;
};

}  // namespace limn
