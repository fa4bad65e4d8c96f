// glTF, Collada and FBX, through Assimp.
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/scene.h>

#include <charconv>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <list>
#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "base/fail.hpp"
#include "base/words.hpp"
#include "read/guarded.hpp"
#include "read/models.hpp"
#include "system/shared_library.hpp"

namespace limn {
namespace {

enum class Kind { gltf, collada, fbx };

struct Library : SharedLibrary {
  Library() : SharedLibrary("libassimp.so.5", "reading a glTF, Collada or FBX model", "libassimp5") {}

  LIMN_IMPORT(aiAttachLogStream);
  LIMN_IMPORT(aiCreatePropertyStore);
  LIMN_IMPORT(aiGetErrorString);
  LIMN_IMPORT(aiGetMaterialFloatArray);
  LIMN_IMPORT(aiGetMaterialString);
  LIMN_IMPORT(aiGetMaterialTextureCount);
  LIMN_IMPORT(aiImportFileExWithProperties);
  LIMN_IMPORT(aiSetImportPropertyInteger);
};

// glTF names a file by a URI, so "a%20b.bin" is "a b.bin". Some exporters do not know that.
std::string decoded(std::string path, std::size_t folder_length) {
  std::error_code error;
  if (std::filesystem::exists(path, error)) return path;
  for (std::size_t at = folder_length; (at = path.find('%', at)) != std::string::npos && at + 2 < path.size(); ++at) {
    unsigned char code = 0;
    if (std::from_chars(&path[at + 1], &path[at + 3], code, 16).ptr == &path[at + 3])
      path.replace(at, 3, 1, static_cast<char>(code));
  }
  return path;
}

// The files that Assimp sees: the model, which is in memory already, and those that it names.
class Files {
 public:
  // Assimp chooses its reader by the extension.
  Files(const InputFile& model, std::string_view extension, const OnFile& on_file)
      : name_(model.path().string().append(extension)), model_(model), on_file_(on_file) {}

  [[nodiscard]] const char* name() const { return name_.c_str(); }
  [[nodiscard]] const std::string& trouble() const { return trouble_; }

  aiFileIO callbacks() {
    return {
        [](aiFileIO* io, const char* path, const char*) { return reinterpret_cast<Files*>(io->UserData)->open(path); },
        [](aiFileIO*, aiFile*) {}, reinterpret_cast<char*>(this)};
  }

 private:
  struct Cursor : aiFile {
    std::string_view bytes;
    std::size_t at = 0;
  };

  const InputFile* find(const std::string& path) {
    if (path == name_) return &model_;
    const auto [known, is_new] = others_.try_emplace(path);
    // After one failure Assimp guesses at other folders, where a namesake would be the wrong file.
    if (is_new && trouble_.empty()) {
      const std::string file = decoded(path, model_.path().parent_path().native().size());
      on_file_(file);
      try {
        known->second.emplace(file);
      } catch (const Error& error) {
        trouble_ = error.what();
      }
    }
    return known->second ? &*known->second : nullptr;
  }

  aiFile* open(const char* path) {
    const InputFile* file = find(path);
    if (file == nullptr) return nullptr;
    Cursor& cursor = cursors_.emplace_back();
    cursor.bytes = file->bytes();
    cursor.ReadProc = [](aiFile* self, char* out, std::size_t size, std::size_t count) {
      Cursor& c = *static_cast<Cursor*>(self);
      count = size > 0 ? std::min(count, (c.bytes.size() - c.at) / size) : 0;
      c.at += c.bytes.copy(out, size * count, c.at);
      return count;
    };
    cursor.TellProc = [](aiFile* self) { return static_cast<Cursor*>(self)->at; };
    cursor.FileSizeProc = [](aiFile* self) { return static_cast<Cursor*>(self)->bytes.size(); };
    cursor.SeekProc = [](aiFile* self, std::size_t offset, aiOrigin origin) {
      Cursor& c = *static_cast<Cursor*>(self);
      offset += origin == aiOrigin_CUR ? c.at : origin == aiOrigin_END ? c.bytes.size() : 0;
      if (offset <= c.bytes.size()) c.at = offset;
      return c.at == offset ? aiReturn_SUCCESS : aiReturn_FAILURE;
    };
    return &cursor;
  }

  std::string name_;
  const InputFile& model_;
  const OnFile& on_file_;
  std::map<std::string, std::optional<InputFile>> others_;
  std::list<Cursor> cursors_;
  std::string trouble_;
};

[[noreturn]] void fail_damaged(std::string_view cause) {
  constexpr std::size_t kLongest = 160;
  std::string shown(cause.substr(0, std::min(cause.find('\n'), kLongest)));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c >= 127; }, '?');
  fail("it is damaged or cut short ({}); export or copy it again", shown);
}

