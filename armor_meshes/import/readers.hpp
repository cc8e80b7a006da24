#pragma once

#include <string>

#include "armor_meshes/import/mesh_builder.hpp"

// There is one reader for each format. Each adds the faces in a file's bytes to the builder, or
// throws InputError.
namespace broadside {

// Reads glTF or GLB. A face's object is named by its node, else by its mesh, else by its nearest
// ancestor with a name.
void read_gltf(std::string bytes, MeshBuilder& builder);

// A face's object is named by the last `o`, or by the last `g` if no `o` has come.
void read_obj(std::string bytes, MeshBuilder& builder);

// Reads text or binary STL. In text, a face's object is named by its solid.
void read_stl(std::string bytes, MeshBuilder& builder);

// Reads text or binary FBX. The result is in meters, with the file's up axis turned to +Y and its
// front to +Z. A face's object is named by its node.
void read_fbx(std::string bytes, MeshBuilder& builder);

}  // namespace broadside
