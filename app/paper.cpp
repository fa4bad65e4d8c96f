#include "paper.hpp"

namespace limn::app {

Layout PaperOptions::layout(std::optional<double> own_unit) const {
  return {paper, orientation, margin.value_or(Layout().margin), scale, unit.value_or(own_unit.value_or(1))};
}

void add_options(Command& command, PaperOptions& options) {
  command.add("--paper", "SIZE", options.paper, paper_named,
              "A physical page: a4, b3, letter, ansi-c and the like, or a size such as 300x200mm");
  command.add("--orientation", "NAME", options.orientation, orientation_named, "portrait or landscape");
  command.add("--margin", "LENGTH", options.margin, length_named, "Default: 10mm");
  command.add("--scale", "A:B", options.scale, scale_named,
              "True scale, such as 5:1; of the front, unless --view is given. Default: fill the paper");
  command.add("--units", "NAME", options.unit, unit_named,
              "A unit of the model: um, mm, cm, m, in or ft. Default: what its file says, else mm");
  command.add("--sheet", "ANGLE", options.sheet, projection_named,
              "For a model: four views with dimensions, in first or third angle");
  command.add("--title", "TEXT", options.title, std::identity(), "For --sheet. Default: the file's name");
}

}  // namespace limn::app
