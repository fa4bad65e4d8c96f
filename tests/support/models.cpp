#include "models.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>

namespace limn::test {
namespace {

template <class... Args>
void put(std::string& text, fmt::format_string<Args...> format, Args&&... args) {
  text += fmt::format(format, std::forward<Args>(args)...);
}

template <class T>
std::string bytes_of(T value, bool big_endian = false) {
  std::string bytes(reinterpret_cast<const char*>(&value), sizeof value);
  if (big_endian) std::reverse(bytes.begin(), bytes.end());
  return bytes;
}

std::vector<Vec3> points_with(Up up) {
  std::vector<Vec3> points = bracket().points;
  for (Vec3& p : points) p = up == Up::z ? p : Vec3(p.x, p.z, -p.y);
  return points;
}

// Each point, or each triangle, in a format with three places.
std::string points_as(std::string_view format, Up up) {
  std::string text;
  for (const Vec3& p : points_with(up)) text += fmt::format(fmt::runtime(format), p.x, p.y, p.z);
  return text;
}

// A fourth place is the last corner as FBX writes it.
std::string faces_as(std::string_view format, int first = 0) {
  std::string text;
  const IndexLists faces = bracket().faces;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    text += fmt::format(fmt::runtime(format), first + faces[i][0], first + faces[i][1], first + faces[i][2],
                        ~static_cast<int>(faces[i][2]));
  }
  return text;
}

std::string ply(const std::string& format, const std::string& newline) {
  std::string text = fmt::format(
      "ply{0}format {1} 1.0{0}comment a bracket{0}element vertex 12{0}property double x{0}property double y{0}"
      "property double z{0}element face 20{0}property list uchar int vertex_indices{0}end_header{0}",
      newline, format);
  if (format == "ascii") return text + points_as("{} {} {}\n", Up::y) + faces_as("3 {0} {1} {2}\n");
  const bool big = format == "binary_big_endian";
  for (const Vec3& p : points_with(Up::y)) text += bytes_of(p.x, big) + bytes_of(p.y, big) + bytes_of(p.z, big);
  const std::vector<std::uint32_t> corners = bracket().faces.indices;
  for (std::size_t i = 0; i < corners.size(); ++i) text += (i % 3 == 0 ? "\3" : "") + bytes_of(corners[i], big);
  return text;
}

std::string glb() {
  std::string json = gltf_with(R"("nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}])", "");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto chunk = [](const std::string& kind, const std::string& bytes) {
    return bytes_of<std::uint32_t>(bytes.size()) + kind + bytes;
  };
  const std::string chunks = chunk("JSON", json) + chunk(std::string("BIN\0", 4), gltf_buffer());
  return "glTF" + bytes_of(2) + bytes_of<std::uint32_t>(12 + chunks.size()) + chunks;
}

std::string collada(std::string_view asset, const std::string& points) {
  return fmt::format(R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset>{}</asset>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="36"> {}</float_array>
<technique_common><accessor source="#a" count="12" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="20"><input semantic="VERTEX" source="#v" offset="0"/><p>{}</p></triangles></mesh></geometry>
</library_geometries><library_visual_scenes><visual_scene id="s"><node name="bracket"><instance_geometry url="#g"/>
</node></visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
                     asset, points, faces_as("{0} {1} {2} "));
}

std::string fbx(Up up, double centimetres) {
  std::string settings;
  const int is_z = up == Up::z ? 1 : 0;
  for (const auto& [key, value] : {std::pair{"UpAxis", 1 + is_z},
                                   {"UpAxisSign", 1},
                                   {"FrontAxis", 2 - is_z},
                                   {"FrontAxisSign", 1 - 2 * is_z},
                                   {"CoordAxis", 0},
                                   {"CoordAxisSign", 1}}) {
    put(settings, "P: \"{}\", \"int\", \"Integer\", \"\",{}\n", key, value);
  }
  return fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{
FBXVersion: 7400
}}
GlobalSettings: {{
Properties70: {{
{}P: "UnitScaleFactor", "double", "Number", "",{}
}}
}}
Objects: {{
Geometry: 1, "Geometry::", "Mesh" {{
Vertices: *36 {{
a: {}
}}
PolygonVertexIndex: *60 {{
a: {}
}}
}}
Model: 2, "Model::bracket", "Mesh" {{
Version: 232
}}
}}
Connections: {{
C: "OO",2,0
C: "OO",1,2
}}
)",
                     settings, centimetres, points_as(",{},{},{}", up).substr(1), faces_as(",{0},{1},{3}").substr(1));
}

