// From Assimp's scene to an Assembly: axes, units, colours, names and skins.
#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <map>

#include "read/assimp_import.hpp"

namespace limn {
namespace {

glm::dmat4 matrix_of(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

class Converter {
 public:
  Converter(const AssimpLibrary& assimp, const aiScene& scene, AssimpFormat format)
      : assimp_(assimp), scene_(scene), format_(format) {}

  Assembly assembly() && {
    if (scene_.mRootNode == nullptr) return {};
    for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) assembly_.meshes.push_back(mesh_of(*mesh));
    const glm::dmat4 root = matrix_of(scene_.mRootNode->mTransformation);
    assembly_.unit = 1000;
    add(*scene_.mRootNode, Assembly::kNoParent,
        format_ == AssimpFormat::gltf  ? root
        : format_ == AssimpFormat::fbx ? fbx_axes()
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
    if (from.mMaterialIndex >= scene_.mNumMaterials) fail_damaged_model("a mesh names a material that is not there");
    const aiMaterial& material = *scene_.mMaterials[from.mMaterialIndex];
    const bool is_opaque = format_ == AssimpFormat::gltf && text_of(material, "$mat.gltf.alphaMode") != "BLEND";
    const auto shown = [&](glm::dvec4 channels) {
      // glTF's colours are linear.
      for (int i = 0; i < 3 && format_ == AssimpFormat::gltf; ++i)
        channels[i] = channels[i] <= 0.0031308 ? 12.92 * channels[i] : 1.055 * std::pow(channels[i], 1 / 2.4) - 0.055;
      return color_of({Vec3(channels), is_opaque ? 1 : channels.a});
    };
    const auto base = channels_of(material);
    if (base) mesh.color = shown(*base);
    // Exporters add a layer of white that nobody painted.
    const std::span colors(from.mColors[0], from.mColors[0] != nullptr ? from.mNumVertices : 0);
    if (std::ranges::all_of(colors, [](const aiColor4D& c) { return c.r == 1 && c.g == 1 && c.b == 1; })) return;
    glm::dvec4 tint = base.value_or(glm::dvec4(1));
    if (format_ != AssimpFormat::gltf) tint = {1, 1, 1, tint.a};
    std::vector<Color> point_colors;
    point_colors.reserve(colors.size());
    for (const aiColor4D& c : colors) point_colors.push_back(shown(tint * glm::dvec4(c.r, c.g, c.b, c.a)));
    mesh.color_by_points(point_colors);
  }

  [[nodiscard]] PaintedMesh mesh_of(const aiMesh& from) const {
    PaintedMesh mesh;
    MeshData& data = mesh.data;
    if (from.mVertices == nullptr || from.mNumFaces == 0) fail_damaged_model("a mesh has no points or no faces");
    for (const aiVector3D& p : std::span(from.mVertices, from.mNumVertices)) data.points.emplace_back(p.x, p.y, p.z);
    for (const aiFace& face : std::span(from.mFaces, from.mNumFaces)) {
      const std::span corners(face.mIndices, face.mNumIndices);
      if (corners.empty()) continue;
      if (std::ranges::max(corners) >= from.mNumVertices) fail_damaged_model("a face names a point that is not there");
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
                            name.starts_with("$ColladaAutoName$") || name.contains("$AssimpFbx$");
    return std::string(is_made_up ? "" : name);
  }

  void add(const aiNode& from, std::size_t parent, const glm::dmat4& to_model) {
    Assembly::Node node{given_name(from.mName), parent, to_model, {from.mMeshes, from.mMeshes + from.mNumMeshes}};
    for (const std::size_t mesh : node.meshes) {
      if (mesh >= scene_.mNumMeshes) fail_damaged_model("a node names a mesh that is not there");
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

  const AssimpLibrary& assimp_;
  const aiScene& scene_;
  AssimpFormat format_;
  Assembly assembly_;
  std::map<std::string_view, glm::dmat4> joints_;
};

}  // namespace

Assembly assembly_of(const AssimpLibrary& assimp, const aiScene& scene, AssimpFormat format) {
  return Converter(assimp, scene, format).assembly();
}

}  // namespace limn
