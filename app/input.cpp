#include "input.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

namespace limn::app {
namespace {

double amount_in(std::string_view text) {
  const double value = number_in<double>(text).value_or(-1);
  if (value >= 0) return value;
  throw Error(fmt::format("expected a number, 0 or more, not '{}'", text));
}

std::string format_in(const std::string& text) {
  const auto known = model_formats();
  if (std::ranges::contains(known, text)) return text;
  throw Error(fmt::format("expected one of {}, not '{}'", fmt::join(known, ", "), text));
}

PartColor part_color_in(const std::string& text) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string::npos) return {"*", Color(text)};
  return {text.substr(0, equals), Color(text.substr(equals + 1))};
}

// An option that may be given many times.
template <class Item, class Parse>
void add_list(Command& command, const char* name, const char* shape, std::vector<Item>& list, Parse parse,
              const char* help) {
  const auto take = [&list, parse](const std::string& text) { list.push_back(parse(text)); };
  command.options.push_back({.name = name, .shape = shape, .help = help, .take = take, .repeats = true});
}

Mesh load_model(const Input& input, const OnFile& on_file) {
  const bool is_piped = input.file == "-";
  if (is_piped && isatty(STDIN_FILENO) != 0) throw UsageError("'-' reads a model from standard input; pipe one in");
  const Mesh whole =
      is_piped ? load_mesh(std::cin, input.format, input.up, on_file) : load_mesh(input.file, input.up, on_file);
  try {
    Mesh mesh = edited(whole, input.edits);
    if (mesh.bounds().empty()) throw Error("nothing is left of the model; hide less, or move or flip the section");
    return mesh;
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", is_piped ? "(input)" : input.file.string(), error.what()));
  }
}

}  // namespace

void add_options(Command& command, Input& input) {
  const std::vector<std::string_view> formats = model_formats();
  const std::string help = fmt::format("A scene (.yaml, .json), a model (.{}), or - for a model on standard input",
                                       fmt::join(formats, ", ."));
  Option& file = command.add("INPUT", "FILE", input.file, std::identity(), help);
  file.required = true;
  file.words = {"yaml", "yml", "json"};
  file.words.insert(file.words.end(), formats.begin(), formats.end());
  command.add("--input-format", "NAME", input.format, format_in,
              "Of standard input, such as obj. Default: by its content");
  command.options.back().words.assign(formats.begin(), formats.end());
  command.add("--up", "AXIS", input.up, up_named, "A model's upward axis: y, z or -y. Default: by its file");
  Edits& edits = input.edits;
  add_list(command, "--only", "PART", edits.only, std::identity(),
           "Show only these parts: a name, or a pattern with *");
  add_list(command, "--hide", "PART", edits.hide, std::identity(), "Leave these parts out");
  add_list(command, "--color", "[PART=]COLOR", edits.colors, part_color_in, "Colour these parts, or the whole model");
  command.add("--explode", "AMOUNT", edits.explode, amount_in, "Move the parts apart; 1 doubles their distances");
  add_list(command, "--section", "AXIS[=AT][,flip]", edits.sections, section_from,
           "Cut away the top, front or right: z (at the middle), z=12.5 or z=25%");
  command.options.back().words = {"x", "y", "z"};
  command.add("--section-hatch", "SPACING", edits.section_hatch, amount_in,
              "Of the lines on a cut, in the model's units; 0 for none");
  command.add("--contours", "[AXIS=]SPACING", edits.contours, contours_from,
              "Lines of equal height, in the model's units");
}

std::variant<Scene, Mesh> load(const Input& input, const OnFile& on_file) {
  if (!input.format.empty() && input.file != "-")
    throw UsageError("--input-format is for standard input; a file's extension tells its format");
  if (input.file == "-" || !is_scene_file(input.file)) return load_model(input, on_file);
  if (input.up) throw UsageError("--up is for a bare model; in a scene, set 'up' on the model's object");
  if (input.edits != Edits()) {
    throw UsageError(
        "options for parts, sections and contours are for a bare model; in a scene, set the keys of the model's "
        "object");
  }
  return load_scene(input.file, on_file);
}

}  // namespace limn::app
