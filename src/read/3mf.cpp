// Assimp is not used here: it drops the unit, colour groups, and the objects that slicers keep in files of their own.
#include <fast_float/fast_float.h>

#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "base/require.hpp"
#include "base/words.hpp"
#include "read/assembly.hpp"
#include "read/models.hpp"
#include "read/zip.hpp"

namespace limn {
namespace {

using Xml = pugi::xml_node;

template <class... Args>
[[noreturn]] void fail_damaged(fmt::format_string<Args...> cause, Args&&... args) {
  fail("{}; it is damaged, so export it again", fmt::format(cause, std::forward<Args>(args)...));
}

// A file chooses its own prefixes for the format's extensions.
std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

// Reads the first number, and leaves the rest.
double take_number(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  double value = 0;
  const auto [stop, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || (*stop != ' ' && *stop != '\0') || !is_sane(value))
    fail_damaged("expected a number, not {}", in_quotes(text));
  text.remove_prefix(stop - text.data());
  return value;
}

double number_in(Xml element, const char* attribute) {
  std::string_view text = element.attribute(attribute).value();
  return take_number(text);
}

glm::dmat4 transform_of(Xml element) {
  glm::dmat4 matrix(1);
  std::string_view text = element.attribute("transform").value();
  if (text.empty()) return matrix;
  for (int i = 0; i < 12; ++i) matrix[i / 3][i % 3] = take_number(text);
  return matrix;
}

// The format forbids drawing a file without an extension that it requires, since geometry would be missing.
void check_extensions(Xml model) {
  std::istringstream prefixes(model.attribute("requiredextensions").value());
  for (std::string prefix; prefixes >> prefix;) {
    const std::string_view address = model.attribute(("xmlns:" + prefix).c_str()).value();
    const auto is_named = [&](std::string_view name) { return address.contains(name); };
    if (!address.empty() && std::ranges::none_of(std::array{"/production/", "/material/", "/slice/"}, is_named))
      fail("it needs the extension {}, which is not supported; export it as a plain mesh",
           in_quotes(address.substr(address.find('/', 8) + 1)));
  }
}

// One model file within the archive.
struct Document {
  std::string text;
  pugi::xml_document xml;
  std::map<std::string_view, Xml> objects;
  std::map<std::string_view, std::vector<Color>> palettes;

  void parse(std::optional<std::string> bytes, std::string_view path) {
    if (!bytes) fail("the archive lacks {}; it is damaged or not 3MF, so export it again", in_quotes(path));
    text = std::move(*bytes);
    const auto result = xml.load_buffer_inplace(text.data(), text.size());
    if (!result) fail_damaged("{} is not well-formed XML ({})", in_quotes(path), result.description());
    check_extensions(xml.document_element());
    for (const Xml resource : xml.document_element().child("resources")) {
      const std::string_view kind = local_name(resource.name());
      if (kind == "object") objects[resource.attribute("id").value()] = resource;
      if (kind != "basematerials" && kind != "colorgroup") continue;
      for (const Xml entry : resource) {
        const char* color = entry.attribute(kind == "colorgroup" ? "color" : "displaycolor").as_string("#ccc");
        Color& added = palettes[resource.attribute("id").value()].emplace_back(color);
        if (!added.shows()) added.alpha = 1;
      }
    }
  }

  // None for a texture or a mixture.
  [[nodiscard]] std::optional<Color> color(pugi::xml_attribute palette, pugi::xml_attribute index) const {
    const auto found = palettes.find(palette.value());
    if (found == palettes.end() || index.as_uint() >= found->second.size()) return {};
    return found->second[index.as_uint()];
  }

