#include "server/content/ship_structure.hpp"

#include <map>

#include <fmt/core.h>

#include "armor_meshes/import/text.hpp"
#include "server/content/plate_list.hpp"
#include "server/content/ranges.hpp"
#include "server/content/ship_mesh.hpp"
#include "server/content/solid.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

// A mesh's faces by object. Compartments take theirs, and what is left is armor.
class Objects {
 public:
  explicit Objects(const TriangleMesh& mesh) : mesh_(mesh) {
    for (const Surface& surface : mesh.surfaces) of_surface_.push_back(&by_name_[surface.object]);
    for (const Face& face : mesh.faces) of_surface_[face.surface]->faces.push_back(&face);
  }

  ExactMesh take(const TomlValue& name) {
    const auto found = by_name_.find(composed(name.text()));
    if (found == by_name_.end()) {
      name.refuse(fmt::format("the mesh has no object {}; {}", in_quotes(name.text()),
                              suggest(name.text(), names())));
    }
    Object& object = found->second;
    if (object.taken) {
      name.refuse(fmt::format("object {} is already a compartment; give each its own",
                              in_quotes(name.text())));
    }
    object.taken = true;
    std::vector<Triangle> triangles;
    triangles.reserve(object.faces.size());
    for (const Face* face : object.faces) triangles.push_back(triangle_of(*face, 0));
    return ExactMesh(triangles);
  }

  bool is_taken(const Face& face) const { return of_surface_[face.surface]->taken; }
  const TriangleMesh& mesh() const { return mesh_; }

  Triangle triangle_of(const Face& face, std::uint32_t plate) const {
    const auto [a, b, c] = face.corners;
    return {{mesh_.vertices[a], mesh_.vertices[b], mesh_.vertices[c]}, plate};
  }

 private:
  struct Object {
    std::vector<const Face*> faces;
    bool taken = false;
  };

  Names names() const {
    Names all;
    for (const auto& [name, object] : by_name_) {
      if (!name.empty()) all.push_back(name);
    }
    return all;
  }

  const TriangleMesh& mesh_;
  std::map<std::string_view, Object> by_name_;
  std::vector<Object*> of_surface_;
};

void shape_as_box(const TomlValue& corners, Compartment& compartment) {
  for (const TomlValue& corner : corners.list(2, 2)) {
    compartment.box.add(corner.vec3(ship_frame_range_m));
  }
  const Vec3 size_m = compartment.box.size_m();
  compartment.volume_m3 = size_m.x * size_m.y * size_m.z;
  if (compartment.volume_m3 < volume_min_m3) {
    corners.refuse(corners.name() + " is flat; give two corners that differ in x, y and z");
  }
}

void shape_as_object(const TomlValue& name, const ExactMesh& mesh, Compartment& compartment) {
  compartment.mesh = mesh;
  compartment.box = mesh.bounds();
  const Solid solid(mesh);
  if (const auto edge = solid.find_open_edge()) {
    name.refuse(fmt::format(
        "object {} is not closed: it is open along the edge from {} to {}; fill the hole, or use "
        "box_m",
        in_quotes(name.text()), coordinates(edge->from_m), coordinates(edge->to_m)));
  }
  compartment.volume_m3 = solid.volume_m3();
  if (compartment.volume_m3 < volume_min_m3) {
    name.refuse(fmt::format("object {} encloses no space; see that it is not flat or doubled",
                            in_quotes(name.text())));
  }
}

Compartment read_compartment(const TomlValue& entry, Objects& objects, Inspection* inspection) {
  const TomlTable table =
      entry.table({"kind", "box_m", "object", "hit_points", "module_hit_points"});
  Compartment compartment{std::string(entry.key())};
  using enum CompartmentKind;
  compartment.kind = table.at("kind").choice<CompartmentKind>({{"citadel", citadel},
                                                               {"magazine", magazine},
                                                               {"engine", engine},
                                                               {"steering", steering},
                                                               {"hull", hull},
                                                               {"superstructure", superstructure},
                                                               {"turret", turret}});
  table.read("hit_points", hit_points_range, compartment.hit_points);
  table.read("module_hit_points", hit_points_range, compartment.module_hit_points);
  if (compartment.module_hit_points && !compartment.is_module()) {
    table.at("module_hit_points")
        .refuse(
            "only a turret, engine, steering or magazine is a module; remove module_hit_points, or "
            "change the kind");
  }

  const auto box = table.find("box_m");
  const auto object = table.find("object");
  if (box.has_value() == object.has_value()) {
    table.refuse(fmt::format("{} has {}; give it either box_m or object", entry.name(),
                             box ? "two shapes" : "no shape"));
  }
  if (box) shape_as_box(*box, compartment);
  if (object) {
    const ExactMesh mesh = objects.take(*object);
    mendable(inspection, "compartment", [&] { shape_as_object(*object, mesh, compartment); });
  }
  return compartment;
}

ExactMesh build_armor(const Objects& objects, PlateList& plates) {
  std::vector<Triangle> triangles;
  triangles.reserve(objects.mesh().faces.size());
  for (const Face& face : objects.mesh().faces) {
    if (!objects.is_taken(face))
      triangles.push_back(objects.triangle_of(face, plates.index_of(face)));
  }
  plates.turn_slabs_outward(triangles);
  return ExactMesh(triangles);
}

void warn_of_idle_patterns(std::span<const TomlValue> patterns, Problems& problems) {
  for (const TomlValue& pattern : patterns) {
    problems.warn(
        "unused_entry",
        fmt::format("{}: the pattern {} in exclude matches no object; mend it, or remove it",
                    pattern.place(), in_quotes(pattern.text())));
  }
}

}  // namespace

void read_ship_structure(const TomlTable& file, const MeshLimits& limits, ShipClass& ship,
                         Inspection* inspection) {
  PlateTable table(file);
  std::vector<TomlValue> idle_patterns;
  const TriangleMesh mesh = read_ship_mesh(file, limits, &idle_patterns);
  Objects objects(mesh);
  if (const auto compartments = file.find("compartments")) {
    for (const TomlValue& entry : compartments->entries()) {
      ship.compartments.push_back(read_compartment(entry, objects, inspection));
    }
  }
  PlateList plates(mesh, table, inspection);
  ship.armor = build_armor(objects, plates);
  ship.plates = plates.all();
  if (inspection != nullptr) {
    inspection->mesh_file = file.at("mesh").path();
    table.warn_of_unused_entries(mesh.surfaces, inspection->problems);
    warn_of_idle_patterns(idle_patterns, inspection->problems);
  }
  if (ship.plates.empty()) {
    file.at("mesh").refuse(
        "every object of the mesh is a compartment, and those are not armor; add an object for the "
        "plates");
  }
}

}  // namespace broadside
