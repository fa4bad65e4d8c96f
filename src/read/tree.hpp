// What YAML and JSON files are both parsed into.
#pragma once

#include <memory_resource>
#include <span>
#include <string>
#include <vector>

#include "read/file.hpp"

namespace limn {

struct Node {
  enum class Kind : std::uint8_t { nothing, scalar, list, map };

  Kind kind;
  std::uint32_t line;
  std::uint32_t values;  ///< In all, as if aliases were copies.
  std::uint32_t depth;   ///< Of the lists and maps in it, likewise.
  std::string_view text;
  std::span<const Node* const> items;  ///< A map's keys and values take turns.
};

/// Something wrong in a scene file. Whoever knows the file's name makes an Error of it.
struct Mistake {
  std::size_t line;
  std::string cause;
};

inline constexpr std::string_view kQuoteColors =
    R"(YAML takes # for the start of a comment; put the colour in quotes: "#ff6347")";

/// Builds nodes from a parser's events, and owns them. Throws Mistake past the limits on size and nesting.
class Tree {
 public:
  const Node& add_scalar(std::string_view text, std::size_t line);
  const Node& add_nothing(std::size_t line);
  void add_alias(const Node& node, std::size_t line);
  void open(Node::Kind kind, std::size_t line);
  const Node& close();

  [[nodiscard]] const Node& root() const;

 private:
  const Node& add(const Node& node);
  void count(std::size_t values, std::size_t depth, std::size_t line);

  struct Open {
    Node::Kind kind;
    std::size_t line;
    std::size_t first_item;
  };
  std::pmr::monotonic_buffer_resource memory_;
  std::vector<Open> open_;
  std::vector<const Node*> items_;
  std::size_t values_ = 0;
};

void parse_yaml(const InputFile& file, Tree& tree);
void parse_json(const InputFile& file, Tree& tree);

}  // namespace limn
