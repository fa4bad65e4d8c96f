// Typed views of a Tree's nodes. They throw Mistake for anything that does not fit.
#pragma once

#include <functional>
#include <optional>

#include "limn/color.hpp"
#include "limn/error.hpp"
#include "limn/space.hpp"
#include "read/tree.hpp"

namespace limn {

/// A node, and the key that it stands under.
class Value {
 public:
  Value(const Node& node, std::string_view key) : node_(&node), key_(key) {}

  [[nodiscard]] const Node& node() const { return *node_; }
  [[nodiscard]] std::string_view key() const { return key_; }
  [[nodiscard]] bool is_list() const { return node_->kind == Node::Kind::list; }
  [[nodiscard]] bool is_map() const { return node_->kind == Node::Kind::map; }

  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] int integer() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] Color color() const;
  [[nodiscard]] Vec2 pair() const;
  [[nodiscard]] Vec3 triple() const;

  /// Reads each item of a list.
  template <class Read>
  [[nodiscard]] auto list(const Read& read) const {
    if (!is_list() && node_->kind != Node::Kind::nothing) expected("a list");
    std::vector<std::invoke_result_t<Read, Value>> items;
    items.reserve(node_->items.size());
    for (const Node* item : node_->items) items.push_back(std::invoke(read, Value(*item, key_)));
    return items;
  }

  [[nodiscard]] std::vector<Value> items() const {
    return list([](const Value& item) { return item; });
  }

  /// Runs code that uses the value, and gives any Error that it throws this value's line.
  template <class Use>
  auto blamed(const Use& use) const {
    try {
      return use();
    } catch (const Error& error) {
      fail(error.what());
    }
  }

  [[noreturn]] void fail(std::string cause) const { throw Mistake{node_->line, std::move(cause)}; }
  [[noreturn]] void expected(std::string_view what) const;

 private:
  const Node* node_;
  std::string_view key_;
};

/// One key that a map may have, and how its value changes a T.
template <class T>
struct Key {
  std::string_view name;
  void (*read)(T&, const Value&);
};

/// A map's entries, with those that YAML's `<<` merges in.
class Fields {
 public:
  explicit Fields(const Value& map);

  /// These entries, less some, and then those of another map that are not among them.
  [[nodiscard]] Fields over(const Value& base, std::span<const std::string_view> dropped) const;

  [[nodiscard]] std::vector<Value> values() const;
  [[nodiscard]] std::optional<Value> find(std::string_view key) const;
  [[nodiscard]] Value require(std::string_view key, std::string_view owner) const;

  /// Refuses every other key. `owner` says what the map is, such as "a disc".
  void allow(std::span<const std::string_view> keys, std::string_view owner) const;

  /// Reads those of the keys that the map has.
  template <class T>
  void apply(std::span<const Key<T>> keys, T& target) const {
    for (const Entry& entry : entries_) {
      const auto key = std::ranges::find(keys, entry.value.key(), &Key<T>::name);
      if (key != keys.end()) entry.value.blamed([&] { key->read(target, entry.value); });
    }
  }

 private:
  struct Entry {
    Value value;
    std::size_t line;
  };
  void add(const Value& map);

  Value map_;
  std::vector<Entry> entries_;
};

/// Reads a map that may have these keys and no others.
template <class T>
T read_map(const Value& map, std::initializer_list<Key<T>> keys,
           std::initializer_list<std::string_view> required = {}) {
  std::vector<std::string_view> names;
  for (const Key<T>& key : keys) names.push_back(key.name);
  const Fields fields(map);
  fields.allow(names, map.key());
  for (const std::string_view key : required) std::ignore = fields.require(key, map.key());
  T target{};
  fields.apply<T>(keys, target);
  return target;
}

}  // namespace limn
