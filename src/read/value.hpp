// Typed views of a Tree's nodes. They throw Mistake for anything that does not fit.
#pragma once

#include <functional>
#include <optional>

#include "limn/color.hpp"
#include "limn/error.hpp"
#include "limn/space.hpp"
#include "read/tree.hpp"
#include "read/variables.hpp"

namespace limn {

/// The number that the text spells out, if it is a finite one and no formula.
std::optional<double> plain_number(std::string_view text);

/// A node, and the key that it stands under. Numbers, points and colours may be formulas or keyframes; they are read
/// as they are at the variables' moment.
class Value {
 public:
  Value(const Node& node, std::string_view key, Variables& variables)
      : node_(&node), key_(key), variables_(&variables) {}

  [[nodiscard]] Value named(std::string_view key) const { return {*node_, key, *variables_}; }
  [[nodiscard]] Value item(std::size_t index) const { return {*node_->items[index], key_, *variables_}; }
  [[nodiscard]] Variables& variables() const { return *variables_; }

  [[nodiscard]] const Node& node() const { return *node_; }
  [[nodiscard]] std::string_view key() const { return key_; }
  /// Keyframes count as a list if one of their values is.
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_map() const;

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
    if (node_->kind != Node::Kind::list && node_->kind != Node::Kind::nothing) expected("a list");
    std::vector<std::invoke_result_t<Read, Value>> items;
    items.reserve(node_->items.size());
    for (std::size_t i = 0; i < node_->items.size(); ++i) items.push_back(std::invoke(read, item(i)));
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
  Variables* variables_;
};

/// One key that a map may have, and how its value changes a T.
template <class T>
struct Key {
  std::string_view name;
  void (*read)(T&, const Value&);
};

/// Those of a map's keys that have formulas or keyframes in them.
template <class T>
struct Changing {
  std::vector<std::pair<Key<T>, Value>> keys;
  Dependence dependence = Dependence::none;

  [[nodiscard]] bool has(std::string_view name) const {
    return std::ranges::any_of(keys, [&](const auto& entry) { return entry.first.name == name; });
  }
  void read_again(T& target) const {
    for (const auto& entry : keys) entry.second.blamed([&] { entry.first.read(target, entry.second); });
  }
};

/// A map's entries, with those that YAML's `<<` merges in.
class Fields {
 public:
  explicit Fields(const Value& map);

  /// These entries, less some, and then those of another map that are not among them.
  [[nodiscard]] Fields over(const Value& base, std::span<const std::string_view> dropped) const;

  [[nodiscard]] const Value& map() const { return map_; }
  [[nodiscard]] std::vector<Value> values() const;
  [[nodiscard]] std::optional<Value> find(std::string_view key) const;
  [[nodiscard]] Value require(std::string_view key, std::string_view owner) const;

  /// Refuses every other key. `owner` says what the map is, such as "a disc".
  void allow(std::span<const std::string_view> keys, std::string_view owner) const;

  /// Reads those of the keys that the map has, and returns the ones that may change.
  template <class T>
  Changing<T> apply(std::span<const Key<T>> keys, T& target) const {
    Changing<T> changing;
    Variables& variables = map_.variables();
    const Dependence before = variables.take_dependence();
    for (const Entry& entry : entries_) {
      const auto key = std::ranges::find(keys, entry.value.key(), &Key<T>::name);
      if (key == keys.end()) continue;
      entry.value.blamed([&] { key->read(target, entry.value); });
      const Dependence dependence = variables.take_dependence();
      if (dependence != Dependence::none) changing.keys.emplace_back(*key, entry.value);
      changing.dependence = std::max(changing.dependence, dependence);
    }
    variables.depend_on(std::max(before, changing.dependence));
    return changing;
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
Changing<T> read_map(const Value& map, T& target, std::initializer_list<Key<T>> keys,
                     std::initializer_list<std::string_view> required = {}) {
  std::vector<std::string_view> names;
  for (const Key<T>& key : keys) names.push_back(key.name);
  const Fields fields(map);
  fields.allow(names, map.key());
  for (const std::string_view key : required) std::ignore = fields.require(key, map.key());
  return fields.apply<T>(keys, target);
}

template <class T>
T read_map(const Value& map, std::initializer_list<Key<T>> keys,
           std::initializer_list<std::string_view> required = {}) {
  T target{};
  read_map(map, target, keys, required);
  return target;
}

}  // namespace limn
