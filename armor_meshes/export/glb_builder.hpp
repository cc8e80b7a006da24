#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "armor_meshes/exact_mesh.hpp"

namespace broadside {

// Makes a GLB file with one scene. All positions are given in the scene's frame.
class GlbBuilder {
 public:
  // Triangles and lines of one material.
  struct Primitive {
    std::size_t material = 0;
    std::vector<Triangle> triangles;
    std::vector<Segment> lines;
  };

  struct Node {
    std::string name;
    std::optional<std::size_t> parent;
    Vec3 origin_m;       // Its mesh is stored about this point, as floats.
    double yaw_rad = 0;  // Only for a node with neither a mesh nor children.
    nlohmann::json extras;
    std::vector<Primitive> mesh;
  };

  // Each returns the index of what it adds. A color is linear RGB.
  std::size_t add_material(const std::string& name, const std::array<double, 3>& color,
                           double opacity = 1, const nlohmann::json& extras = {});
  std::size_t add_node(const Node& node);

  // Returns the file's bytes. Throws InputError if there are too many for the format.
  std::string finish() &&;

 private:
  using Floats = std::array<float, 3>;

  std::size_t add(const char* list, nlohmann::json item);
  template <class Item>
  std::size_t add_accessor(const std::vector<Item>& items);
  std::size_t add_positions(const std::vector<Floats>& positions);
  nlohmann::json add_triangles(std::span<const Triangle> triangles, Vec3 origin_m);
  nlohmann::json add_lines(std::span<const Segment> lines, Vec3 origin_m);

  nlohmann::json document_ = nlohmann::json::object();
  std::string binary_;
  std::vector<Vec3> origins_m_;  // One for each node.
};

// Whether a GlbBuilder made these bytes, and no editor has saved them since.
bool is_exported_glb(std::string_view bytes);

}  // namespace broadside
