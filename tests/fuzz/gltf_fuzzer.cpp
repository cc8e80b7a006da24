// Few changes to a file get past its JSON. So input that does not begin as glTF does is taken for
// the fields of one accessor, followed by its buffer.

#include <algorithm>
#include <cstring>
#include <span>

#include <tiny_gltf.h>

#include "armor_meshes/import/gltf_model.hpp"
#include "tests/fuzz/mesh_invariants.hpp"

namespace broadside::test {
namespace {

class Fields {
 public:
  explicit Fields(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  int below(int end) {
    if (rest_.empty()) return 0;
    return std::exchange(rest_, rest_.subspan(1)).front() % end;
  }

  // Mostly small, and at times as large as a file may state.
  int whole() {
    const int small = below(256);
    return small < 224 ? small : (1 << (small - 224) % 31) - 1 + below(2) * (1 << 30);
  }

  int index() { return below(5) - 1; }
  int component_type() { return TINYGLTF_COMPONENT_TYPE_BYTE + below(12); }
  std::span<const std::uint8_t> rest() const { return rest_; }

 private:
  std::span<const std::uint8_t> rest_;
};

tinygltf::Model model_of(Fields& fields) {
  tinygltf::Model model;
  model.bufferViews.resize(3);
  for (tinygltf::BufferView& view : model.bufferViews) {
    view.buffer = fields.below(2);
    view.byteOffset = fields.whole();
    view.byteLength = fields.whole();
    view.byteStride = fields.below(253);
  }
  tinygltf::Accessor& accessor = model.accessors.emplace_back();
  accessor.type = fields.below(2) == 0 ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_SCALAR;
  accessor.componentType = fields.component_type();
  accessor.normalized = fields.below(2) == 1;
  accessor.bufferView = fields.index();
  accessor.byteOffset = fields.whole();
  accessor.count = fields.whole();
  accessor.sparse.isSparse = fields.below(2) == 1;
  accessor.sparse.count = fields.whole();
  accessor.sparse.indices.bufferView = fields.index();
  accessor.sparse.indices.byteOffset = fields.whole();
  accessor.sparse.indices.componentType = fields.component_type();
  accessor.sparse.values.bufferView = fields.index();
  accessor.sparse.values.byteOffset = fields.whole();
  model.buffers.emplace_back().data.assign(fields.rest().begin(), fields.rest().end());
  return model;
}

// The address sanitizer objects to any read outside the buffer.
void read_elements(const tinygltf::Model& model) {
  using Use = GltfAccessor::Use;
  const Use use = model.accessors[0].type == TINYGLTF_TYPE_VEC3 ? Use::positions : Use::indices;
  try {
    const GltfAccessor accessor(model, 0, use, "mesh");
    for (std::size_t step = 0; step < std::min<std::size_t>(accessor.size(), 256); ++step) {
      for (const std::size_t element : {step, accessor.size() - 1 - step}) {
        if (use == Use::positions) accessor.position(element);
        if (use == Use::indices) accessor.index(element);
      }
    }
  } catch (const InputError& error) {
    BROADSIDE_CHECK(std::strstr(error.what(), "accessor 0") != nullptr);
  }
}

}  // namespace
}  // namespace broadside::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace broadside::test;
  std::string bytes(data, data + size);
  if (bytes.starts_with("glTF") || bytes.starts_with('{')) {
    check_mesh_invariants(broadside::read_gltf, std::move(bytes));
  } else {
    Fields fields({data, size});
    read_elements(model_of(fields));
  }
  return 0;
}
