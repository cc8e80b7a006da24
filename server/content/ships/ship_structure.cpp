#include "server/content/ships/ship_structure.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "common/text.hpp"
#include "server/battle/catalog/ranges.hpp"
#include "server/content/mesh_keys.hpp"
#include "server/content/ships/mesh_objects.hpp"
#include "server/content/ships/plate_list.hpp"
#include "server/content/ships/ship_mesh.hpp"
#include "server/content/ships/solid.hpp"

namespace broadside {
namespace {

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
    name.refuse(fmt::format("object {} encloses no space; check that it is not flat or doubled",
                            in_quotes(name.text())));
  }
}

Compartment read_compartment(const TomlValue& entry, MeshObjects& objects, Inspection* inspection) {
  const TomlTable table =
      entry.table({"kind", "box_m", "object", "hit_points", "module_hit_points"});
  Compartment compartment{std::string(entry.key())};
  compartment.kind = static_cast<CompartmentKind>(table.at("kind").choice(compartment_kind_names));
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
    const ExactMesh mesh = objects.take_for_compartment(*object);
    try_or_report(inspection, "compartment", [&] { shape_as_object(*object, mesh, compartment); });
  }
  return compartment;
}

// A turret's module is the compartment of its name.
void find_turret_modules(ShipClass& ship) {
  for (std::uint32_t index = 0; index < ship.turrets.size(); ++index) {
    Turret& turret = ship.turrets[index];
    const auto found = std::ranges::find(ship.compartments, turret.name, &Compartment::name);
    if (found == ship.compartments.end()) continue;
    turret.module = static_cast<std::uint32_t>(found - ship.compartments.begin());
    found->turret = index;
  }
}

// Slabs must be closed within each part, because a turret moves away from the hull when it turns.
void build_armor(const MeshObjects& objects, PlateList& plates, ShipClass& ship) {
  const std::size_t hull = ship.turrets.size();
  std::vector<std::vector<Triangle>> parts(hull + 1);
  for (const Face& face : objects.mesh().faces) {
    if (objects.is_compartment(face)) continue;
    parts[objects.turret_of(face).value_or(hull)].push_back(
        triangle_of(objects.mesh(), face, plates.index_of(face)));
  }
  for (std::size_t part = 0; part <= hull; ++part) {
    plates.turn_slabs_outward(parts[part]);
    (part == hull ? ship.armor : ship.turrets[part].armor) = ExactMesh(parts[part]);
  }
  ship.plates = plates.all();
}

void warn_of_bare_turrets(std::span<const TurretObjects> turrets, const MeshObjects& objects,
                          const ShipClass& ship, Problems& problems) {
  constexpr std::string_view kind = "bare_turret";
  for (std::size_t index = 0; index < turrets.size(); ++index) {
    if (ship.turrets[index].armor.size() > 0 || problems.skips(kind)) continue;
    const TomlValue& entry = turrets[index].entry;
    problems.warn(kind,
                  fmt::format("{}: no armor turns with {}, as no object has that name; "
                              "rename it, or list its objects: {}",
                              entry.place(), entry.name(), objects.suggest_left(entry.key())),
                  ship.turrets[index].pivot_m);
  }
}

}  // namespace

void read_ship_structure(const TomlTable& file, std::span<const TurretObjects> turrets,
                         const MeshLimits& limits, ShipClass& ship, Inspection* inspection) {
  PlateTable table(file);
  const TriangleMesh mesh =
      read_ship_mesh(file, limits, inspection ? &inspection->problems : nullptr);
  MeshObjects objects(mesh);
  for (const TomlValue& entry : file.entries("compartments")) {
    ship.compartments.push_back(read_compartment(entry, objects, inspection));
  }
  find_turret_modules(ship);
  for (std::size_t index = 0; index < turrets.size(); ++index) {
    try_or_report(inspection, "turret", [&] { objects.take_for_turret(turrets, index); });
  }
  PlateList plates(mesh, table, inspection);
  build_armor(objects, plates, ship);
  if (ship.armor.size() == 0) {
    file.at("mesh").refuse(
        "every object of the mesh is a compartment or turns with a turret; add an object for the "
        "hull's plates");
  }
  ship.outline = outline_of(ship.armor);
  if (inspection != nullptr) {
    inspection->mesh_file = file.at("mesh").path();
    table.warn_of_unused_entries(mesh.surfaces, inspection->problems);
    warn_of_bare_turrets(turrets, objects, ship, inspection->problems);
  }
}

}  // namespace broadside
