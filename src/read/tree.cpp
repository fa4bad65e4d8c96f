#include "read/tree.hpp"

#include <fmt/core.h>

#include "limn/limits.hpp"

namespace limn {
namespace {

// A group takes a map and a list; the rest is for the scene itself and the points of the innermost object.
constexpr std::size_t kDeepest = 2 * limits::kNesting + 8;

template <class T>
std::span<const T> copy_into(std::pmr::memory_resource& memory, std::span<const T> items) {
  T* copy = std::pmr::polymorphic_allocator<T>(&memory).allocate(items.size());
  std::ranges::copy(items, copy);
  return {copy, items.size()};
}

}  // namespace

const Node& Tree::add_scalar(std::string_view text, std::size_t line) {
  count(1, 0, line);
  const auto kept = copy_into(memory_, std::span(text));
  return add({Node::Kind::scalar, static_cast<std::uint32_t>(line), 1, 0, {kept.data(), kept.size()}, {}});
}

const Node& Tree::add_nothing(std::size_t line) {
  count(1, 0, line);
  return add({Node::Kind::nothing, static_cast<std::uint32_t>(line), 1, 0, {}, {}});
}

void Tree::add_alias(const Node& node, std::size_t line) {
  count(node.values, node.depth, line);
  items_.push_back(&node);
}

void Tree::open(Node::Kind kind, std::size_t line) {
  count(1, 1, line);
  open_.push_back({kind, line, items_.size()});
}

const Node& Tree::close() {
  const Open last = open_.back();
  open_.pop_back();
  Node node{last.kind, static_cast<std::uint32_t>(last.line),
            1,         1,
            {},        copy_into<const Node*>(memory_, std::span(items_).subspan(last.first_item))};
  for (const Node* item : node.items) {
    node.values += item->values;
    node.depth = std::max(node.depth, item->depth + 1);
  }
  items_.resize(last.first_item);
  return add(node);
}

const Node& Tree::root() const {
  if (items_.empty() || items_[0]->kind == Node::Kind::nothing)
    throw Mistake{1, "there is no scene here; start with 'objects:'"};
  for (const Node* later : std::span(items_).subspan(1)) {
    if (later->kind != Node::Kind::nothing)
      throw Mistake{later->line, "a second document starts here; remove the '---' above"};
  }
  return *items_[0];
}

const Node& Tree::add(const Node& node) { return *items_.emplace_back(copy_into<Node>(memory_, {&node, 1}).data()); }

void Tree::count(std::size_t values, std::size_t depth, std::size_t line) {
  if (open_.size() + depth > kDeepest) {
    throw Mistake{line, fmt::format("nested too deeply: the limit is {} groups within groups", limits::kNesting)};
  }
  values_ += values;
  if (values_ > limits::kValues) {
    throw Mistake{line, fmt::format("the scene has more than {} values, counting what each alias stands for; "
                                    "use 'repeat', or put large shapes in a model file",
                                    limits::kValues)};
  }
}

}  // namespace limn
