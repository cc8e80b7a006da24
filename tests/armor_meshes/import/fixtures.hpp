#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "tests/armor_meshes/import/measures.hpp"

// Writers of small mesh files, for tests and as the fuzzers' seeds.
namespace broadside::test {

template <typename Number>
std::string bytes_of(const std::vector<Number>& numbers) {
  std::string bytes(numbers.size() * sizeof(Number), '\0');
  std::memcpy(bytes.data(), numbers.data(), bytes.size());
  return bytes;
}

// A unit square in the plane z = 0, facing +z. A test replaces the parts that it is about.
struct Scene {
  std::string rest = R"("scenes": [{"nodes": [0]}])";
  std::string nodes = R"({"name": "plate", "mesh": 0})";
  std::string mesh = R"("name": "square")";
  std::string primitives = R"({"attributes": {"POSITION": 0}, "indices": 1, "material": 0})";
  std::string material = R"("name": "belt")";
  std::string positions = R"("bufferView": 0, "componentType": 5126, "count": 4)";
  std::string indices = R"("bufferView": 1, "componentType": 5121, "count": 6)";
  std::string position_view;
  std::string position_bytes = bytes_of<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
  std::string index_bytes = bytes_of<std::uint8_t>({0, 1, 2, 0, 2, 3});

  std::string buffer() const { return position_bytes + index_bytes; }

  std::string json(std::string_view uri) const {
    return fmt::format(
        R"({{"asset": {{"version": "2.0"}}, {}, "nodes": [{}],
            "meshes": [{{{}, "primitives": [{}]}}], "materials": [{{{}}}],
            "accessors": [{{"type": "VEC3", {}}}, {{"type": "SCALAR", {}}}],
            "bufferViews": [{{"buffer": 0, "byteLength": {}{}}},
                            {{"buffer": 0, "byteOffset": {}, "byteLength": {}}}],
            "buffers": [{{{} "byteLength": {}}}]}})",
        rest, nodes, mesh, primitives, material, positions, indices, position_bytes.size(),
        position_view, position_bytes.size(), index_bytes.size(),
        uri.empty() ? "" : fmt::format(R"("uri": "{}",)", uri), buffer().size());
  }

  std::string glb() const {
    const auto number = [](std::size_t value) {
      return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)});
    };
    const std::string chunks = number(json("").size()) + "JSON" + json("") +
                               number(buffer().size()) + "BIN" + '\0' + buffer();
    return "glTF" + number(2) + number(12 + chunks.size()) + chunks;
  }
};

inline std::string text_stl(std::string_view name, const std::vector<Corners>& triangles) {
  std::string text = fmt::format("solid {}\n", name);
  for (const Corners& corners : triangles) {
    text += "facet normal 0 0 0\n outer loop\n";
    for (const auto& [x, y, z] : corners) text += fmt::format("  vertex {} {} {}\n", x, y, z);
    text += " endloop\nendfacet\n";
  }
  return text + fmt::format("endsolid {}\n", name);
}

inline std::string binary_stl(std::string_view title, const std::vector<Corners>& triangles) {
  std::string bytes = fmt::format("{:80}", title);
  bytes += bytes_of<std::uint32_t>({static_cast<std::uint32_t>(triangles.size())});
  for (const Corners& corners : triangles) {
    bytes += bytes_of<float>({0, 0, 0});
    for (const auto& [x, y, z] : corners) {
      bytes +=
          bytes_of<float>({static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
    }
    bytes += bytes_of<std::uint16_t>({0});
  }
  return bytes;
}

// ASCII as Windows saves it when asked for "Unicode".
inline std::string as_utf16(std::string_view ascii) {
  std::string bytes = "\xff\xfe";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

// A U-shaped deck at y = 0, of 700 square meters. Its notch is 10 m wide, from z = 10 on.
inline const std::vector<Vec3> notched_deck{{0, 0, 0},   {30, 0, 0},  {30, 0, 30}, {20, 0, 30},
                                            {20, 0, 10}, {10, 0, 10}, {10, 0, 30}, {0, 0, 30}};

inline std::string polygon_obj(std::string_view object, std::string_view material,
                               const std::vector<Vec3>& outline) {
  std::string text = fmt::format("o {}\nusemtl {}\n", object, material);
  for (const auto& [x, y, z] : outline) text += fmt::format("v {} {} {}\n", x, y, z);
  text += 'f';
  for (std::size_t back = outline.size(); back > 0; --back) text += fmt::format(" -{}", back);
  return text + '\n';
}

}  // namespace broadside::test