// Each function adds entities, and returns the number of the last, as "#12".
class Step {
 public:
  explicit Step(bool in_inches) {
    const std::string mm = add("(LENGTH_UNIT() NAMED_UNIT(*) SI_UNIT(.MILLI.,.METRE.))");
    const std::string inch = add("(CONVERSION_BASED_UNIT('INCH',{}) LENGTH_UNIT() NAMED_UNIT({}))",
                                 add("LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),{})", mm),
                                 add("DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.)"));
    context_ =
        add("(GEOMETRIC_REPRESENTATION_CONTEXT(3) GLOBAL_UNIT_ASSIGNED_CONTEXT(({},{})) REPRESENTATION_CONTEXT('',''))",
            in_inches ? inch : mm, add("(NAMED_UNIT(*) PLANE_ANGLE_UNIT() SI_UNIT($,.RADIAN.))"));
  }

  template <class... Args>
  std::string add(fmt::format_string<Args...> format, Args&&... args) {
    put(text_, "#{}={};\n", ++count_, fmt::format(format, std::forward<Args>(args)...));
    return fmt::format("#{}", count_);
  }

  std::string triple(std::string_view kind, const Vec3& v) {
    return add("{}('',({:f},{:f},{:f}))", kind, v.x, v.y, v.z);
  }
  std::string point(const Vec3& p) { return triple("CARTESIAN_POINT", p); }
  std::string axes(const Vec3& origin, const Vec3& z = {0, 0, 1}, const Vec3& x = {1, 0, 0}) {
    return add("AXIS2_PLACEMENT_3D('',{},{},{})", point(origin), triple("DIRECTION", z), triple("DIRECTION", x));
  }

  std::string bracket_solid() {
    const std::vector<Vec3> points = bracket().points;
    IndexLists faces{{0, 1, 2, 3, 4, 5}, {11, 10, 9, 8, 7, 6}};
    for (std::uint32_t i = 0; i < 6; ++i) faces.add({i, i + 6, (i + 1) % 6 + 6, (i + 1) % 6});
    std::vector<std::string> corners(points.size());
    std::transform(points.begin(), points.end(), corners.begin(), [&](const Vec3& p) { return point(p); });
    std::string shell;
    for (std::size_t i = 0; i < faces.size(); ++i) {
      std::string loop;
      for (const std::uint32_t corner : faces[i]) loop += ',' + corners[corner];
      const Vec3 along = points[faces[i][1]] - points[faces[i][0]];
      const Vec3 normal = glm::cross(along, points[faces[i][2]] - points[faces[i][0]]);
      shell += ',' + add("FACE_SURFACE('',({}),{},.T.)",
                         add("FACE_OUTER_BOUND('',{},.T.)", add("POLY_LOOP('',({}))", loop.substr(1))),
                         add("PLANE('',{})", axes(points[faces[i][0]], normal, along)));
    }
    return add("FACETED_BREP('',{})", add("CLOSED_SHELL('',({}))", shell.substr(1)));
  }

  // Returns its definition and its shape.
  std::pair<std::string, std::string> product(std::string_view name, std::string_view kind, const std::string& items) {
    const std::string field = add("APPLICATION_CONTEXT('')");
    const std::string thing =
        add("PRODUCT('{0}','{0}','',({1}))", name, add("PRODUCT_CONTEXT('',{},'mechanical')", field));
    const std::string definition =
        add("PRODUCT_DEFINITION('design','',{},{})", add("PRODUCT_DEFINITION_FORMATION('','',{})", thing),
            add("PRODUCT_DEFINITION_CONTEXT('part definition',{},'design')", field));
    const std::string shape = add("{}SHAPE_REPRESENTATION('',({}),{})", kind, items, context_);
    add("SHAPE_DEFINITION_REPRESENTATION({},{})", add("PRODUCT_DEFINITION_SHAPE('','',{})", definition), shape);
    return {definition, shape};
  }

  void paint_red(const std::string& solid) {
    std::string style = add("COLOUR_RGB('',0.8,0.2,0.)");
    for (const char* wrapper :
         {"FILL_AREA_STYLE_COLOUR('',{})", "FILL_AREA_STYLE('',({}))", "SURFACE_STYLE_FILL_AREA({})",
          "SURFACE_SIDE_STYLE('',({}))", "SURFACE_STYLE_USAGE(.BOTH.,{})", "PRESENTATION_STYLE_ASSIGNMENT(({}))"}) {
      style = add(fmt::runtime(wrapper), style);
    }
    add("MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION('',({}),{})",
        add("STYLED_ITEM('',({}),{})", style, solid), context_);
  }

