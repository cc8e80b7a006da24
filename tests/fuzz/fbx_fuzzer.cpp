#include "armor_meshes/import/fbx_validation.hpp"
#include "tests/fuzz/mesh_invariants.hpp"

// This fuzzes only our validation. Assimp, which runs after it, is not built with the sanitizers.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto validate = [](std::string bytes, broadside::MeshBuilder& builder) {
    const broadside::FbxDocument document = validate_fbx(std::move(bytes), builder);
    BROADSIDE_CHECK(document.triangles <= builder.limits().triangles_max);
  };
  broadside::test::check_mesh_invariants(validate, {data, data + size});
  return 0;
}
