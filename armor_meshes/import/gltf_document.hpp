#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace broadside {

// A glTF or GLB file, made safe to hand to tinygltf, which would otherwise pass over a value of the
// wrong type, load what it has no extension for, and open every image that the file names.
struct GltfDocument {
  // Only what bears on the armor, each value of the right type. A buffer's `uri` is either a data
  // URI or an index into `buffers`.
  std::string json;
  std::vector<std::string> buffers;
};

// The file and the buffers beside it may have `bytes_max` together. Throws InputError.
GltfDocument validate_gltf(std::string bytes, const std::filesystem::path& file,
                           std::uint64_t bytes_max);

}  // namespace broadside