  [[nodiscard]] std::string file() const {
    return "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\n"
           "FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));\nENDSEC;\nDATA;\n" +
           text_ + "ENDSEC;\nEND-ISO-10303-21;\n";
  }

 private:
  std::string text_;
  int count_ = 0;
  std::string context_;
};

std::string step_bracket(bool in_inches) {
  Step step(in_inches);
  step.product("bracket", "FACETED_BREP_", step.bracket_solid());
  return step.file();
}

}  // namespace

MeshData bracket() {
  MeshData data{.up = Up::z};
  for (const double y : {0, 8}) {
    for (const Vec2 corner : {Vec2(0, 0), {30, 0}, {30, 5}, {10, 5}, {10, 20}, {0, 20}})
      data.points.emplace_back(corner.x, y, corner.y);
  }
  for (std::uint32_t i = 0; i < 6; ++i) {
    const std::uint32_t next = (i + 1) % 6;
    data.faces.add({i, i + 6, next + 6});
    data.faces.add({i, next + 6, next});
    if (i == 0 || next == 0) continue;
    data.faces.add({0, i, next});
    data.faces.add({6, next + 6, i + 6});
  }
  return data;
}

std::string gltf_buffer() {
  std::string bytes;
  for (const Vec3& p : points_with(Up::y)) bytes += bytes_of(glm::vec3(p));
  for (const std::uint32_t corner : bracket().faces.indices) bytes += bytes_of(corner);
  return bytes;
}

std::string gltf_with(const std::string& nodes, const std::string& buffer_uri) {
  return R"({"asset": {"version": "2.0"}, "scene": 0, )" + nodes + R"(,
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
"materials": [{"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0, 0, 0.4]}}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3"},
              {"bufferView": 1, "componentType": 5125, "count": 60, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 144}, {"buffer": 0, "byteOffset": 144, "byteLength": 240}],
"buffers": [{"byteLength": 384)" +
         (buffer_uri.empty() ? "" : R"(, "uri": ")" + buffer_uri + '"') + "}]}";
}

std::string mesh_in_3mf() {
  return "<mesh><vertices>" + points_as(R"(<vertex x="{}" y="{}" z="{}"/>)", Up::z) + "</vertices><triangles>" +
         faces_as(R"(<triangle v1="{0}" v2="{1}" v3="{2}"/>)") + "</triangles></mesh>";
}

std::string zipped_3mf(const std::vector<std::pair<std::string, std::string>>& files) {
  const Folder folder;
  folder.run("mkdir 3D _rels");
  for (const auto& [name, text] : files) folder.write("3D/" + name, text);
  folder.write("_rels/.rels",
               R"(<Relationships><Relationship Id="r" Target="/3D/)" + files[0].first +
                   R"(" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)");
  folder.run("python3 -S -m zipfile -c a.3mf 3D _rels");
  return folder.read("a.3mf");
}

std::map<std::string, std::string> bracket_files() {
  std::string stl = std::string(80, ' ') + bytes_of(20);
  const MeshData data = bracket();
  for (std::size_t i = 0; i < data.faces.size(); ++i) {
    stl.append(12, '\0');
    for (const std::uint32_t corner : data.faces[i]) stl += bytes_of(glm::vec3(data.points[corner]));
    stl.append(2, '\0');
  }
  return {
      {"a.stl", stl},
      {"a.obj", points_as("v {} {} {}\n", Up::y) + faces_as("f {0} {1} {2}\n", 1)},
      {"a.off", "OFF\n# a bracket\n12 20 0\n" + points_as("{} {} {}\n", Up::y) + faces_as("3 {0} {1} {2}\n")},
      {"text.ply", ply("ascii", "\n")},
      {"little.ply", ply("binary_little_endian", "\r\n")},
      {"big.ply", ply("binary_big_endian", "\n")},
      {"inch.3mf",
       zipped_3mf({{"a.model", R"(<model unit="inch"><resources><object id="1">)" + mesh_in_3mf() +
                                   R"(</object></resources><build><item objectid="1"/></build></model>)"}})},
      {"metre.glb", glb()},
      {"metre.dae", collada("", points_as("{} {} {} ", Up::y))},
      {"metre x up.dae", collada("<up_axis>X_UP</up_axis>",
                                 [] {
                                   std::string text;
                                   for (const Vec3& p : points_with(Up::y)) put(text, "{} {} {} ", p.y, -p.x, p.z);
                                   return text;
                                 }())},
      {"inch z up.dae", collada(R"(<unit meter="0.0254"/><up_axis>Z_UP</up_axis>)", points_as("{} {} {} ", Up::z))},
      {"metre.fbx", fbx(Up::y, 100)},
      {"inch z up.fbx", fbx(Up::z, 2.54)},
      {"mm.step", step_bracket(false)},
      {"inch.stp", step_bracket(true)},
  };
}

