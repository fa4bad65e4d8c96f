#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "read/tree.hpp"

namespace limn {
namespace {

// nlohmann's events carry no position, so the input counts lines as it is read.
class LineCounter {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  LineCounter(const char* at, std::size_t& line) : at_(at), line_(&line) {}

  reference operator*() const { return *at_; }
  bool operator==(const LineCounter& other) const { return at_ == other.at_; }
  LineCounter& operator++() {
    // A line starts with its first byte: the parser reads one byte past a number before it reports it.
    if (std::exchange(after_newline_, *at_++ == '\n')) ++*line_;
    return *this;
  }

 private:
  const char* at_;
  std::size_t* line_;
  bool after_newline_ = false;
};

class Events : public nlohmann::json_sax<nlohmann::json> {
 public:
  Events(Tree& tree, const std::size_t& line) : tree_(tree), line_(line) {}

  bool null() override { return tree_.add_nothing(line_), true; }
  bool boolean(bool value) override { return scalar(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return scalar(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return scalar(std::to_string(value)); }
  bool number_float(number_float_t value, const string_t& /*text*/) override {
    return scalar(fmt::format("{}", value));
  }
  bool string(string_t& text) override { return scalar(text); }
  bool key(string_t& text) override { return scalar(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return tree_.open(Node::Kind::map, line_), true; }
  bool start_array(std::size_t /*size*/) override { return tree_.open(Node::Kind::list, line_), true; }
  bool end_object() override { return tree_.close(), true; }
  bool end_array() override { return tree_.close(), true; }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // Its messages run "[code] parse error at line 1, column 2: syntax error while parsing value - cause".
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    throw Mistake{line_,
                  fmt::format("{:.200}; check the commas, brackets and quotes, and that numbers are finite", cause)};
  }

 private:
  bool scalar(std::string_view text) { return tree_.add_scalar(text, line_), true; }

  Tree& tree_;
  const std::size_t& line_;
};

}  // namespace

void parse_json(const InputFile& file, Tree& tree) {
  const std::string_view text = file.text();
  std::size_t line = 1;
  Events events(tree, line);
  nlohmann::json::sax_parse(LineCounter(text.data(), line), LineCounter(text.data() + text.size(), line), &events,
                            nlohmann::json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
}

}  // namespace limn
