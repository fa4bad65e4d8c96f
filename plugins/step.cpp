// Reads STEP through Open CASCADE. It runs in a child process, so the library's global settings are its own.
#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRepBndLib.hxx>
#include <BRepGProp.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <GCPnts_TangentialDeflection.hxx>
#include <GProp_GProps.hxx>
#include <Interface_Check.hxx>
#include <Interface_CheckIterator.hxx>
#include <OSD_Parallel.hxx>
#include <Poly_Triangulation.hxx>
#include <STEPCAFControl_ExternFile.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <TDataStd_Name.hxx>
#include <TDocStd_Document.hxx>
#include <TopExp.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XCAFPrs.hxx>
#include <XCAFPrs_DocumentExplorer.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>
#include <map>
#include <numbers>
#include <sstream>

#include "base/disjoint_sets.hpp"
#include "read/step_plugin.hpp"

namespace limn {
namespace {

// A circle gets 64 sides, so that it has corners at its widest and measures true.
constexpr double kAngle = 2 * std::numbers::pi / 63.99;
constexpr double kSag = 5e-4;  // Of a part's size.

[[noreturn]] void fail_damaged(const std::string& cause) {
  throw std::runtime_error("it is damaged (" + cause + "); export it again");
}

// Sound files from many programs have faults in their notes and styles, so only those that lose geometry count.
void require_whole(const Interface_CheckIterator& checks) {
  const auto examine = [](std::string_view fault) {
    for (const char* sign : {"Unresolved Reference", "Undefined Parsing", "Face from Shell not mapped",
                             "OuterShell from", "A Void from", "Entity was not translated"}) {
      if (fault.contains(sign)) fail_damaged(std::string(fault.substr(fault.find_first_not_of(' '))));
    }
  };
  for (checks.Start(); checks.More(); checks.Next()) {
    for (int i = 1; i <= checks.Value()->NbFails(); ++i) examine(checks.Value()->CFail(i));
    for (int i = 1; i <= checks.Value()->NbWarnings(); ++i) examine(checks.Value()->CWarning(i));
  }
}

// Open CASCADE gives millimetres, whatever the file's unit.
double unit_of(STEPControl_Reader& reader) {
  TColStd_SequenceOfAsciiString lengths;
  TColStd_SequenceOfAsciiString angles;
  TColStd_SequenceOfAsciiString solid_angles;
  reader.FileUnits(lengths, angles, solid_angles);
  if (lengths.IsEmpty()) return 1;
  lengths.ChangeFirst().LowerCase();
  for (const auto& [name, unit] : {std::pair{"centimetre", 10.0}, {"metre", 1000.0}, {"inch", 25.4}, {"foot", 304.8}}) {
    if (lengths.First() == name) return unit;
  }
  return 1;
}

// Open CASCADE makes up names for what has none.
std::string name_of(const TDF_Label& label) {
  Handle(TDataStd_Name) attribute;
  if (!label.FindAttribute(TDataStd_Name::GetID(), attribute)) return {};
  const std::string name = TCollection_AsciiString(attribute->Get()).ToCString();
  for (const char* made_up : {"COMPOUND", "SOLID", "SHELL", "ASSEMBLY"}) {
    if (name == made_up) return {};
  }
  return name.starts_with("Open CASCADE STEP translator") ? "" : name;
}

std::optional<Color> color_in(const XCAFPrs_Style& style) {
  if (!style.IsSetColorSurf()) return {};
  Vec3 rgb;
  style.GetColorSurf().Values(rgb.r, rgb.g, rgb.b, Quantity_TOC_sRGB);
  const auto byte = [](double channel) { return static_cast<std::uint8_t>(std::lround(255 * channel)); };
  return Color(byte(rgb.r), byte(rgb.g), byte(rgb.b), style.GetColorSurfRGBA().Alpha());
}

Vec3 point_of(const gp_Pnt& point) { return {point.X(), point.Y(), point.Z()}; }

// Many programs write a hole as two half cylinders. The edges between those are seams too.
bool are_one_surface(const TopoDS_Face& first, const TopoDS_Face& second) {
  constexpr double kClose = 1e-6;
  const BRepAdaptor_Surface a(first, false);
  const BRepAdaptor_Surface b(second, false);
  const auto same = [](double x, double y) { return std::abs(x - y) < kClose; };
  const auto parallel = [](const auto& x, const auto& y) { return x.Axis().IsParallel(y.Axis(), kClose); };
  const auto concentric = [](const auto& x, const auto& y) { return x.Location().IsEqual(y.Location(), kClose); };
  switch (a.GetType() == b.GetType() ? a.GetType() : GeomAbs_OtherSurface) {
    case GeomAbs_Cylinder:
      return same(a.Cylinder().Radius(), b.Cylinder().Radius()) && parallel(a.Cylinder(), b.Cylinder()) &&
             same(gp_Lin(a.Cylinder().Axis()).Distance(b.Cylinder().Location()), 0);
    case GeomAbs_Cone:
      return same(std::abs(a.Cone().SemiAngle()), std::abs(b.Cone().SemiAngle())) && parallel(a.Cone(), b.Cone()) &&
             a.Cone().Apex().IsEqual(b.Cone().Apex(), kClose);
    case GeomAbs_Sphere:
      return same(a.Sphere().Radius(), b.Sphere().Radius()) && concentric(a.Sphere(), b.Sphere());
    case GeomAbs_Torus:
      return same(a.Torus().MajorRadius(), b.Torus().MajorRadius()) &&
             same(a.Torus().MinorRadius(), b.Torus().MinorRadius()) && parallel(a.Torus(), b.Torus()) &&
             concentric(a.Torus(), b.Torus());
    default:
      return false;
  }
}

DisjointSets patches_of(const std::vector<TopoDS_Face>& faces) {
  DisjointSets patches(faces.size());
  NCollection_DataMap<TopoDS_Shape, std::uint32_t, TopTools_ShapeMapHasher> face_at;
  for (std::uint32_t i = 0; i < faces.size(); ++i) {
    for (TopExp_Explorer edge(faces[i], TopAbs_EDGE); edge.More(); edge.Next()) {
      const std::uint32_t* other = face_at.Seek(edge.Current());
      if (other != nullptr && are_one_surface(faces[i], faces[*other])) patches.join(i, *other);
      face_at.Bind(edge.Current(), i);
    }
  }
  return patches;
}

// One product's shape, which an assembly may use many times.
class Product {
 public:
  explicit Product(const TDF_Label& label) : shape_(XCAFDoc_ShapeTool::GetShape(label)) {
    Bnd_Box box;
    BRepBndLib::Add(shape_, box);
    size_ = box.IsVoid() ? 0 : std::sqrt(box.SquareExtent());
    IMeshTools_Parameters fineness;
    fineness.Deflection = std::max(kSag * size_, Precision::Confusion());
    fineness.Angle = kAngle;
    fineness.AngleInterior = 4 * kAngle;
    fineness.InParallel = true;
    const BRepMesh_IncrementalMesh mesher(shape_, fineness);

    XCAFPrs_IndexedDataMapOfShapeStyle styles;
    XCAFPrs::CollectStyleSettings(label, {}, styles);
    // A face's colour goes over its solid's. That of the whole product comes with each use, which may change it.
    for (const TopAbs_ShapeEnum kind : {TopAbs_COMPOUND, TopAbs_COMPSOLID, TopAbs_SOLID, TopAbs_SHELL, TopAbs_FACE}) {
      for (int i = 1; i <= styles.Extent(); ++i) {
        const auto color = color_in(styles(i));
        if (!color || styles.FindKey(i).ShapeType() != kind || styles.FindKey(i).IsSame(shape_)) continue;
        for (TopExp_Explorer face(styles.FindKey(i), TopAbs_FACE); face.More(); face.Next())
          colors_.Bind(face.Current(), *color);
      }
    }
  }

