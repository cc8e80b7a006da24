#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "ballistics/vec3.hpp"

namespace tinygltf {
class Model;
}

namespace broadside {

// Fills `model` from the bytes of a glTF or GLB file. Throws InputError.
void load_gltf_model(tinygltf::Model& model, std::string bytes, const std::filesystem::path& file,
                     std::uint64_t bytes_max);

// An accessor, checked to lie within its buffers. Elements are read on demand, so no count that a
// file merely claims is ever allocated. The model must outlive it.
class GltfAccessor {
 public:
  enum class Use { positions, indices, numbers };

  GltfAccessor(const tinygltf::Model& model, int index, Use use, const std::filesystem::path& file);

  std::size_t size() const { return size_; }
  std::size_t sparse_size() const { return sparse_places_.size(); }

  Vec3 position(std::size_t element) const;
  std::uint32_t index(std::size_t element) const;
  double number(std::size_t element) const { return component(find(element), 0); }

 private:
  struct Elements {
    const unsigned char* first = nullptr;
    std::size_t stride = 0;

    const unsigned char* operator[](std::size_t element) const { return first + element * stride; }
  };
  class Locator;

  double component(const unsigned char* element, std::size_t which) const;
  const unsigned char* find(std::size_t element) const;

  std::size_t size_ = 0;
  int component_type_ = 0;
  bool normalized_ = false;
  Elements dense_;  // If there are none, all but the sparse ones are zero.
  Elements sparse_;
  std::vector<std::uint32_t> sparse_places_;  // In ascending order.
};

}  // namespace broadside
