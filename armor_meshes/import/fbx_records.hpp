#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace broadside {

// The counts of an array, read as polygon indices, in which a negative index ends a polygon.
struct FbxArrayCounts {
  std::uint64_t elements = 0;
  std::uint64_t polygons = 0;
  std::uint64_t triangles = 0;
  std::uint64_t open_corners = 0;

  void add(bool is_negative) {
    ++elements;
    if (++open_corners >= 3) ++triangles;
    if (!is_negative) return;
    ++polygons;
    open_corners = 0;
  }
};

// One record of an FBX file, binary or text, without the contents of its arrays.
struct FbxRecord {
  std::string path;                 // Its full path, such as "Objects/Geometry/Vertices".
  std::vector<std::string> values;  // The first few values, as text without quotes.
  FbxArrayCounts array;             // In a binary file, only arrays of 32-bit numbers are counted.

  // Returns an empty string if there is no such value.
  std::string_view value(std::size_t index) const {
    return index < values.size() ? std::string_view(values[index]) : std::string_view();
  }
};

using FbxVisitor = std::function<void(const FbxRecord&)>;

bool is_binary_fbx(std::string_view bytes);

// Visits each record before its children. Throws InputError if the file is cut off, if an array is
// not as long as it claims, or if the arrays unpack to more than `bytes_max` together.
void visit_fbx_records(std::string_view bytes, const std::filesystem::path& file,
                       std::uint64_t bytes_max, const FbxVisitor& visit);

}  // namespace broadside
