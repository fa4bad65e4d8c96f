#include "read/shape_types.hpp"

#include "base/fail.hpp"
#include "base/words.hpp"
#include "read/formula.hpp"

namespace limn {
namespace {

using In = const Value&;
using Keys = const ShapeKeys&;

std::vector<Vec3> points_in(In list) { return list.list(&Value::triple); }
Vec2 size2_in(In value) { return value.is_list() ? value.pair() : Vec2(value.number()); }
Vec3 size3_in(In value) { return value.is_list() ? value.triple() : Vec3(value.number()); }
double diameter_in(Keys keys) { return keys["diameter"].number(); }

IndexLists index_lists_in(const std::optional<Value>& lists, std::size_t points, std::size_t least) {
  if (!lists) return {};
  const auto index_in = [&](In value) {
    const int index = value.integer();
    if (index >= 0 && std::cmp_less(index, points)) return static_cast<std::uint32_t>(index);
    value.fail(fmt::format("there is no point {}: the mesh has {}, numbered from 0", index, points));
  };
  IndexLists all;
  for (In list : lists->items()) {
    if (list.node().items.size() < least) list.expected(fmt::format("a list of at least {} point numbers", least));
    all.add(list.list(index_in));
  }
  return all;
}

Object read_mesh(Keys keys) {
  MeshData data{.points = points_in(keys["points"])};
  data.faces = index_lists_in(keys.fields.find("faces"), data.points.size(), 3);
  data.lines = index_lists_in(keys.fields.find("lines"), data.points.size(), 2);
  return mesh(std::move(data));
}

// A point, or a map that says how to get to one.
void add_step(Curve& curve, In step) {
  if (!step.is_map()) {
    curve.line_to(step.triple());
    return;
  }
  const Fields fields(step);
  fields.allow(std::to_array<std::string_view>({"bezier", "arc", "move"}), "a step of a path");
  if (step.node().items.size() != 2) step.expected("one of bezier, arc and move");
  if (const auto move = fields.find("move")) {
    curve.move_to(move->triple());
    return;
  }
  if (curve.contours().empty()) step.fail("a path must start with a point");
  const auto arc = fields.find("arc");
  const std::vector<Vec3> p = points_in(arc ? *arc : fields.require("bezier", "a step"));
  if (p.size() != 2 && (arc || p.size() != 3))
    step.fail(arc ? "arc needs [corner, end]" : "bezier needs [control, end] or [control, control, end]");
  arc ? curve.arc_to(p[0], p[1]) : p.size() == 2 ? curve.bezier_to(p[0], p[1]) : curve.bezier_to(p[0], p[1], p[2]);
}

Object read_path(Keys keys) {
  const bool closed = keys.optional("closed", &Value::boolean).value_or(false);
  std::optional<Curve> curve = keys.optional("d", [](In value) { return Curve(value.text()); });
  if (curve && keys.fields.find("points")) fail("a path has either 'points' or 'd'; keep one");
  if (!curve) {
    curve.emplace();
    for (In step : keys["points"].items()) add_step(*curve, step);
  }
  return curved_path(std::move(closed ? curve->close_all() : *curve));
}

Object read_box(Keys keys) {
  const auto colors_in = [](In value) {
    return read_map<BoxColors>(value, {{"front", [](BoxColors& c, In v) { c.front = v.color(); }},
                                       {"back", [](BoxColors& c, In v) { c.back = v.color(); }},
                                       {"left", [](BoxColors& c, In v) { c.left = v.color(); }},
                                       {"right", [](BoxColors& c, In v) { c.right = v.color(); }},
                                       {"top", [](BoxColors& c, In v) { c.top = v.color(); }},
                                       {"bottom", [](BoxColors& c, In v) { c.bottom = v.color(); }}});
  };
  return box(size3_in(keys["size"]), keys.optional("colors", colors_in).value_or(BoxColors()));
}

Object read_star(Keys keys) {
  return star(keys.optional("tips", &Value::integer).value_or(5), diameter_in(keys),
              keys.optional("inner_diameter", &Value::number).value_or(0.45 * diameter_in(keys)));
}

template <class Cache, class Load>
const auto& cached(Cache& cache, const typename Cache::key_type& key, const Load& load) {
  auto known = cache.find(key);
  return (known != cache.end() ? known : cache.emplace(key, load()).first)->second;
}

// One item, or a list of them.
template <class Read>
auto each_in(const std::optional<Value>& value, const Read& read) {
  const auto blamed = [&](In item) { return item.blamed([&] { return read(item); }); };
  using Items = std::vector<decltype(read(*value))>;
  return !value ? Items() : value->is_list() ? value->list(blamed) : Items{blamed(*value)};
}

Axis axis_in(In value) { return choose<Axis>("axis", value.text(), {{"x", Axis::x}, {"y", Axis::y}, {"z", Axis::z}}); }

Section section_in(In value) {
  if (!value.is_map()) return section_from(value.text());
  if (Fields(value).find("at") && Fields(value).find("percent"))
    fail("a section has either 'at' or 'percent'; keep one");
  return read_map<Section>(value,
                           {{"axis", [](Section& s, In v) { s.axis = axis_in(v); }},
                            {"at", [](Section& s, In v) { s.at = v.number(); }},
                            {"percent", [](Section& s, In v) { s = {s.axis, v.number(), true, s.flip}; }},
                            {"flip", [](Section& s, In v) { s.flip = v.boolean(); }}},
                           {"axis"});
}

Contours contours_in(In value) {
  if (!value.is_map()) return contours_from(value.text());
  return read_map<Contours>(value,
                            {{"spacing", [](Contours& c, In v) { c.spacing = v.number(); }},
                             {"axis", [](Contours& c, In v) { c.axis = axis_in(v); }}},
                            {"spacing"});
}

Edits edits_in(Keys keys) {
  const auto name_in = [](In value) { return std::string(value.text()); };
  Edits edits{.only = each_in(keys.fields.find("only"), name_in),
              .hide = each_in(keys.fields.find("hide"), name_in),
              .contours = keys.optional("contours", contours_in),
              .sections = each_in(keys.fields.find("section"), section_in),
              .section_hatch = keys.optional("section_hatch", &Value::number),
              .explode = keys.optional("explode", &Value::number).value_or(0)};
  if (const auto colors = keys.fields.find("colors")) {
    if (!colors->is_map()) colors->expected("a colour for each part, such as {lid: tomato}");
    for (In color : Fields(*colors).values()) edits.colors.push_back({std::string(color.key()), color.color()});
  }
  return edits;
}

Object read_model(Keys keys) {
  const std::pair key(beside(keys.file, keys["file"].text()),
                      keys.optional("up", [](In value) { return up_named(value.text()); }));
  const Mesh& whole = cached(keys.assets.models, key, [&] {
    return keys["file"].blamed([&] { return load_mesh(key.first, key.second, keys.assets.on_file); });
  });
  const Edits edits = edits_in(keys);
  if (edits == Edits()) return mesh(whole);
  std::list<EditedModel>& recent = keys.assets.edited_models;
  const auto known = std::ranges::find_if(recent, [&](const EditedModel& model) {
    return &model.whole.geometry() == &whole.geometry() && model.edits == edits;
  });
  known != recent.end() ? recent.splice(recent.begin(), recent, known)
                        : recent.push_front({whole, edits, edited(whole, edits)});
  constexpr std::size_t kMostKept = 16;
  if (recent.size() > kMostKept) recent.pop_back();
  return mesh(recent.front().result);
}

Object read_artwork(Keys keys) {
  const std::tuple key(beside(keys.file, keys["file"].text()), keys.optional("width", &Value::number),
                       keys.optional("height", &Value::number));
  return cached(keys.assets.artworks, key, [&] {
    const std::filesystem::path& file = std::get<0>(key);
    return keys["file"].blamed([&] {
      const auto read = [&] { return limn::read_artwork(file, keys.assets.on_file); };
      return artwork_object(cached(keys.assets.artwork_files, file, read), std::get<1>(key), std::get<2>(key));
    });
  });
}

Object read_text(Keys keys) {
  const std::string name(keys.optional("font", &Value::text).value_or("sans-serif"));
  constexpr std::size_t kMostFonts = 1000;
  if (keys.assets.fonts.size() >= kMostFonts && !keys.assets.fonts.contains(name))
    fail("the scene has more than the limit of {} fonts; use fewer", kMostFonts);
  const auto align_in = [](In value) {
    return choose<Align>("align", value.text(),
                         {{"left", Align::left}, {"center", Align::center}, {"right", Align::right}});
  };
  return text(keys["text"].text(), keys.optional("size", &Value::number).value_or(24),
              cached(keys.assets.fonts, name, [&] { return Font(name); }),
              keys.optional("align", align_in).value_or(Align::center));
}

Range range_in(In value) {
  if (!value.is_list() || value.node().items.size() != 2) value.expected("a range such as [0, 2 * pi]");
  const std::vector<double> ends = value.list([](In end) { return formula_in(end)(0, 0); });
  return {ends[0], ends[1]};
}

std::function<Vec3(double, double)> point_formula(Keys keys, const std::string& first, const std::string& second) {
  const auto read = [&](std::string_view key) {
    return keys.optional(key, [&](In value) { return formula_in(value, first, second); }).value_or([](double, double) {
      return 0.0;
    });
  };
  return [x = read("x"), y = read("y"), z = read("z")](double a, double b) { return Vec3(x(a, b), y(a, b), z(a, b)); };
}

Object read_curve(Keys keys) {
  return curve([point = point_formula(keys, "t", "")](double t) { return point(t, 0); }, range_in(keys["t"]),
               keys.optional("steps", &Value::integer).value_or(kCurveSteps));
}

Object read_surface(Keys keys) {
  SurfaceOptions options;
  options.steps = keys.optional("steps", &Value::integer).value_or(options.steps);
  options.lines = keys.optional("lines", &Value::integer).value_or(options.lines);
  options.colors = keys.optional("colors", [](In value) { return value.list(&Value::color); }).value_or(options.colors);
  if (keys.fields.find("u") || keys.fields.find("v"))
    return surface(point_formula(keys, "u", "v"), range_in(keys["u"]), range_in(keys["v"]), options);
  return surface([z = formula_in(keys["z"], "x", "y")](double x, double y) { return Vec3(x, y, z(x, y)); },
                 range_in(keys["x"]), range_in(keys["y"]), options);
}

Object read_axes(Keys keys) {
  const auto labels = keys.optional("labels", [](In value) {
    const std::vector<std::string_view> given = value.list(&Value::text);
    if (given.size() > 3) value.expected("up to three labels");
    std::array<std::string, 3> names;
    std::ranges::copy(given, names.begin());
    return names;
  });
  return axes(size3_in(keys["length"]), labels.value_or(std::array<std::string, 3>{"x", "y", "z"}),
              keys.optional("label_size", &Value::number));
}

}  // namespace

std::vector<ShapeType> shape_types() {
  return {
      {"path", {"points", "d", "closed"}, read_path},
      {"arc",
       {"size", "from", "to"},
       [](Keys k) { return arc(size2_in(k["size"]), k["from"].number(), k["to"].number()); }},
      {"grid", {"size", "step"}, [](Keys k) { return grid(size2_in(k["size"]), k["step"].number()); }},
      {"polygon",
       {"points", "holes"},
       [](Keys k) {
         return polygon(points_in(k["points"]), k.optional("holes", [](In v) {
                                                   return v.list(points_in);
                                                 }).value_or(std::vector<std::vector<Vec3>>()));
       }},
      {"rectangle",
       {"size", "radius"},
       [](Keys k) { return rectangle(size2_in(k["size"]), k.optional("radius", &Value::number).value_or(0)); }},
      {"ellipse", {"size"}, [](Keys k) { return ellipse(size2_in(k["size"])); }},
      {"regular_polygon",
       {"sides", "diameter"},
       [](Keys k) { return regular_polygon(k["sides"].integer(), diameter_in(k)); }},
      {"star", {"tips", "diameter", "inner_diameter"}, read_star},
      {"disc", {"diameter"}, [](Keys k) { return disc(diameter_in(k)); }},
      {"text", {"text", "size", "font", "align"}, read_text},
      {"artwork", {"file", "width", "height"}, read_artwork},
      {"box", {"size", "colors"}, read_box},
      {"sphere", {"diameter"}, [](Keys k) { return sphere(diameter_in(k)); }},
      {"hemisphere", {"diameter"}, [](Keys k) { return hemisphere(diameter_in(k)); }},
      {"cylinder", {"diameter", "height"}, [](Keys k) { return cylinder(diameter_in(k), k["height"].number()); }},
      {"cone", {"diameter", "height"}, [](Keys k) { return cone(diameter_in(k), k["height"].number()); }},
      {"torus", {"diameter", "thickness"}, [](Keys k) { return torus(diameter_in(k), k["thickness"].number()); }},
      {"mesh", {"points", "faces", "lines"}, read_mesh},
      {"model",
       {"file", "up", "only", "hide", "colors", "explode", "section", "section_hatch", "contours"},
       read_model},
      {"curve", {"x", "y", "z", "t", "steps"}, read_curve},
      {"surface", {"x", "y", "z", "u", "v", "steps", "colors", "lines"}, read_surface},
      {"axes", {"length", "labels", "label_size"}, read_axes},
  };
}

}  // namespace limn
