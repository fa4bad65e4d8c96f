#include "read/objects.hpp"

#include <utility>

#include "base/fail.hpp"
#include "base/words.hpp"
#include "read/object_keys.hpp"
#include "scene/check.hpp"

namespace limn {

namespace {

Object make_shape(const ShapeType& type, const Fields& fields, const SceneFile& home, Assets& assets) {
  return type.make({fields, fmt::format("type '{}'", type.name), home.path(), assets});
}

// Nodes with one spelling mean the same. A large one goes by its address, which symbols and aliases bring again.
void spell(const Node& node, std::string& out) {
  constexpr std::size_t kMostValues = 64;
  constexpr std::size_t kMostBytes = 256;
  if (node.values > kMostValues || node.text.size() > kMostBytes) {
    out += fmt::format("@{}", fmt::ptr(&node));
    return;
  }
  fmt::format_to(std::back_inserter(out), "({} {} {}", std::to_underlying(node.kind), node.text.size(), node.text);
  for (const Node* item : node.items) spell(*item, out);
  out += ')';
}

int copies_in(const Fields& fields) {
  const auto repeat = fields.find("repeat");
  if (!repeat) return 1;
  const int copies = repeat->blamed([&] { return group({}).repeat(repeat->integer()).placement().repeat; });
  if (repeat->variables().take_dependence() == Dependence::none) return copies;
  repeat->fail("repeat cannot change; give it a fixed number, and hide copies with 'opacity'");
}

}  // namespace

class ObjectReader::Visit {
 public:
  Visit(ObjectReader& reader, std::string name, std::string_view complaint) : reader_(reader) {
    if (std::ranges::contains(reader.visiting_, name)) fail("{}; break the loop", complaint);
    check_nesting(static_cast<int>(reader.visiting_.size()));
    reader.visiting_.push_back(std::move(name));
  }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() { reader_.visiting_.pop_back(); }

