#include "server/analysis/check/problem_objects.hpp"

#include <set>

#include "common/text.hpp"
#include "server/content/mesh_keys.hpp"
#include "server/content/ships/ship_file.hpp"
#include "server/content/ships/ship_mesh.hpp"

namespace broadside {
namespace {

// The corners of a triangle on the grid, in an order that does not depend on its winding.
using CornerKey = std::array<std::array<double, 3>, 3>;

CornerKey key_of(const Triangle& triangle) {
  CornerKey key;
  std::ranges::transform(triangle.corners_m, key.begin(), [](Vec3 corner_m) {
    const auto [x, y, z] = snap_to_grid(corner_m);
    return std::array{x, y, z};
  });
  std::ranges::sort(key);
  return key;
}

std::map<CornerKey, std::set<std::string>> find_objects_of_faces(
    const TriangleMesh& mesh, const ExactMesh& armor, const std::vector<Problem>& problems) {
  std::map<CornerKey, std::set<std::string>> objects;
  for (const Problem& problem : problems) {
    for (const std::uint32_t face : problem.faces) objects[key_of(armor.triangle(face))];
  }
  if (objects.empty()) return objects;
  for (const Face& face : mesh.faces) {
    const auto found = objects.find(key_of(triangle_of(mesh, face)));
    if (found != objects.end()) found->second.insert(mesh.surfaces[face.surface].object);
  }
  return objects;
}

// The loader's errors have no faces, but quote the object or else the material.
std::set<std::string> find_quoted_objects(const TriangleMesh& mesh, std::string_view message) {
  std::set<std::string> objects;
  for (const auto name : {&Surface::object, &Surface::material}) {
    for (const Surface& surface : mesh.surfaces) {
      if (!(surface.*name).empty() && message.find(in_quotes(surface.*name)) != message.npos)
        objects.insert(surface.object);
    }
    if (!objects.empty()) break;
  }
  return objects;
}

}  // namespace

bool may_have_objects(const Problem& problem) {
  return !problem.faces.empty() || problem.compartment || problem.severity == Severity::error;
}

void name_objects(const TriangleMesh& mesh, ObjectsByCompartment compartments,
                  const ExactMesh& armor, std::vector<Problem>& problems) {
  for (const MeshCompartment& marked : mesh.compartments)
    compartments.try_emplace(marked.name, marked.object);
  auto of_faces = find_objects_of_faces(mesh, armor, problems);
  // A compartment is often a copy of the armor around it.
  for (auto& [key, objects] : of_faces) {
    for (const auto& [name, object] : compartments) {
      if (objects.size() > 1) objects.erase(object);
    }
  }
  for (Problem& problem : problems) {
    std::set<std::string> objects(problem.objects.begin(), problem.objects.end());
    if (problem.severity == Severity::error && objects.empty())
      objects = find_quoted_objects(mesh, problem.message);
    for (const std::uint32_t face : problem.faces) {
      const std::set<std::string>& found = of_faces.at(key_of(armor.triangle(face)));
      objects.insert(found.begin(), found.end());
    }
    if (problem.compartment && compartments.contains(*problem.compartment))
      objects.insert(compartments.at(*problem.compartment));
    objects.erase("");
    problem.objects.assign(objects.begin(), objects.end());
  }
}

void name_objects_of_ship(const std::filesystem::path& file, const Library& library,
                          const MeshLimits& limits, const ExactMesh& armor,
                          std::vector<Problem>& problems) {
  const TomlTable table = read_ship_table(file, library);
  const TriangleMesh mesh = read_ship_mesh(table, limits, nullptr);
  ObjectsByCompartment compartments;
  for (const TomlValue& entry : table.entries("compartments")) {
    for (const TomlValue& value : entry.entries()) {
      if (value.key() == "object") compartments[std::string(entry.key())] = composed(value.text());
    }
  }
  name_objects(mesh, std::move(compartments), armor, problems);
}

}  // namespace broadside
