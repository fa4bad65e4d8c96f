#pragma once

#include <limn/sheet.hpp>

#include "command.hpp"

namespace limn::app {

/// What the command line says about the physical page.
struct PaperOptions {
  std::optional<Vec2> paper;
  std::optional<Orientation> orientation;
  std::optional<double> margin;
  std::optional<double> scale;
  std::optional<double> unit;
  std::optional<Projection> sheet;
  std::optional<std::string> title;

  /// Whether they ask for a physical page at all.
  [[nodiscard]] bool any() const { return paper || orientation || margin || scale || sheet; }

  /// `own_unit` is what the model's file says.
  [[nodiscard]] Layout layout(std::optional<double> own_unit = {}) const;
};

void add_options(Command& command, PaperOptions& options);

}  // namespace limn::app
