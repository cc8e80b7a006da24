#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <fmt/format.h>
#include <zlib.h>

#include "tests/armor_meshes/import/fixtures.hpp"

// A writer of small FBX files, as text or binary.
namespace broadside::test {

using FbxValue =
    std::variant<int, std::int64_t, double, std::string, std::vector<int>, std::vector<double>>;

struct FbxNode {
  std::string name;
  std::vector<FbxValue> values;
  std::vector<FbxNode> children;
};

inline FbxNode fbx_property(const std::string& name, const std::vector<FbxValue>& numbers) {
  const std::string type = numbers.size() == 3       ? "Vector3D"
                           : numbers[0].index() == 0 ? "int"
                           : numbers[0].index() == 3 ? "KString"
                                                     : "double";
  FbxNode node{"P", {name, type, "", ""}};
  node.values.insert(node.values.end(), numbers.begin(), numbers.end());
  return node;
}

struct FbxText {
  std::string operator()(auto number) const { return fmt::format("{}", number); }
  std::string operator()(const std::string& text) const { return '"' + text + '"'; }
  template <typename Number>
  std::string operator()(const std::vector<Number>& array) const {
    return fmt::format("*{} {{\n a: {}\n}}", array.size(), fmt::join(array, ","));
  }

  static std::string of(const FbxNode& node) {
    std::vector<std::string> values;
    values.reserve(node.values.size());
    for (const FbxValue& value : node.values) values.push_back(std::visit(FbxText{}, value));
    std::string text = fmt::format("{}: {}", node.name, fmt::join(values, ", "));
    if (node.children.empty()) return text + '\n';
    text += " {\n";
    for (const FbxNode& child : node.children) text += of(child);
    return text + "}\n";
  }
};

struct FbxBinary {
  static std::string word(std::size_t number) {
    return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(number)});
  }

  std::string operator()(int number) const { return 'I' + bytes_of<int>({number}); }
  std::string operator()(std::int64_t id) const { return 'L' + bytes_of<std::int64_t>({id}); }
  std::string operator()(double number) const { return 'D' + bytes_of<double>({number}); }
  std::string operator()(std::string text) const {
    if (const std::size_t colons = text.find("::"); colons != text.npos) {
      text = text.substr(colons + 2) + '\0' + '\1' + text.substr(0, colons);
    }
    return 'S' + word(text.size()) + text;
  }
  std::string operator()(const std::vector<double>& array) const {
    return 'd' + word(array.size()) + word(0) + word(8 * array.size()) + bytes_of(array);
  }
  std::string operator()(const std::vector<int>& array) const {
    uLongf size = compressBound(4 * array.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(array.data()), 4 * array.size());
    return 'i' + word(array.size()) + word(1) + word(size) + packed.substr(0, size);
  }

  std::string size(std::size_t number) const { return word(number) + (is_wide ? word(0) : ""); }

  void append(const std::vector<FbxNode>& nodes, std::string& bytes) const {
    for (const FbxNode& node : nodes) {
      std::string values;
      for (const FbxValue& value : node.values) values += std::visit(*this, value);
      const std::size_t start = bytes.size();
      bytes += size(0) + size(node.values.size()) + size(values.size());
      bytes += static_cast<char>(node.name.size()) + node.name + values;
      if (!node.children.empty()) append(node.children, bytes);
      bytes.replace(start, 4, word(bytes.size()));
    }
    bytes += size(0) + size(0) + size(0) + '\0';
  }

  bool is_wide;
};

// Model 1, "plate", has Geometry 2, a unit square in the plane z = 0 that faces +z, and Material 3,
// "belt". The unit is the meter. A test replaces or adds the parts that it is about.
struct FbxScene {
  std::vector<FbxNode> settings{fbx_property("UnitScaleFactor", {100.0})};
  std::vector<double> vertices{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};
  std::vector<int> corners{0, 1, 2, ~3};
  std::vector<int> materials{0};  // Of each polygon.
  std::vector<FbxNode> objects;
  std::vector<FbxNode> links;

  explicit FbxScene(const std::vector<FbxNode>& properties = {}) {
    add_model(1, "plate", 0, properties);
    link(2, 1);
    add_material(3, "belt", 1);
  }

  void link(std::int64_t part, std::int64_t whole) { links.push_back({"C", {"OO", part, whole}}); }

  void add_model(std::int64_t id, const std::string& name, std::int64_t parent,
                 std::vector<FbxNode> properties = {}, int inherit_type = 1) {
    properties.push_back(fbx_property("InheritType", {inherit_type}));
    objects.push_back(
        {"Model", {id, "Model::" + name, "Mesh"}, {{"Properties70", {}, properties}}});
    link(id, parent);
  }

  void add_material(std::int64_t id, const std::string& name, std::int64_t model) {
    objects.push_back({"Material", {id, "Material::" + name, ""}, {{"ShadingModel", {"phong"}}}});
    link(id, model);
  }

  std::vector<FbxNode> nodes(int version) const {
    const FbxNode layer{
        "LayerElement", {}, {{"Type", {"LayerElementMaterial"}}, {"TypedIndex", {0}}}};
    std::vector<FbxNode> all = objects;
    all.push_back({"Geometry",
                   {std::int64_t{2}, "Geometry::square", "Mesh"},
                   {{"Vertices", {vertices}},
                    {"PolygonVertexIndex", {corners}},
                    {"LayerElementMaterial",
                     {0},
                     {{"MappingInformationType", {"ByPolygon"}},
                      {"ReferenceInformationType", {"IndexToDirect"}},
                      {"Materials", {materials}}}},
                    {"Layer", {0}, {layer}}}});
    return {{"FBXHeaderExtension", {}, {{"FBXVersion", {version}}}},
            {"GlobalSettings", {}, {{"Properties70", {}, settings}}},
            {"Objects", {}, all},
            {"Connections", {}, links}};
  }

  std::string text(int version = 7400) const {
    std::string text = "; FBX project file\n";
    for (const FbxNode& node : nodes(version)) text += FbxText::of(node);
    return text;
  }

  std::string binary(int version = 7400) const {
    std::string bytes = std::string("Kaydara FBX Binary  \0\x1a\0", 23) + FbxBinary::word(version);
    FbxBinary{version >= 7500}.append(nodes(version), bytes);
    return bytes + "\xf8\x5a\x8c\x6a\xde\xf5\xd9\x7e\xec\xe9\x0c\xe3\x75\x8f\x29\x0b";
  }
};

}  // namespace broadside::test
