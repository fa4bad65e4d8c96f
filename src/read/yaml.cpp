#include <fmt/core.h>
#include <yaml.h>

#include <map>

#include "base/words.hpp"
#include "read/tree.hpp"
#include "system/owned.hpp"

namespace limn {
namespace {

std::string_view text_of(const yaml_char_t* text) { return text != nullptr ? reinterpret_cast<const char*>(text) : ""; }

std::string_view line_of(std::string_view text, std::size_t line) {
  for (; line > 0 && text.contains('\n'); --line) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find('\n'));
}

bool has_bare_color(std::string_view line) {
  const std::size_t mark = line.find(": #");
  return mark != std::string_view::npos &&
         line.substr(mark + 3, 3).find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

Mistake syntax_mistake(const yaml_parser_t& parser, const InputFile& file) {
  const std::string_view problem = parser.problem != nullptr ? parser.problem : "cannot be read";
  if (parser.error == YAML_READER_ERROR) {
    const std::size_t offset = std::min(parser.problem_offset, file.bytes().size());
    return {file.line_at(file.bytes().data() + offset), fmt::format("{}; save the file as UTF-8 text", problem)};
  }
  const std::size_t line = parser.problem_mark.line;
  const std::size_t start = parser.context != nullptr ? parser.context_mark.line : line;
  for (const std::size_t suspect : {start, line, line - std::min<std::size_t>(line, 1)}) {
    if (has_bare_color(line_of(file.bytes(), suspect))) return {suspect + 1, std::string(kQuoteColors)};
  }
  if (line_of(file.bytes(), line).substr(0, parser.problem_mark.column + 1).contains('\t')) {
    return {line + 1, "YAML does not allow tabs here; indent with spaces"};
  }
  const std::string context =
      parser.context != nullptr ? fmt::format(" {} from line {}", parser.context, start + 1) : "";
  return {line + 1, fmt::format("{}{}; check the indentation, brackets and quotes", problem, context)};
}

class Events {
 public:
  explicit Events(Tree& tree) : tree_(tree) {}

  void take(const yaml_event_t& event) {
    const std::size_t line = event.start_mark.line + 1;
    switch (event.type) {
      case YAML_SCALAR_EVENT: {
        const auto& scalar = event.data.scalar;
        const std::string_view text(reinterpret_cast<const char*>(scalar.value), scalar.length);
        const bool is_null =
            scalar.style == YAML_PLAIN_SCALAR_STYLE && (text.empty() || text == "~" || is_word(text, "null"));
        remember(text_of(scalar.anchor), is_null ? tree_.add_nothing(line) : tree_.add_scalar(text, line));
        break;
      }
      case YAML_SEQUENCE_START_EVENT:
        open_anchors_.emplace_back(text_of(event.data.sequence_start.anchor));
        tree_.open(Node::Kind::list, line);
        break;
      case YAML_MAPPING_START_EVENT:
        open_anchors_.emplace_back(text_of(event.data.mapping_start.anchor));
        tree_.open(Node::Kind::map, line);
        break;
      case YAML_SEQUENCE_END_EVENT:
      case YAML_MAPPING_END_EVENT:
        remember(open_anchors_.back(), tree_.close());
        open_anchors_.pop_back();
        break;
      case YAML_ALIAS_EVENT:
        tree_.add_alias(recall(text_of(event.data.alias.anchor), line), line);
        break;
      default:
        break;
    }
  }

 private:
  // An anchor is known only once its node is complete, so nothing can contain itself.
  void remember(std::string_view anchor, const Node& node) {
    if (!anchor.empty()) anchors_[std::string(anchor)] = &node;
  }

  [[nodiscard]] const Node& recall(std::string_view anchor, std::size_t line) const {
    if (const auto found = anchors_.find(anchor); found != anchors_.end()) return *found->second;
    throw Mistake{line, fmt::format("nothing complete above is named {}; mark it with '&' first", in_quotes(anchor))};
  }

  Tree& tree_;
  std::map<std::string, const Node*, std::less<>> anchors_;
  std::vector<std::string> open_anchors_;
};

}  // namespace

void parse_yaml(const InputFile& file, Tree& tree) {
  yaml_parser_t parser;
  if (yaml_parser_initialize(&parser) == 0) throw std::bad_alloc();
  const Owned<yaml_parser_t> parser_owner(&parser, yaml_parser_delete);
  yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(file.bytes().data()),
                               file.bytes().size());
  Events events(tree);
  for (bool more = true; more;) {
    yaml_event_t event;
    if (yaml_parser_parse(&parser, &event) == 0) throw syntax_mistake(parser, file);
    const Owned<yaml_event_t> event_owner(&event, yaml_event_delete);
    events.take(event);
    more = event.type != YAML_STREAM_END_EVENT;
  }
}

}  // namespace limn