// Assimp goes on after some losses, and only mentions them in its log.
void note_loss(const char* message, char* loss) {
  const std::string_view line = message;
  for (const std::string_view sign :
       {"faces were dropped", "Unable to find geometry", "Unable to resolve reference to instanced node",
        "failed to read", "ignoring empty geometry"}) {
    if (line.find(sign) != std::string_view::npos)
      *reinterpret_cast<std::string*>(loss) = line.substr(line.find(": ") + 2);
  }
}

// This runs in a child process, which frees everything by ending.
const aiScene& import(const Library& assimp, Files& files) {
  std::string loss;
  const aiLogStream log{note_loss, reinterpret_cast<char*>(&loss)};
  assimp.aiAttachLogStream(&log);
  aiPropertyStore* settings = assimp.aiCreatePropertyStore();
  for (const char* on : {AI_CONFIG_IMPORT_NO_SKELETON_MESHES, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES})
    assimp.aiSetImportPropertyInteger(settings, on, 1);
  assimp.aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
  aiFileIO callbacks = files.callbacks();
  const aiScene* scene = assimp.aiImportFileExWithProperties(files.name(), 0, &callbacks, settings);
  if (scene == nullptr && !files.trouble().empty()) fail("it needs {}", files.trouble());
  if (scene == nullptr) {
    const std::string_view cause = assimp.aiGetErrorString();
    if (cause.find("bad_alloc") != std::string_view::npos) throw std::bad_alloc();
    fail_damaged(cause.starts_with("No suitable reader") ? "it does not have the form that its format asks for"
                                                         : cause);
  }
  if (!loss.empty()) fail_damaged(loss);
  return *scene;
}