 private:
  ObjectReader& reader_;
};

ObjectReader::ObjectReader(Script& script, const SceneFile& file)
    : types_(shape_types()), script_(script), visiting_{file.path()}, file_(&file) {
  types_.insert(types_.end(),
                {{"group", {"objects"}, nullptr}, {"include", {"file"}, nullptr}, {"use", {"symbol"}, nullptr}});
  for (ShapeType& type : types_) {
    type.keys.emplace_back("type");
    for (const Key<Object>& key : object_keys()) type.keys.push_back(key.name);
  }
  add_symbols(file);
}

// A file's own symbols win over those that it includes.
void ObjectReader::add_symbols(const SceneFile& file) {
  const auto symbols = file.fields().find("symbols");
  if (!symbols) return;
  for (const Value& symbol : Fields(*symbols).values()) symbols_.try_emplace(symbol.key(), Symbol{symbol, &file});
}

std::vector<Object> ObjectReader::read_list(const Value& list) {
  return list.list([&](const Value& item) { return item.blamed([&] { return read(item.named("an object")); }); });
}

Object ObjectReader::read(const Value& value) { return read(Fields(value), *file_); }

// `home` is the file of the symbol that the keys come from, if they do.
Object ObjectReader::read(const Fields& fields, const SceneFile& home) {
  const ShapeType& type = type_of(fields);
  if (type.name == "use") return read_use(fields);
  const std::string owner =
      fmt::format("{} {}", std::string_view("aei").contains(type.name[0]) ? "an" : "a", type.name);
  fields.allow(type.keys, owner);

  // Counted first, so that a scene past the limits is refused before its members are built.
  const int copies = copies_in(fields);
  const Moment outer_moment = moment_;
  // The last copy is the one that is read now, since it has the longest delay.
  if (copies > 1) script_.variables.set(moment_ = {0, copies - 1, copies, moment_.copy});
  const std::int64_t outer_copies = std::exchange(copies_, copies_ * std::max(1, copies));
  check_object_count(count_ += copies_);
  check_nesting(depth_++);
  const auto members = [&] {
    const SceneFile* outer = std::exchange(file_, &home);
    const auto read_them = [&] { return read_list(fields.require("objects", owner)); };
    std::vector<Object> objects = outer == &home ? read_them() : home.read(read_them);
    file_ = outer;
    return objects;
  };
  Object object = type.name == "group"     ? group(members())
                  : type.name == "include" ? read_include(fields.require("file", owner), home)
                                           : read_shape(type, fields, home);
  const Dependence of_shape = script_.variables.take_dependence();
  Changing<Object> changing = fields.apply(object_keys(), object);
  script_.variables.take_dependence();
  check_fill(object);
  add_change(object, type, fields, home, of_shape, std::move(changing));
  --depth_;
  copies_ = outer_copies;
  if (copies > 1) script_.variables.set(moment_ = outer_moment);
  return object;
}

// For each frame, the keys that change are read again; or all of them, if the shape changes.
void ObjectReader::add_change(Object& object, const ShapeType& type, const Fields& fields, const SceneFile& home,
                              Dependence of_shape, Changing<Object> changing) {
  const Dependence dependence = std::max(of_shape, changing.dependence);
  if (dependence == Dependence::none) return;
  if (of_shape == Dependence::none && !changing.has("extrude") && !changing.has("lathe")) {
    object.animate(script_.change<Object>(home, dependence,
                                          [keys = std::move(changing)](Object& posed) { keys.read_again(posed); }));
    return;
  }
  const auto remake = [type, fields, &home, &assets = script_.assets](Object& posed) {
    fields.map().blamed([&] {
      posed = make_shape(type, fields, home, assets);
      fields.apply(object_keys(), posed);
    });
  };
  object.animate(script_.change<Object>(home, dependence, remake));
}

// Objects whose shapes are spelled alike share one.
Object ObjectReader::read_shape(const ShapeType& type, const Fields& fields, const SceneFile& home) {
  std::string spelling = fmt::format("{}{}", type.name, fmt::ptr(&home));
  for (auto key = type.keys.begin(); *key != "type"; ++key) {
    if (const auto value = fields.find(*key)) spell(value->node(), spelling);
    spelling += ';';
  }
  if (const auto known = shapes_.find(spelling); known != shapes_.end()) return known->second;
  Object object = make_shape(type, fields, home, script_.assets);
  // Most shapes come once, and are not worth keeping.
  const std::size_t seen = seen_.values().size();
  if (script_.variables.dependence() == Dependence::none && seen_(std::hash<std::string>()(spelling)) < seen)
    shapes_.emplace(std::move(spelling), object);
  return object;
}

Object ObjectReader::read_use(const Fields& fields) {
  const Value name = fields.require("symbol", "type 'use'");
  const auto found = symbols_.find(name.text());
  if (found == symbols_.end()) {
    std::vector<std::string_view> names;
    names.reserve(symbols_.size());
    for (const auto& [known, symbol] : symbols_) names.push_back(known);
    name.fail(fmt::format("unknown symbol {}; {}", in_quotes(name.text()),
                          names.empty() ? "define it under 'symbols'" : suggestion(name.text(), names)));
  }
  const Visit visit(*this, fmt::format("symbol {}", name.text()),
                    fmt::format("symbol {} uses itself", in_quotes(name.text())));
  const bool names_files = fields.find("file") || fields.find("objects");
  return read(fields.over(found->second.object, std::to_array<std::string_view>({"type", "symbol"})),
              names_files ? *file_ : *found->second.file);
}

Object ObjectReader::read_include(const Value& name, const SceneFile& home) {
  const std::filesystem::path path = beside(home.path(), name.text());
  const SceneFile& file = script_.open(path);
  const Visit visit(*this, file.path(), fmt::format("{} includes itself", path.string()));
  const SceneFile* outer = std::exchange(file_, &file);
  Object object = file.read([&] {
    add_symbols(file);
    const auto objects = file.fields().find("objects");
    return group(objects ? read_list(*objects) : std::vector<Object>());
  });
  file_ = outer;
  return object;
}

const ShapeType& ObjectReader::type_of(const Fields& fields) const {
  const auto given = fields.find("type");
  const std::string name = given ? lower_case(given->text()) : "";
  if (const auto type = std::ranges::find(types_, name, &ShapeType::name); type != types_.end()) return *type;

  std::vector<std::string_view> names;
  std::vector<std::string_view> keys;
  for (const ShapeType& type : types_) {
    names.push_back(type.name);
    std::ranges::copy_if(type.keys, std::back_inserter(keys),
                         [&](auto key) { return !std::ranges::contains(keys, key); });
  }
  if (given) given->fail(fmt::format("unknown type {}; {}", in_quotes(name), suggestion(name, names)));
  fields.allow(keys, "an object");
  fail("an object needs the key 'type'; {}", suggestion("", names));
}

}  // namespace limn
