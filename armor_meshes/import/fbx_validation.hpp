#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "armor_meshes/import/fbx_pose.hpp"
#include "armor_meshes/import/mesh_builder.hpp"
#include "armor_meshes/import/transform.hpp"

namespace broadside {

// A node of the scene. Each Surface here has no names, and holds what custom properties say.
struct FbxModel {
  FbxPose pose;
  Properties properties;  // Those of the rig.
  Surface figures;        // Its own, or else its mesh's.
  std::map<std::string, Surface, std::less<>> figures_by_material;
  std::vector<FbxModel> children;  // In the order of the file's connections.
};

// An FBX file that is safe to pass to Assimp, which would otherwise allocate whatever a count
// claims, recurse without limit, and skip what it cannot read.
struct FbxDocument {
  std::string bytes;
  Transform centimeters_from_file;  // With the file's up axis turned to +Y, and its front to +Z.
  std::uint64_t triangles = 0;      // The total over all instances.
  FbxModel root;
};

// Counts the triangles against the builder's limit, and adds nothing to it. Throws InputError.
FbxDocument validate_fbx(std::string bytes, MeshBuilder& builder);

}  // namespace broadside