glm::dmat4 matrix_of(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

class Converter {
 public:
  Converter(const Library& assimp, const aiScene& scene, Kind kind) : assimp_(assimp), scene_(scene), kind_(kind) {}

  Assembly assembly() && {
    if (scene_.mRootNode == nullptr) return {};
    for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) assembly_.meshes.push_back(mesh_of(*mesh));
    const glm::dmat4 root = matrix_of(scene_.mRootNode->mTransformation);
    assembly_.unit = 1000;
    add(*scene_.mRootNode, Assembly::kNoParent,
        kind_ == Kind::gltf  ? root
        : kind_ == Kind::fbx ? fbx_axes()
                             : collada_axes(root));
    for (std::size_t i = 0, count = assembly_.nodes.size(); i < count; ++i) pose(i);
    return std::move(assembly_);
  }

 private:
  // Assimp turns the root so that y is up, and scales it to metres.
  glm::dmat4 collada_axes(const glm::dmat4& root) {
    const double metres = glm::length(root[0]);
    assembly_.unit = 1000 * metres;
    if (root[2].y > 0) assembly_.up = Up::z;
    return root[0].y > 0 ? glm::dmat4(glm::dmat3(root) / metres) : glm::dmat4(1);
  }

  glm::dmat4 fbx_axes() {
    const auto setting = [&](const std::string& key, double otherwise) {
      std::int32_t whole = 0;
      float single = 0;
      if (scene_.mMetaData == nullptr || scene_.mMetaData->Get(key, otherwise)) return otherwise;
      return scene_.mMetaData->Get(key, whole)    ? whole
             : scene_.mMetaData->Get(key, single) ? double{single}
                                                  : otherwise;
    };
    assembly_.unit = 10 * setting("UnitScaleFactor", 1);
    const auto axis = [&](const std::string& key, double otherwise) {
      const double along = setting(key, otherwise);
      return Vec3(along == 0, along == 1, along == 2) * (setting(key + "Sign", 1) < 0 ? -1.0 : 1.0);
    };
    const glm::dmat3 axes(axis("CoordAxis", 0), axis("UpAxis", 1), axis("FrontAxis", 2));
    if (glm::determinant(axes) == 0) return glm::dmat4(1);
    if (axes[1] != Vec3(0, 0, 1)) return glm::transpose(axes);
    assembly_.up = Up::z;
    return glm::transpose(glm::dmat3(axes[0], -axes[2], axes[1]));
  }

  std::string text_of(const aiMaterial& material, const char* key) const {
    aiString text;
    assimp_.aiGetMaterialString(&material, key, 0, 0, &text);
    return text.C_Str();
  }

  // None for Assimp's stand-in for no material, and for a white that only lets a texture through.
  std::optional<glm::dvec4> channels_of(const aiMaterial& material) const {
    std::array<float, 4> color{1, 1, 1, 1};
    float opacity = 1;
    unsigned count = 4;
    if (assimp_.aiGetMaterialFloatArray(&material, AI_MATKEY_COLOR_DIFFUSE, color.data(), &count) != aiReturn_SUCCESS)
      return {};
    assimp_.aiGetMaterialFloatArray(&material, AI_MATKEY_OPACITY, &opacity, &(count = 1));
    const std::string name = text_of(material, "?mat.name");
    const bool is_white = color == std::array<float, 4>{1, 1, 1, 1};
    const bool has_texture = assimp_.aiGetMaterialTextureCount(&material, aiTextureType_DIFFUSE) > 0;
    if (name == AI_DEFAULT_MATERIAL_NAME || (is_white && (name.empty() || has_texture))) return {};
    return glm::dvec4(color[0], color[1], color[2], opacity);
  }

  void paint(const aiMesh& from, PaintedMesh& mesh) const {
    if (from.mMaterialIndex >= scene_.mNumMaterials) fail_damaged("a mesh names a material that is not there");
    const aiMaterial& material = *scene_.mMaterials[from.mMaterialIndex];
    const bool is_opaque = kind_ == Kind::gltf && text_of(material, "$mat.gltf.alphaMode") != "BLEND";
    const auto shown = [&](glm::dvec4 channels) {
      // glTF's colours are linear.
      for (int i = 0; i < 3 && kind_ == Kind::gltf; ++i)
        channels[i] = channels[i] <= 0.0031308 ? 12.92 * channels[i] : 1.055 * std::pow(channels[i], 1 / 2.4) - 0.055;
      return color_of({Vec3(channels), is_opaque ? 1 : channels.a});
    };
    const auto base = channels_of(material);
    if (base) mesh.color = shown(*base);
    // Exporters add a layer of white that nobody painted.
    const std::span colors(from.mColors[0], from.mColors[0] != nullptr ? from.mNumVertices : 0);
    if (std::ranges::all_of(colors, [](const aiColor4D& c) { return c.r == 1 && c.g == 1 && c.b == 1; })) return;
    glm::dvec4 tint = base.value_or(glm::dvec4(1));
    if (kind_ != Kind::gltf) tint = {1, 1, 1, tint.a};
    std::vector<Color> point_colors;
    point_colors.reserve(colors.size());
    for (const aiColor4D& c : colors) point_colors.push_back(shown(tint * glm::dvec4(c.r, c.g, c.b, c.a)));
    mesh.color_by_points(point_colors);
  }

  [[nodiscard]] PaintedMesh mesh_of(const aiMesh& from) const {
    PaintedMesh mesh;
    MeshData& data = mesh.data;
    if (from.mVertices == nullptr || from.mNumFaces == 0) fail_damaged("a mesh has no points or no faces");
    for (const aiVector3D& p : std::span(from.mVertices, from.mNumVertices)) data.points.emplace_back(p.x, p.y, p.z);
    for (const aiFace& face : std::span(from.mFaces, from.mNumFaces)) {
      const std::span corners(face.mIndices, face.mNumIndices);
      if (corners.empty()) continue;
      if (std::ranges::max(corners) >= from.mNumVertices) fail_damaged("a face names a point that is not there");
      corners.size() == 1 ? data.marks.push_back(corners[0])
                          : (corners.size() == 2 ? data.lines : data.faces).add(corners);
    }
    paint(from, mesh);
    return mesh;
  }

  // Assimp makes up a name for what has none, and adds nodes for the pivots of FBX.
  static std::string given_name(const aiString& text) {
    const std::string_view name = text.C_Str();
    const bool is_made_up = name.starts_with("nodes[") || name.starts_with("meshes[") ||
                            name.starts_with("$ColladaAutoName$") || name.find("$AssimpFbx$") != std::string_view::npos;
    return std::string(is_made_up ? "" : name);
  }

  void add(const aiNode& from, std::size_t parent, const glm::dmat4& to_model) {
    Assembly::Node node{given_name(from.mName), parent, to_model, {from.mMeshes, from.mMeshes + from.mNumMeshes}};
    for (const std::size_t mesh : node.meshes) {
      if (mesh >= scene_.mNumMeshes) fail_damaged("a node names a mesh that is not there");
    }
    if (node.name.empty() && !node.meshes.empty()) {
      node.name = given_name(scene_.mMeshes[node.meshes[0]]->mName);
      // The pieces of a glTF mesh are numbered.
      if (node.meshes.size() > 1 && node.name.ends_with("-0")) node.name.resize(node.name.size() - 2);
    }
    joints_.emplace(from.mName.C_Str(), to_model);
    const std::size_t number = assembly_.nodes.size();
    assembly_.nodes.push_back(std::move(node));
    for (const aiNode* child : std::span(from.mChildren, from.mNumChildren))
      add(*child, number, to_model * matrix_of(child->mTransformation));
  }

  // A skin goes where its joints are, wherever its own node is.
  void pose(std::size_t number) {
    Assembly::Node& node = assembly_.nodes[number];
    if (std::ranges::none_of(node.meshes, [&](std::size_t mesh) { return scene_.mMeshes[mesh]->HasBones(); })) return;
    for (std::size_t& mesh : node.meshes) {
      PaintedMesh posed = assembly_.meshes[mesh];
      std::vector<Vec3>& points = posed.data.points;
      std::vector<glm::dvec4> sums(points.size(), glm::dvec4(0));
      for (const aiBone* bone : std::span(scene_.mMeshes[mesh]->mBones, scene_.mMeshes[mesh]->mNumBones)) {
        const auto joint = joints_.find(bone->mName.C_Str());
        if (joint == joints_.end()) continue;
        const glm::dmat4 move = joint->second * matrix_of(bone->mOffsetMatrix);
        for (const aiVertexWeight& pull : std::span(bone->mWeights, bone->mNumWeights)) {
          if (pull.mVertexId < points.size())
            sums[pull.mVertexId] += move * glm::dvec4(points[pull.mVertexId], 1) * double{pull.mWeight};
        }
      }
      for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = sums[i].w > 0 ? sums[i] / sums[i].w : node.to_model * glm::dvec4(points[i], 1);
      mesh = assembly_.meshes.size();
      assembly_.meshes.push_back(std::move(posed));
    }
    node.to_model = glm::dmat4(1);
  }

  const Library& assimp_;
  const aiScene& scene_;
  Kind kind_;
  Assembly assembly_;
  std::map<std::string_view, glm::dmat4> joints_;
};

