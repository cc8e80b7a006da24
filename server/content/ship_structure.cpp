#include "server/content/ship_structure.hpp"

#include <map>
#include <tuple>

#include <fmt/core.h>

#include "armor_meshes/import/text.hpp"
#include "server/content/plate_table.hpp"
#include "server/content/ranges.hpp"
#include "server/content/ship_mesh.hpp"
#include "server/content/solid.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

// A cubic millimeter. What is flat comes to far less, and may not come to exactly nothing.
constexpr double volume_min_m3 = 1e-9;

// A mesh's faces by object. Compartments take theirs, and what is left is armor.
class Objects {
 public:
  explicit Objects(const TriangleMesh& mesh) : mesh_(mesh) {
    for (const Surface& surface : mesh.surfaces) of_surface_.push_back(&by_name_[surface.object]);
    for (const Face& face : mesh.faces) of_surface_[face.surface]->faces.push_back(&face);
  }

  ExactMesh take(const TomlValue& name) {
    const auto found = by_name_.find(name.text());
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

std::string describe(Vec3 point_m) {
  return fmt::format("({:.6g}, {:.6g}, {:.6g})", point_m.x, point_m.y, point_m.z);
}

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

void shape_as_object(const TomlValue& name, Objects& objects, Compartment& compartment) {
  const ExactMesh& mesh = compartment.mesh.emplace(objects.take(name));
  if (const auto edge = find_open_edge(mesh)) {
    name.refuse(fmt::format(
        "object {} is not closed: it is open along the edge from {} to {}; fill the hole, or use "
        "box_m",
        in_quotes(name.text()), describe(edge->from_m), describe(edge->to_m)));
  }
  compartment.box = mesh.bounds();
  compartment.volume_m3 = enclosed_volume_m3(mesh);
  if (compartment.volume_m3 < volume_min_m3) {
    name.refuse(fmt::format("object {} encloses no space; see that it is not flat or doubled",
                            in_quotes(name.text())));
  }
}

Compartment read_compartment(const TomlValue& entry, Objects& objects) {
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
  if (object) shape_as_object(*object, objects, compartment);
  return compartment;
}

// Surfaces that come to the same plate share its index, so that their doubled faces count once.
void build_armor(const Objects& objects, const PlateTable& table, ShipClass& ship) {
  const TriangleMesh& mesh = objects.mesh();
  std::map<std::tuple<std::string, double, double>, std::uint32_t> indices;
  const auto index_of = [&](Plate plate) {
    const auto [found, is_new] =
        indices.try_emplace({plate.name, plate.thickness_mm, plate.quality},
                            static_cast<std::uint32_t>(indices.size()));
    if (is_new) ship.plates.push_back(std::move(plate));
    return found->second;
  };

  std::vector<std::optional<std::uint32_t>> plate_of_surface(mesh.surfaces.size());
  std::vector<Triangle> triangles;
  triangles.reserve(mesh.faces.size());
  for (const Face& face : mesh.faces) {
    if (objects.is_taken(face)) continue;
    std::optional<std::uint32_t>& plate = plate_of_surface[face.surface];
    if (!plate) plate = index_of(table.plate_of(mesh.surfaces[face.surface]));
    triangles.push_back(objects.triangle_of(face, *plate));
  }
  ship.armor = ExactMesh(triangles);
}

}  // namespace

void read_ship_structure(const TomlTable& file, const MeshLimits& limits, ShipClass& ship) {
  const PlateTable plates(file);
  const TriangleMesh mesh = read_ship_mesh(file, limits);
  Objects objects(mesh);
  if (const auto compartments = file.find("compartments")) {
    for (const TomlValue& entry : compartments->entries()) {
      ship.compartments.push_back(read_compartment(entry, objects));
    }
  }
  build_armor(objects, plates, ship);
  if (ship.plates.empty()) {
    file.at("mesh").refuse(
        "every object of the mesh is a compartment, and those are not armor; add an object for the "
        "plates");
  }
}

}  // namespace broadside
