#include "read/objects.hpp"

#include "base/fail.hpp"
#include "base/words.hpp"
#include "read/object_keys.hpp"
#include "scene/check.hpp"

namespace limn {
namespace {

std::vector<Vec3> points_in(const Value& list) { return list.list(&Value::triple); }

IndexLists index_lists_in(const std::optional<Value>& lists, std::size_t points, std::size_t least) {
  if (!lists) return {};
  const auto index_in = [&](const Value& value) {
    const int index = value.integer();
    if (index >= 0 && std::cmp_less(index, points)) return static_cast<std::uint32_t>(index);
    value.fail(fmt::format("there is no point {}: the mesh has {}, numbered from 0", index, points));
  };
  IndexLists all;
  for (const Value& list : lists->list([](Value item) { return item; })) {
    if (list.node().items.size() < least) list.expected(fmt::format("a list of at least {} point numbers", least));
    all.add(list.list(index_in));
  }
  return all;
}

Object read_disc(ObjectReader& /*reader*/, const Fields& fields) {
  const Value diameter = fields.require("diameter", "a disc");
  return diameter.blamed([&] { return disc(diameter.number()); });
}

Object read_polygon(ObjectReader& /*reader*/, const Fields& fields) {
  const auto holes = fields.find("holes");
  return polygon(points_in(fields.require("points", "a polygon")),
                 holes ? holes->list(points_in) : std::vector<std::vector<Vec3>>());
}

Object read_path(ObjectReader& /*reader*/, const Fields& fields) {
  const auto closed = fields.find("closed");
  return (closed && closed->boolean() ? closed_path : path)(points_in(fields.require("points", "a path")));
}

Object read_mesh(ObjectReader& /*reader*/, const Fields& fields) {
  MeshData data{.points = points_in(fields.require("points", "a mesh"))};
  data.faces = index_lists_in(fields.find("faces"), data.points.size(), 3);
  data.lines = index_lists_in(fields.find("lines"), data.points.size(), 2);
  return mesh(std::move(data));
}

}  // namespace

ObjectReader::ObjectReader(std::filesystem::path scene_file)
    : scene_file_(std::move(scene_file)),
      types_{
          {"group",
           {"objects"},
           [](ObjectReader& self, const Fields& fields) {
             return group(self.read_list(fields.require("objects", "a group")));
           }},
          {"polygon", {"points", "holes"}, read_polygon},
          {"path", {"points", "closed"}, read_path},
          {"mesh", {"points", "faces", "lines"}, read_mesh},
          {"model", {"file", "up"}, [](ObjectReader& self, const Fields& fields) { return self.read_model(fields); }},
          {"disc", {"diameter"}, read_disc},
      } {
  for (Type& type : types_) {
    type.keys.emplace_back("type");
    for (const Key<Object>& key : object_keys()) type.keys.push_back(key.name);
  }
}

std::vector<Object> ObjectReader::read_list(const Value& list) {
  return list.list(
      [&](const Value& item) { return item.blamed([&] { return read(Value(item.node(), "an object")); }); });
}

Object ObjectReader::read(const Value& value) {
  const Fields fields(value);
  const Type& type = type_of(fields);
  fields.allow(type.keys, "a " + std::string(type.name));

  // The common keys go first, so that a scene past the limits is refused before its members are built.
  Object object = group({});
  fields.apply(object_keys(), object);
  const std::int64_t outer_copies = std::exchange(copies_, copies_ * std::max(1, object.placement().repeat));
  check_object_count(count_ += copies_);
  check_nesting(depth_++);
  object.shape() = std::move(type.make(*this, fields).shape());
  --depth_;
  copies_ = outer_copies;
  return object;
}

const ObjectReader::Type& ObjectReader::type_of(const Fields& fields) const {
  const auto given = fields.find("type");
  const std::string name = given ? lower_case(given->text()) : "";
  if (const auto type = std::ranges::find(types_, name, &Type::name); type != types_.end()) return *type;

  std::vector<std::string_view> names;
  std::vector<std::string_view> keys;
  for (const Type& type : types_) {
    names.push_back(type.name);
    std::ranges::copy_if(type.keys, std::back_inserter(keys),
                         [&](auto key) { return std::ranges::count(keys, key) == 0; });
  }
  if (!given) {
    fields.allow(keys, "an object");
    fail("an object needs the key 'type'; {}", suggestion("", names));
  }
  if (name == "sphere" || name == "text")
    given->fail(fmt::format("type '{}' is not supported yet; {}", name, suggestion("", names)));
  given->fail(fmt::format("unknown type {}; {}", in_quotes(name), suggestion(name, names)));
}

Object ObjectReader::read_model(const Fields& fields) {
  const Value file = fields.require("file", "a model");
  const auto up = fields.find("up");
  const std::pair key(beside(scene_file_, file.text()),
                      up ? std::optional(up->blamed([&] { return up_named(up->text()); })) : std::nullopt);
  auto known = models_.find(key);
  if (known == models_.end())
    known = models_.emplace(key, file.blamed([&] { return load_mesh(key.first, key.second); })).first;
  return mesh(known->second);
}

}  // namespace limn
