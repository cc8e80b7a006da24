#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace broadside {

// A glTF or GLB file that is safe to pass to tinygltf, which would otherwise skip a value of the
// wrong type, ignore unknown required extensions, and open every image that the file names.
struct GltfDocument {
  // Holds only what affects the armor, with every type checked. A buffer's `uri` is either a data
  // URI or an index into `buffers`.
  std::string json;
  std::vector<std::string> buffers;
};

// The file and the buffers beside it may have `bytes_max` together. Throws InputError.
GltfDocument validate_gltf(std::string bytes, const std::filesystem::path& file,
                           std::uint64_t bytes_max);

}  // namespace broadside
