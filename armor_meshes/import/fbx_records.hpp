#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace broadside {

// An array, counted as if it held polygons' corners, of which each polygon's last is negative.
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

// One record of an FBX file, binary or text, without its bulk.
struct FbxRecord {
  std::string path;                 // Its name after those it is in: "Objects/Geometry/Vertices".
  std::vector<std::string> values;  // The first few, as text would have them, but with no quotes.
  FbxArrayCounts array;             // Of its 32-bit numbers, in a binary file.

  // Empty if there is none.
  std::string_view value(std::size_t index) const {
    return index < values.size() ? std::string_view(values[index]) : std::string_view();
  }
};

using FbxVisitor = std::function<void(const FbxRecord&)>;

bool is_binary_fbx(std::string_view bytes);

// Visits each record before those in it. Throws InputError if the file is cut off, if an array is
// not as long as it claims, or if the arrays unpack to more than `bytes_max` together.
void visit_fbx_records(std::string_view bytes, const std::filesystem::path& file,
                       std::uint64_t bytes_max, const FbxVisitor& visit);

// Refuses a file that contradicts itself or the format.
[[noreturn]] void refuse_damaged_fbx(const std::filesystem::path& file, std::string_view problem);

}  // namespace broadside
