// Changing a model: choosing, colouring and exploding its parts, and cutting it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "limn/mesh.hpp"

namespace limn {

/// A cut across one of the model's own axes. It takes away the top, the front or the right, and caps what is solid.
struct Section {
  Axis axis = Axis::z;
  std::optional<double> at{};  ///< In the model's units. Default: the middle.
  bool percent = false;        ///< `at` runs from 0 to 100 across the model.
  bool flip = false;           ///< Takes away the other side.

  bool operator==(const Section&) const = default;
};

/// Lines where the surface passes each multiple of `spacing` along one of the model's own axes.
struct Contours {
  double spacing = 1;
  std::optional<Axis> axis{};  ///< Default: the upward one.

  bool operator==(const Contours&) const = default;
};

struct PartColor {
  std::string parts;
  Color color;

  bool operator==(const PartColor&) const = default;
};

/// Parts are chosen by name, by the name of an assembly that holds them, or by a pattern with `*`, `?` and `[]`.
struct Edits {
  std::vector<std::string> only{};  ///< If there are any, every other part is hidden.
  std::vector<std::string> hide{};
  std::vector<PartColor> colors{};  ///< The last that names a part wins.
  std::optional<Contours> contours{};
  std::vector<Section> sections{};
  std::optional<double> section_hatch{};  ///< The spacing of the lines on caps, or 0 for none. Default: by size.
  double explode = 0;                     ///< Each part moves this many times its distance from the centre further out.

  bool operator==(const Edits&) const = default;
};

/// The mesh with those changes, made in the order above. Throws Error if a name matches no part or a section misses.
Mesh edited(const Mesh& mesh, const Edits& edits);

/// Reads `z`, `z=12.5` or `z=25%`, each perhaps followed by `,flip`.
Section section_from(std::string_view text);

/// Reads `2.5` or `x=2.5`.
Contours contours_from(std::string_view text);

}  // namespace limn