MeshData read_with_assimp(const InputFile& file, const OnFile& on_file, Kind kind, std::string_view extension) {
  static const Library assimp;
  MeshData mesh = read_guarded(file, on_file, {.seconds = 5, .seconds_a_megabyte = 3}, [&](const OnFile& on_other) {
    Files files(file, extension, on_other);
    return Converter(assimp, import(assimp, files), kind).assembly();
  });
  // Assimp held the unit in a float. An inch is 25.4 mm, not 25.399999.
  const std::string digits = fmt::format("{:.6g}", *mesh.unit);
  std::from_chars(digits.data(), digits.data() + digits.size(), *mesh.unit);
  return mesh;
}

// Little-endian, and 0 past the end.
std::uint64_t number_at(std::string_view bytes, std::size_t place, std::size_t size) {
  std::uint64_t value = 0;
  if (place < bytes.size()) bytes.copy(reinterpret_cast<char*>(&value), size, place);
  return value;
}

// Each record starts with where it ends, and an empty one comes last.
bool is_whole_binary_fbx(std::string_view bytes) {
  constexpr std::size_t kHeader = 27;
  const std::size_t width = number_at(bytes, kHeader - 4, 4) >= 7500 ? 8 : 4;
  for (std::size_t at = kHeader; at < bytes.size() && bytes.size() - at > 3 * width;) {
    const std::size_t end = number_at(bytes, at, width);
    if (end <= at) return end == 0;
    at = end;
  }
  return false;
}

}  // namespace

MeshData read_gltf(const InputFile& file, const OnFile& on_file) {
  const std::string_view bytes = file.bytes();
  const bool is_binary = bytes.starts_with("glTF");
  const std::size_t last = bytes.find_last_not_of(" \t\r\n");
  if (is_binary ? std::max<std::size_t>(number_at(bytes, 8, 4), 20) > bytes.size()
                : last == std::string_view::npos || bytes[last] != '}') {
    file.fail("it is cut short or not glTF; export or copy it again");
  }
  return read_with_assimp(file, on_file, Kind::gltf, is_binary ? ".glb" : ".gltf");
}

MeshData read_collada(const InputFile& file, const OnFile& on_file) {
  if (file.bytes().starts_with("PK")) return read_with_assimp(file, on_file, Kind::collada, ".zae");
  // Assimp cannot read UTF-16, or numbers that start with a space, so it gets the document written afresh.
  std::stringstream plain;
  {
    pugi::xml_document xml;
    const auto result =
        xml.load_buffer(file.bytes().data(), file.bytes().size(), pugi::parse_default | pugi::parse_trim_pcdata);
    if (!result)
      file.fail(fmt::format("it is cut short or not XML ({}); export or copy it again", result.description()));
    if (xml.child("COLLADA").empty()) file.fail("it has no <COLLADA> element, so it is not a Collada model");
    xml.save(plain, "", pugi::format_raw, pugi::encoding_utf8);
  }
  return read_with_assimp(InputFile(plain, file.path()), on_file, Kind::collada, ".dae");
}

MeshData read_fbx(const InputFile& file, const OnFile& on_file) {
  if (file.bytes().starts_with("Kaydara FBX Binary") && !is_whole_binary_fbx(file.bytes())) {
    file.fail("it is cut short or damaged; export or copy it again");
  }
  return read_with_assimp(file, on_file, Kind::fbx, ".fbx");
}

}  // namespace limn
