// Assimp is used only to decode. Its post-processing is off, because it merges materials that look
// alike, and so plates, and its triangles can cover a concave polygon's notch. Its transforms are
// not used either: it applies rotation orders, and pre- and post-rotations, where FBX does not.

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include "armor_meshes/import/fbx_validation.hpp"
#include "armor_meshes/import/readers.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

class FbxReader {
 public:
  FbxReader(const aiScene& scene, MeshBuilder& builder) : scene_(scene), builder_(builder) {}

  // Returns the number of triangles that the polygons should give.
  std::uint64_t read(const FbxDocument& document) {
    find_nodes(*scene_.mRootNode, document.root, document.centimeters_from_file, std::nullopt);
    const std::vector<NodeRoles> roles = builder_.add_scene(nodes_);
    for (const auto& [node, model, to_centimeters, scene_node] : instances_) {
      for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
        const aiMesh& mesh = *scene_.mMeshes[index];
        Surface surface = surface_of(*node, *model, mesh);
        surface.turret = roles[scene_node].turret;
        surface.compartment = roles[scene_node].compartment;
        place(mesh, surface, to_centimeters);
      }
    }
    return triangles_;
  }

 private:
  struct Instance {
    const aiNode* node;
    const FbxModel* model;
    Transform centimeters_from_mesh;
    std::size_t scene_node;
  };

  // Assimp makes one node for each model, in the same order.
  void find_nodes(const aiNode& parent, const FbxModel& parent_model,
                  const Transform& centimeters_from_parent,
                  std::optional<std::size_t> parent_index) {
    if (parent.mNumChildren != parent_model.children.size()) {
      refuse_damaged(builder_.file(), "some of its objects cannot be read");
    }
    for (unsigned child = 0; child < parent.mNumChildren; ++child) {
      const aiNode& node = *parent.mChildren[child];
      const FbxModel& model = parent_model.children[child];
      const Transform to_centimeters = centimeters_from_parent.after(model.pose.parent_from_node());
      const std::size_t index = nodes_.size();
      nodes_.push_back({.name = node.mName.C_Str(),
                        .parent = parent_index,
                        .origin = to_centimeters.of_point(model.pose.rotation_pivot) / 100,
                        .has_mesh = node.mNumMeshes > 0,
                        .properties = model.properties});
      instances_.push_back(
          {&node, &model, to_centimeters.after(model.pose.node_from_mesh()), index});
      find_nodes(node, model, to_centimeters, index);
    }
  }

  Surface surface_of(const aiNode& node, const FbxModel& model, const aiMesh& mesh) const {
    aiString material;
    scene_.mMaterials[mesh.mMaterialIndex]->Get(AI_MATKEY_NAME, material);
    Surface surface;
    const auto of_material = model.figures_by_material.find(material.C_Str());
    if (of_material != model.figures_by_material.end()) surface = of_material->second;
    if (model.figures.thickness_mm) surface = model.figures;
    surface.object = node.mName.C_Str();
    if (material != aiString(AI_DEFAULT_MATERIAL_NAME)) surface.material = material.C_Str();
    return surface;
  }

  void place(const aiMesh& mesh, const Surface& names, const Transform& to_centimeters) {
    std::optional<std::uint32_t> surface;
    std::vector<std::uint32_t> corners;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices < 3) continue;
      if (!surface) surface = builder_.surface(names);
      corners.clear();
      for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
        const aiVector3D& point = mesh.mVertices[index];
        corners.push_back(builder_.vertex_count());
        if (!builder_.add_vertex(to_centimeters.of_point({point.x, point.y, point.z}) / 100)) {
          refuse(names, "has a position or transform that is infinite or not a number; fix it");
        }
      }
      if (to_centimeters.mirrors()) std::reverse(corners.begin() + 1, corners.end());
      if (!builder_.add_polygon(corners, *surface)) {
        refuse(names,
               "has a face whose outline crosses itself, so its inside is unclear; untangle it, or "
               "export with faces triangulated");
      }
      triangles_ += corners.size() - 2;
    }
  }

  [[noreturn]] void refuse(const Surface& names, std::string_view problem) const {
    refuse_file(builder_.file(), fmt::format("object {} {}", in_quotes(names.object), problem));
  }

  const aiScene& scene_;
  MeshBuilder& builder_;
  std::vector<SceneNode> nodes_;
  std::vector<Instance> instances_;
  std::uint64_t triangles_ = 0;
};

}  // namespace

void read_fbx(std::string bytes, MeshBuilder& builder) {
  const FbxDocument document = validate_fbx(std::move(bytes), builder);
  if (document.triangles == 0) return;

  Assimp::Importer importer;
  for (const char* unwanted :
       {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
        AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
        AI_CONFIG_IMPORT_FBX_READ_WEIGHTS, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS}) {
    importer.SetPropertyBool(unwanted, false);
  }
  const aiScene* scene =
      importer.ReadFileFromMemory(document.bytes.data(), document.bytes.size(), 0, "fbx");
  if (scene == nullptr) {
    const std::string_view cause = importer.GetErrorString();
    if (cause.find("bad_alloc") != cause.npos) throw std::bad_alloc();
    refuse_damaged(builder.file(), cause.substr(0, 200));
  }
  // Assimp leaves out an object that it cannot read, and reports success.
  const std::uint64_t found = FbxReader(*scene, builder).read(document);
  if (found != document.triangles) {
    refuse_damaged(builder.file(),
                   fmt::format("{} of its {} triangles could be read", found, document.triangles));
  }
}

}  // namespace broadside
