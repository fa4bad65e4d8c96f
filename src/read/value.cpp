#include "read/value.hpp"

#include <fast_float/fast_float.h>

#include <map>

#include "base/require.hpp"
#include "base/words.hpp"
#include "read/keyframes.hpp"

namespace limn {
namespace {

constexpr std::size_t kMostKeys = 100'000;

std::string described(const Node& node) {
  if (node.kind == Node::Kind::scalar) return in_quotes(node.text);
  if (node.kind == Node::Kind::list) return fmt::format("a list of {}", node.items.size());
  return node.kind == Node::Kind::map ? "a map" : "nothing";
}

bool is_split_color(std::string_view text) {
  return (text.starts_with("rgb") || text.starts_with("hsl")) && text.find('(') < 5 && !text.ends_with(')');
}

// Turns `hsl(36 * i, 80%, 50%)` into plain CSS.
std::string with_formulas_worked_out(std::string_view color, Variables& variables) {
  const std::size_t open = color.find('(');
  if (open == std::string_view::npos || !color.ends_with(')') || !color.contains(',')) return std::string(color);
  std::string css(color.substr(0, open + 1));
  int depth = 0;
  for (std::size_t start = open + 1, at = start; at < color.size(); ++at) {
    depth += color[at] == '(' ? 1 : color[at] == ')' ? -1 : 0;
    if (depth > 0 || (color[at] != ',' && at + 1 < color.size())) continue;
    std::string_view argument = trimmed(color.substr(start, at - start));
    const std::string_view unit = argument.ends_with('%') ? "%" : argument.ends_with("deg") ? "deg" : "";
    argument.remove_suffix(unit.size());
    const auto plain = plain_number(argument);
    css += fmt::format("{}{}{}", plain ? *plain : variables.formula(argument)(0, 0), unit, color[at]);
    start = at + 1;
  }
  return css;
}

}  // namespace

std::optional<double> plain_number(std::string_view text) {
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  double value = 0;
  const auto [stop, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc() && stop == text.data() + text.size();
  return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

void Value::expected(std::string_view what) const {
  fail(fmt::format("{} needs {} here, but has {}", key_, what, described(*node_)));
}

std::string_view Value::text() const {
  if (node_->kind != Node::Kind::scalar) expected("a word");
  return node_->text;
}

bool Value::is_list() const {
  if (!has_keyframes(*node_)) return node_->kind == Node::Kind::list;
  return std::ranges::any_of(timeline_in(*this).keys, [](const auto& key) { return key.value.is_list(); });
}

bool Value::is_map() const { return node_->kind == Node::Kind::map && !has_keyframes(*node_); }

double Value::number() const {
  if (has_keyframes(*node_)) return between_keyframes(*this, &Value::number);
  std::optional<double> value = plain_number(node_->text);
  if (!value) {
    if (node_->text.empty()) expected("a finite number such as 12.5");
    try {
      value = variables_->formula(node_->text)(0, 0);
    } catch (const Error& error) {
      fail(fmt::format("{} needs a finite number such as 12.5 here, and {}", key_, error.what()));
    }
  }
  return is_sane(*value) ? *value : blamed([&] { return require_sane(key_, *value); });
}

int Value::integer() const {
  const double value = plain_number(node_->text) ? number() : std::round(number());
  if (value != std::floor(value)) expected("a whole number");
  if (std::abs(value) > std::numeric_limits<int>::max()) expected("a smaller number");
  return static_cast<int>(value);
}

bool Value::boolean() const {
  for (const auto& [yes, no] : {std::pair{"true", "false"}, {"yes", "no"}, {"on", "off"}}) {
    if (is_word(node_->text, yes) || is_word(node_->text, no)) return is_word(node_->text, yes);
  }
  expected("true or false");
}

Color Value::color() const {
  if (has_keyframes(*node_)) return between_keyframes(*this, &Value::color);
  if (node_->kind == Node::Kind::nothing) fail(fmt::format("{} has no colour. {}", key_, kQuoteColors));
  if (node_->kind != Node::Kind::scalar) expected(R"(a colour such as tomato or "#ff6347")");
  return blamed([&] { return Color(with_formulas_worked_out(node_->text, *variables_)); });
}

Vec2 Value::pair() const {
  if (has_keyframes(*node_)) return between_keyframes(*this, &Value::pair);
  if (!is_list() || node_->items.size() != 2) expected("[x, y]");
  return {item(0).number(), item(1).number()};
}

Vec3 Value::triple() const {
  if (has_keyframes(*node_)) return between_keyframes(*this, &Value::triple);
  if (!is_list() || node_->items.size() != 3) expected("[x, y, z]");
  return {item(0).number(), item(1).number(), item(2).number()};
}

Fields::Fields(const Value& map) : map_(map) {
  if (map.node().kind != Node::Kind::nothing) add(map);
}

// Keys that are already known win, so a map's own keys go in before those that it merges.
void Fields::add(const Value& map) {
  if (map.node().kind != Node::Kind::map) map.expected("a map of 'key: value' pairs");
  const auto items = map.node().items;
  if (items.size() / 2 + entries_.size() > kMostKeys)
    map.fail(fmt::format("{} has more than the limit of {} keys", map.key(), kMostKeys));
  std::optional<Value> merged;
  // The line of each key in this map, or 0 for one from before.
  std::array<std::byte, 1024> room;
  std::pmr::monotonic_buffer_resource memory(room.data(), room.size());
  std::pmr::map<std::string_view, std::size_t> lines(&memory);
  for (const Entry& entry : entries_) lines.emplace(entry.value.key(), 0);
  for (std::size_t i = 0; i < items.size(); i += 2) {
    const Value key = map.item(i).named("a key");
    const Value value = map.item(i + 1).named(key.text());
    if (is_split_color(value.node().text))
      value.fail("inside { } a colour with commas needs quotes: \"rgb(255, 99, 71)\"");
    const auto [known, is_new] = lines.try_emplace(key.text(), 0);
    if (const std::size_t first = std::exchange(known->second, key.node().line); first > 0)
      key.fail(fmt::format("duplicate key {}, first given on line {}; keep one of them", in_quotes(key.text()), first));
    if (key.text() == "<<") {
      merged = value;
    } else if (is_new) {
      entries_.push_back({value, key.node().line});
    }
  }
  if (!merged) return;
  for (const Value& source : merged->is_list() ? merged->items() : std::vector{*merged}) add(source);
}

Fields Fields::over(const Value& base, std::span<const std::string_view> dropped) const {
  Fields merged = *this;
  std::erase_if(merged.entries_, [&](const Entry& entry) { return std::ranges::contains(dropped, entry.value.key()); });
  merged.add(base);
  return merged;
}

std::vector<Value> Fields::values() const {
  std::vector<Value> all;
  all.reserve(entries_.size());
  for (const Entry& entry : entries_) all.push_back(entry.value);
  return all;
}

std::optional<Value> Fields::find(std::string_view key) const {
  const auto found = std::ranges::find(entries_, key, [](const Entry& entry) { return entry.value.key(); });
  return found != entries_.end() ? std::optional(found->value) : std::nullopt;
}

Value Fields::require(std::string_view key, std::string_view owner) const {
  if (const auto value = find(key)) return *value;
  map_.fail(fmt::format("{} needs the key '{}'; add it", owner, key));
}

void Fields::allow(std::span<const std::string_view> keys, std::string_view owner) const {
  for (const Entry& entry : entries_) {
    const std::string_view key = entry.value.key();
    if (std::ranges::contains(keys, key)) continue;
    const bool is_joined = key.contains(':');
    const bool means_fill = (key == "color" || key == "colour") && std::ranges::contains(keys, "fill");
    const std::string fix = is_joined    ? "put a space after the colon"
                            : means_fill ? "use 'fill' for its faces, or 'stroke' for its lines"
                                         : suggestion(key, keys);
    throw Mistake{entry.line, fmt::format("unknown key {} in {}; {}", in_quotes(key), owner, fix)};
  }
}

}  // namespace limn