std::string step_assembly(std::string_view second) {
  Step step(false);
  const std::string solid = step.bracket_solid();
  step.paint_red(solid);
  const std::string origin = step.axes({0, 0, 0});
  const std::array places{step.axes({0, 0, 0}), step.axes({100, 0, 0}, {0, 0, 1}, {0, 1, 0})};
  auto part = step.product("bracket", "FACETED_BREP_", origin + ',' + solid);
  const auto frame = step.product("frame", "", places[0] + ',' + places[1]);
  for (const std::string& place : places) {
    if (place == places[1] && !second.empty())
      part = step.product(second, "FACETED_BREP_", origin + ',' + step.bracket_solid());
    const std::string use = step.add("NEXT_ASSEMBLY_USAGE_OCCURRENCE('','','',{},{},$)", frame.first, part.first);
    step.add("CONTEXT_DEPENDENT_SHAPE_REPRESENTATION({},{})",
             step.add("(REPRESENTATION_RELATIONSHIP('','',{},{}) REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION({}) "
                      "SHAPE_REPRESENTATION_RELATIONSHIP())",
                      part.second, frame.second, step.add("ITEM_DEFINED_TRANSFORMATION('','',{},{})", origin, place)),
             step.add("PRODUCT_DEFINITION_SHAPE('','',{})", use));
  }
  return step.file();
}

std::string step_linking_to(std::string_view file) {
  Step step(false);
  const std::string definition = step.product("part", "", step.axes({0, 0, 0})).first;
  step.add("APPLIED_DOCUMENT_REFERENCE({},'',({}))",
           step.add("DOCUMENT_FILE('{}','',$,{},'',$)", file, step.add("DOCUMENT_TYPE('geometry')")), definition);
  return step.file();
}

std::string step_rod() {
  Step step(false);
  // Corner i is at the top if i & 2, and at the left if i & 1. An arc starts from each, and a line from the lower two.
  std::array<std::string, 4> corners;
  std::array<std::string, 6> edges;
  const auto place = [](int i) { return Vec3(i % 2 == 0 ? 5 : -5, 0, i < 2 ? 0 : 20); };
  for (int i = 0; i < 4; ++i) corners[i] = step.add("VERTEX_POINT('',{})", step.point(place(i)));
  for (int i = 0; i < 6; ++i) {
    const std::string curve = i < 4 ? step.add("CIRCLE('',{},5.)", step.axes({0, 0, place(i).z}))
                                    : step.add("LINE('',{},{})", step.point(place(i - 4)),
                                               step.add("VECTOR('',{},1.)", step.triple("DIRECTION", {0, 0, 1})));
    edges[i] = step.add("EDGE_CURVE('',{},{},{},.T.)", corners[i % 4], corners[i < 4 ? i ^ 1 : i - 2], curve);
  }
  // ~i is edge i backward.
  const auto face = [&](std::initializer_list<int> loop, const std::string& surface) {
    std::string list;
    for (const int i : loop)
      list += ',' + step.add("ORIENTED_EDGE('',*,*,{},.{}.)", edges[i < 0 ? ~i : i], i < 0 ? 'F' : 'T');
    return step.add("ADVANCED_FACE('',({}),{},.T.)",
                    step.add("FACE_OUTER_BOUND('',{},.T.)", step.add("EDGE_LOOP('',({}))", list.substr(1))), surface);
  };
  const auto cylinder = [&] { return step.add("CYLINDRICAL_SURFACE('',{},5.)", step.axes({0, 0, 0})); };
  const std::string shell =
      step.add("CLOSED_SHELL('',({},{},{},{}))", face({0, 5, ~2, ~4}, cylinder()), face({1, 4, ~3, ~5}, cylinder()),
               face({2, 3}, step.add("PLANE('',{})", step.axes({0, 0, 20}))),
               face({~1, ~0}, step.add("PLANE('',{})", step.axes({0, 0, 0}, {0, 0, -1}))));
  step.product("rod", "ADVANCED_BREP_", step.add("MANIFOLD_SOLID_BREP('',{})", shell));
  return step.file();
}

}  // namespace limn::test
