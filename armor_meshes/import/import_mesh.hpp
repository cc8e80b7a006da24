#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "armor_meshes/triangle_mesh.hpp"

namespace broadside {

struct MeshLimits {
  std::uint64_t bytes_max = 512'000'000;  // The file, with any buffers that it refers to.
  std::uint64_t triangles_max = 5'000'000;
};

// Reads a mesh file in the format that its extension names. If a glTF `attribute` is named, each
// surface that has it gets its value. Throws InputError.
TriangleMesh import_mesh(const std::filesystem::path& file, const MeshLimits& limits = {},
                         std::string_view attribute = {});

}  // namespace broadside
