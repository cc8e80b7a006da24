#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string_view>

#include "armor_meshes/import/import_mesh.hpp"
#include "armor_meshes/import/rig_finder.hpp"

namespace broadside {

void drop_unused_vertices(TriangleMesh& mesh);

// Refuses a file that contradicts itself or its format.
[[noreturn]] void refuse_damaged(const std::filesystem::path& file, std::string_view problem);

// Collects the geometry that a reader finds, and applies the same limits and checks to every
// format.
class MeshBuilder {
 public:
  // This exceeds any ship in any unit, and is small enough that products of coordinates stay
  // finite.
  static constexpr double coordinate_max = 1e30;

  MeshBuilder(std::filesystem::path file, const MeshLimits& limits,
              std::string_view attribute = {});

  const std::filesystem::path& file() const { return file_; }
  const MeshLimits& limits() const { return limits_; }
  const std::string& wanted_attribute() const { return wanted_attribute_; }
  std::uint32_t vertex_count() const { return static_cast<std::uint32_t>(mesh_.vertices.size()); }

  // Refuses the file if this many more triangles would pass the limit.
  void check_triangles(std::uint64_t count) const;

  // Counts triangles against the limit. A reader calls it before it spends memory on them.
  void reserve_triangles(std::uint64_t count);

  // Refuses an object's or a material's name that is too long.
  void check_name(std::string_view name) const;

  // Finds the rig in a format that has a scene, and returns the roles of each node.
  std::vector<NodeRoles> add_scene(std::span<const SceneNode> nodes);

  // Notes that the file has an attribute with one number for each vertex.
  void add_attribute(std::string_view name);

  // The index of the surface that equals this one, which is added if it is new.
  std::uint32_t surface(const Surface& wanted);

  // Returns false, and adds nothing, if a coordinate is NaN or beyond `coordinate_max`.
  [[nodiscard]] bool add_vertex(Vec3 point);

  void add_face(const Face& face) { mesh_.faces.push_back(face); }

  // Returns false, and adds nothing, if the outline crosses itself. Its vertices must have been
  // added.
  [[nodiscard]] bool add_polygon(std::span<const std::uint32_t> corners, std::uint32_t surface);

  // Leaves out the vertices that no face uses, and refuses a mesh with no faces.
  TriangleMesh finish() &&;

 private:
  std::filesystem::path file_;
  MeshLimits limits_;
  std::string wanted_attribute_;
  bool has_scene_ = false;
  std::uint64_t triangles_reserved_ = 0;
  std::map<Surface, std::uint32_t> surfaces_;
  TriangleMesh mesh_;
};

}  // namespace broadside