  // One for each solid, and one for the faces that belong to none.
  [[nodiscard]] std::vector<PaintedMesh> meshes() const {
    std::vector<PaintedMesh> all;
    for (TopExp_Explorer solid(shape_, TopAbs_SOLID); solid.More(); solid.Next())
      all.push_back(mesh_of(solid.Current(), TopAbs_SHAPE));
    all.push_back(mesh_of(shape_, TopAbs_SOLID));
    std::erase_if(all, [](const PaintedMesh& mesh) { return mesh.data.faces.empty(); });
    return all;
  }

  [[nodiscard]] PaintedMesh curves() const {
    PaintedMesh mesh;
    MeshData& data = mesh.data;
    for (TopExp_Explorer edge(shape_, TopAbs_EDGE); edge.More(); edge.Next()) {
      if (!BRep_Tool::IsGeometric(TopoDS::Edge(edge.Current()))) continue;
      const GCPnts_TangentialDeflection stops(BRepAdaptor_Curve(TopoDS::Edge(edge.Current())), kAngle, kSag * size_);
      for (int i = 1; i <= stops.NbPoints(); ++i) {
        data.lines.indices.push_back(data.points.size());
        data.points.push_back(point_of(stops.Value(i)));
      }
      data.lines.ends.push_back(data.lines.indices.size());
    }
    return mesh;
  }

