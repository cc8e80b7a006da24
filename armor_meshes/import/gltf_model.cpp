#include "armor_meshes/import/gltf_model.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

#include <fmt/core.h>
#include <tiny_gltf.h>

#include "armor_meshes/import/gltf_document.hpp"
#include "armor_meshes/import/mesh_builder.hpp"
#include "common/check.hpp"
#include "common/read_file.hpp"

namespace broadside {
namespace {

namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little, "glTF's numbers are read in place");

// These callbacks serve the document's buffers from memory, so that tinygltf opens no file.
tinygltf::FsCallbacks callbacks_for(std::vector<std::string>& buffers) {
  return {
      .FileExists = [](const std::string&, void*) { return true; },
      .ExpandFilePath = [](const std::string& name, void*) { return name; },
      .ReadWholeFile =
          [](std::vector<unsigned char>* out, std::string*, const std::string& name, void* served) {
            // A data URI of a kind that it does not know also ends up here.
            if (name.find_first_not_of("0123456789") != std::string::npos) return false;
            auto& all = *static_cast<std::vector<std::string>*>(served);
            const std::string bytes = std::move(all.at(std::stoul(name)));
            out->assign(bytes.begin(), bytes.end());
            return true;
          },
      .user_data = &buffers,
  };
}

template <typename Number>
double read_as(const unsigned char* first, std::size_t which, bool normalized) {
  Number number{};
  std::memcpy(&number, first + which * sizeof number, sizeof number);
  if (!normalized || std::is_floating_point_v<Number>) return number;
  return std::max(-1.0, number / static_cast<double>(std::numeric_limits<Number>::max()));
}

double read_number(int type, const unsigned char* first, std::size_t which, bool normalized) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return read_as<std::int8_t>(first, which, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return read_as<std::uint8_t>(first, which, normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return read_as<std::int16_t>(first, which, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return read_as<std::uint16_t>(first, which, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return read_as<std::uint32_t>(first, which, normalized);
    default:
      BROADSIDE_CHECK(type == TINYGLTF_COMPONENT_TYPE_FLOAT);
      return read_as<float>(first, which, normalized);
  }
}

bool is_index_type(int type) {
  return type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
         type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
         type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

bool is_position_type(int type) {
  return type == TINYGLTF_COMPONENT_TYPE_FLOAT ||
         (type >= TINYGLTF_COMPONENT_TYPE_BYTE && type <= TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
}

}  // namespace

void load_gltf_model(tinygltf::Model& model, std::string bytes, const fs::path& file,
                     std::uint64_t bytes_max) {
  GltfDocument document = validate_gltf(std::move(bytes), file, bytes_max);
  if (!std::in_range<unsigned>(document.json.size())) {
    refuse_file(file, "has more than 4 GB of JSON, which is the limit; export it as .glb");
  }
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(callbacks_for(document.buffers));
  std::string error;
  std::string warning;
  const bool loaded = loader.LoadASCIIFromString(&model, &error, &warning, document.json.data(),
                                                 static_cast<unsigned>(document.json.size()), "");
  // tinygltf reports success after skipping a primitive that it could not read.
  if (loaded && error.empty()) return;
  if (error.starts_with("Failed to decode")) {
    refuse_damaged(file, "a buffer's base64 data is not as long as its byteLength");
  }
  refuse_damaged(file, error.substr(0, std::min<std::size_t>(error.find('\n'), 120)));
}

// Locates one accessor's data. `validate_gltf` has kept every offset and count below 2^31, and
// tinygltf every stride below 256, so nothing here can overflow.
class GltfAccessor::Locator {
 public:
  Locator(const tinygltf::Model& model, int accessor, const fs::path& file)
      : model_(model), accessor_(accessor), file_(file) {}

  void require(bool holds, std::string_view problem) const {
    if (!holds) refuse_damaged(file_, fmt::format("accessor {} {}", accessor_, problem));
  }

  Elements elements(int view_index, std::size_t offset, std::size_t count,
                    std::size_t element_bytes) const {
    require(static_cast<std::size_t>(view_index) < model_.bufferViews.size(),
            "uses a buffer view that is not there");
    const tinygltf::BufferView& view = model_.bufferViews[view_index];
    require(static_cast<std::size_t>(view.buffer) < model_.buffers.size(),
            "uses a buffer that is not there");
    const std::vector<unsigned char>& buffer = model_.buffers[view.buffer].data;
    require(view.byteOffset + view.byteLength <= buffer.size(),
            "uses a buffer view that runs past the end of its buffer");

    const std::size_t stride = view.byteStride != 0 ? view.byteStride : element_bytes;
    require(stride >= element_bytes, "has a stride shorter than its elements");
    require(count > 0, "has no elements");
    require(offset + (count - 1) * stride + element_bytes <= view.byteLength,
            "runs past the end of its buffer view");
    return {buffer.data() + view.byteOffset + offset, stride};
  }

  std::vector<std::uint32_t> sparse_places(const tinygltf::Accessor& accessor) const {
    const auto& indices = accessor.sparse.indices;
    require(is_index_type(indices.componentType), "has sparse indices of the wrong type");
    const Elements stored = elements(indices.bufferView, indices.byteOffset, accessor.sparse.count,
                                     tinygltf::GetComponentSizeInBytes(indices.componentType));
    std::vector<std::uint32_t> places;
    for (int at = 0; at < accessor.sparse.count; ++at) {
      const auto place =
          static_cast<std::uint32_t>(read_number(indices.componentType, stored[at], 0, false));
      require(place < accessor.count && (places.empty() || place > places.back()),
              "has sparse indices that are out of range or out of order");
      places.push_back(place);
    }
    return places;
  }

 private:
  const tinygltf::Model& model_;
  int accessor_;
  const fs::path& file_;
};

GltfAccessor::GltfAccessor(const tinygltf::Model& model, int index, Use use, const fs::path& file) {
  const Locator locator(model, index, file);
  locator.require(static_cast<std::size_t>(index) < model.accessors.size(), "is not there");
  const tinygltf::Accessor& accessor = model.accessors[index];
  size_ = accessor.count;
  component_type_ = accessor.componentType;
  normalized_ = accessor.normalized;
  if (use == Use::positions) {
    locator.require(accessor.type == TINYGLTF_TYPE_VEC3 && is_position_type(component_type_),
                    "has the wrong type for positions");
  } else if (use == Use::numbers) {
    locator.require(accessor.type == TINYGLTF_TYPE_SCALAR &&
                        (is_position_type(component_type_) || is_index_type(component_type_)),
                    "has the wrong type for thicknesses");
  } else {
    locator.require(
        accessor.type == TINYGLTF_TYPE_SCALAR && is_index_type(component_type_) && !normalized_,
        "has the wrong type for indices");
  }

  const std::size_t components = use == Use::positions ? 3 : 1;
  const std::size_t element_bytes = components * tinygltf::GetComponentSizeInBytes(component_type_);
  locator.require(accessor.bufferView >= 0 || accessor.sparse.isSparse, "has no data");
  if (accessor.bufferView >= 0) {
    dense_ = locator.elements(accessor.bufferView, accessor.byteOffset, size_, element_bytes);
  }
  if (accessor.sparse.isSparse) {
    sparse_places_ = locator.sparse_places(accessor);
    sparse_ = locator.elements(accessor.sparse.values.bufferView, accessor.sparse.values.byteOffset,
                               sparse_places_.size(), element_bytes);
  }
}

Vec3 GltfAccessor::position(std::size_t element) const {
  const unsigned char* stored = find(element);
  return {component(stored, 0), component(stored, 1), component(stored, 2)};
}

std::uint32_t GltfAccessor::index(std::size_t element) const {
  return static_cast<std::uint32_t>(component(find(element), 0));
}

double GltfAccessor::component(const unsigned char* element, std::size_t which) const {
  return element != nullptr ? read_number(component_type_, element, which, normalized_) : 0;
}

const unsigned char* GltfAccessor::find(std::size_t element) const {
  BROADSIDE_CHECK(element < size_);
  const auto place = std::ranges::lower_bound(sparse_places_, element);
  if (place != sparse_places_.end() && *place == element) {
    return sparse_[place - sparse_places_.begin()];
  }
  return dense_.first != nullptr ? dense_[element] : nullptr;
}

}  // namespace broadside