  [[nodiscard]] PaintedMesh mesh_of(Xml object) const {
    PaintedMesh mesh{.color = color(object.attribute("pid"), object.attribute("pindex"))};
    std::vector<Vec3>& points = mesh.data.points;
    for (const Xml vertex : object.child("mesh").child("vertices").children("vertex")) {
      points.emplace_back(number_in(vertex, "x"), number_in(vertex, "y"), number_in(vertex, "z"));
    }
    for (const Xml triangle : object.child("mesh").child("triangles").children("triangle")) {
      const auto corner = [&](const char* name) {
        const double index = number_in(triangle, name);
        if (index < 0 || index >= static_cast<double>(points.size()))
          fail_damaged("a triangle names point {} of {}", index, points.size());
        return static_cast<std::uint32_t>(index);
      };
      mesh.data.faces.add({corner("v1"), corner("v2"), corner("v3")});
      if (triangle.attribute("p1").empty()) continue;
      mesh.face_colors.resize(mesh.data.faces.size());
      const Xml holder = triangle.attribute("pid").empty() ? object : triangle;
      std::vector<Color> corners;
      for (const char* name : {"p1", "p2", "p3"}) {
        const auto own = color(holder.attribute("pid"), triangle.attribute(name));
        if (own && !triangle.attribute(name).empty()) corners.push_back(*own);
      }
      if (!corners.empty()) mesh.face_colors.back() = mean_of(corners);
    }
    return mesh;
  }
};

class Package {
 public:
  explicit Package(std::string_view archive) : archive_(archive) {}

  Assembly read() && {
    std::string path = "/3D/3dmodel.model";
    for (const Xml relation : document("/_rels/.rels").xml.document_element()) {
      if (std::string_view(relation.attribute("Type").value()).ends_with("/3dmodel"))
        path = relation.attribute("Target").value();
    }
    const Xml model = document(path).xml.document_element();
    assembly_.unit = choose<double>(
        "unit", model.attribute("unit").as_string("millimeter"),
        {{"micron", 0.001}, {"millimeter", 1}, {"centimeter", 10}, {"inch", 25.4}, {"foot", 304.8}, {"meter", 1000}});
    for (const Xml item : model.child("build").children("item")) place(item, path, Assembly::kNoParent, 0);
    return std::move(assembly_);
  }

 private:
  const Document& document(const std::string& path) {
    const auto [found, is_new] = documents_.try_emplace(path);
    if (is_new) found->second.parse(unzipped(archive_, path.substr(path.starts_with('/') ? 1 : 0)), path);
    return found->second;
  }

  // Adds the object that an item of the build, or a component of another object, refers to.
  void place(Xml use, std::string path, std::size_t parent, int depth) {
    if (depth > limits::kNesting)
      fail("its objects hold themselves, or are nested more than {} deep; export it again", limits::kNesting);
    if (++uses_ > limits::kObjects)
      fail("it has more than {} objects, counting each copy; simplify it", limits::kObjects);
    for (const pugi::xml_attribute attribute : use.attributes()) {
      if (local_name(attribute.name()) == "path") path = attribute.value();
    }
    const Document& home = document(path);
    const auto found = home.objects.find(use.attribute("objectid").value());
    if (found == home.objects.end())
      fail_damaged("there is no object {}", in_quotes(use.attribute("objectid").value()));
    const Xml object = found->second;
    // Slicers give this type to volumes that only change their settings.
    if (std::string_view(object.attribute("type").value()) == "other") return;
    constexpr std::size_t kLongestName = 200;  // Each copy has its own.
    const std::string_view name = object.attribute("name").value();
    Assembly::Node node{std::string(name.substr(0, kLongestName)), parent, transform_of(use)};
    if (parent != Assembly::kNoParent) node.to_model = assembly_.nodes[parent].to_model * node.to_model;
    if (!object.child("mesh").empty()) {
      const auto [known, is_new] = meshes_.emplace(object, assembly_.meshes.size());
      if (is_new) assembly_.meshes.push_back(home.mesh_of(object));
      node.meshes = {known->second};
    }
    const std::size_t number = assembly_.nodes.size();
    assembly_.nodes.push_back(std::move(node));
    for (const Xml component : object.child("components").children("component"))
      place(component, path, number, depth + 1);
  }

  std::string_view archive_;
  std::map<std::string, Document> documents_;
  std::map<Xml, std::size_t> meshes_;
  Assembly assembly_;
  std::int64_t uses_ = 0;
};

}  // namespace

MeshData read_3mf(const InputFile& file) {
  if (!file.bytes().starts_with("PK")) file.fail("it is not a zip archive, so it is not a 3MF model");
  try {
    return flattened(Package(file.bytes()).read());
  } catch (const Error& error) {
    file.fail(error.what());
  }
}

}  // namespace limn