 private:
  [[nodiscard]] PaintedMesh mesh_of(const TopoDS_Shape& shape, TopAbs_ShapeEnum outside) const {
    std::vector<TopoDS_Face> faces;
    for (TopExp_Explorer face(shape, TopAbs_FACE, outside); face.More(); face.Next()) {
      if (has_triangles(TopoDS::Face(face.Current()))) faces.push_back(TopoDS::Face(face.Current()));
    }
    DisjointSets patches = patches_of(faces);
    PaintedMesh mesh;
    MeshData& data = mesh.data;
    for (std::uint32_t i = 0; i < faces.size(); ++i) {
      TopLoc_Location place;
      const Poly_Triangulation& net = *BRep_Tool::Triangulation(faces[i], place);
      const std::size_t first = data.points.size();
      for (int node = 1; node <= net.NbNodes(); ++node)
        data.points.push_back(point_of(net.Node(node).Transformed(place)));
      const int turn = (faces[i].Orientation() == TopAbs_REVERSED) != place.Transformation().IsNegative() ? 1 : 0;
      for (int t = 1; t <= net.NbTriangles(); ++t) {
        const auto corner = [&](int k) { return static_cast<std::uint32_t>(first + net.Triangle(t)(k) - 1); };
        data.faces.add({corner(1), corner(2 + turn), corner(3 - turn)});
      }
      data.patches.resize(data.faces.size(), patches.find(i));
      const Color* color = colors_.Seek(faces[i]);
      mesh.face_colors.resize(data.faces.size(), color != nullptr ? std::optional(*color) : std::nullopt);
    }
    return mesh;
  }

  // Sound models have slivers that cannot be meshed. A face that would be missed is an error.
  [[nodiscard]] bool has_triangles(const TopoDS_Face& face) const {
    TopLoc_Location place;
    const auto& net = BRep_Tool::Triangulation(face, place);
    if (!net.IsNull() && net->NbTriangles() > 0) return true;
    GProp_GProps area;
    BRepGProp::SurfaceProperties(face, area);
    if (std::abs(area.Mass()) > 1e-3 * size_ * size_) fail_damaged("a face cannot be divided into triangles");
    return false;
  }

