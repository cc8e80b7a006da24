#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "armor_meshes/import/readers.hpp"
#include "broadside/input_error.hpp"
#include "common/check.hpp"
#include "common/text.hpp"

namespace broadside::test {

// Whatever the bytes, a reader gives a mesh that keeps TriangleMesh's promises, or an InputError
// that is safe to print. Anything else ends the process.
inline void check_mesh_invariants(void (*read)(std::string, MeshBuilder&), std::string bytes) {
  constexpr MeshLimits limits{.bytes_max = 1'000'000, .triangles_max = 2000};
  try {
    // In a directory that is not there, so that a made-up buffer's name opens nothing.
    MeshBuilder builder("no-such-directory/mesh", limits);
    read(std::move(bytes), builder);
    const TriangleMesh mesh = std::move(builder).finish();

    BROADSIDE_CHECK(!mesh.faces.empty() && mesh.faces.size() <= limits.triangles_max);
    for (const Vec3 vertex : mesh.vertices) BROADSIDE_CHECK(is_finite(vertex));
    for (const Face& face : mesh.faces) {
      BROADSIDE_CHECK(face.surface < mesh.surfaces.size());
      for (const std::uint32_t corner : face.corners)
        BROADSIDE_CHECK(corner < mesh.vertices.size());
    }
    for (const Surface& surface : mesh.surfaces) {
      BROADSIDE_CHECK(is_valid_utf8(surface.object) && is_valid_utf8(surface.material));
      BROADSIDE_CHECK(surface.thickness_mm.value_or(0) >= 0);
    }
  } catch (const InputError& error) {
    BROADSIDE_CHECK(printable(error.what()) == error.what());
  }
}

}  // namespace broadside::test