  TopoDS_Shape shape_;
  double size_ = 0;
  NCollection_DataMap<TopoDS_Shape, Color, TopTools_ShapeMapHasher> colors_;
};

// Beside faces, loose curves are sketches and axes, so they are drawn only if `as_curves`.
Assembly assembly_of(const Handle(TDocStd_Document) & document, double unit, bool as_curves) {
  Assembly assembly{.unit = unit, .up = Up::z};
  std::map<int, std::vector<std::size_t>> products;
  std::vector<std::size_t> ancestors;
  for (XCAFPrs_DocumentExplorer tree(document, XCAFPrs_DocumentExplorerFlags_None); tree.More(); tree.Next()) {
    const XCAFPrs_DocumentNode& use = tree.Current();
    ancestors.resize(tree.CurrentDepth());
    Assembly::Node node{.name = name_of(use.RefLabel),
                        .parent = ancestors.empty() ? Assembly::kNoParent : ancestors.back(),
                        .color = color_in(use.Style)};
    for (int i = 0; i < 12; ++i)
      node.to_model[i / 3][i % 3] = use.Location.Transformation().Value(i % 3 + 1, i / 3 + 1) / unit;
    ancestors.push_back(assembly.nodes.size());
    assembly.nodes.push_back(node);
    if (use.IsAssembly) continue;
    const auto [known, is_new] = products.try_emplace(use.RefLabel.Tag());
    if (is_new) {
      const Product product(use.RefLabel);
      for (PaintedMesh& mesh : as_curves ? std::vector{product.curves()} : product.meshes()) {
        known->second.push_back(assembly.meshes.size());
        assembly.meshes.push_back(std::move(mesh));
      }
    }
    if (known->second.size() == 1) {
      assembly.nodes.back().meshes = known->second;
      continue;
    }
    for (const std::size_t mesh : known->second)
      assembly.nodes.push_back({"body", ancestors.back(), node.to_model, {mesh}, node.color});
  }
  return assembly;
}

Assembly read(std::string_view bytes, const std::filesystem::path& path,
              const std::function<void(const std::filesystem::path&)>& on_file) {
  // The threads of oneTBB did not come along into this process.
  OSD_Parallel::SetUseOcctThreads(true);
  STEPCAFControl_Reader reader;
  reader.SetGDTMode(false);
  reader.SetViewMode(false);
  reader.SetPropsMode(false);
  std::istringstream stream{std::string(bytes)};
  if (reader.ChangeReader().ReadStream(path.c_str(), stream) != IFSelect_RetDone)
    fail_damaged("its text does not follow the format");
  // The files that it names are looked for beside this one.
  reader.Reader().WS()->SetLoadedFile(std::filesystem::absolute(path).c_str());
  require_whole(reader.Reader().WS()->ModelCheckList());
  Handle(TDocStd_Document) document = new TDocStd_Document("BinXCAF");
  XCAFDoc_DocumentTool::Set(document->Main());
  const bool has_shapes = reader.Transfer(document);
  for (const Handle(STEPCAFControl_ExternFile) & other : reader.ExternFiles()) {
    const std::filesystem::path named = path.parent_path() / other->GetName()->ToCString();
    on_file(named);
    if (other->GetLoadStatus() != IFSelect_RetDone)
      throw std::runtime_error("it needs " + named.string() + ", which is missing or damaged");
  }
  require_whole(reader.Reader().WS()->TransferReader()->TransientProcess()->CheckList(false));
  if (!has_shapes) return {};
  const double unit = unit_of(reader.ChangeReader());
  Assembly assembly = assembly_of(document, unit, false);
  return assembly.meshes.empty() ? assembly_of(document, unit, true) : std::move(assembly);
}

}  // namespace
}  // namespace limn

void limn_read_step(std::string_view bytes, const std::filesystem::path& path,
                    const std::function<void(const std::filesystem::path&)>& on_file, limn::Assembly& assembly) {
  try {
    assembly = limn::read(bytes, path, on_file);
  } catch (const Standard_Failure& failure) {
    limn::fail_damaged(failure.GetMessageString());
  }
}
