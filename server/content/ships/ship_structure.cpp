#include "server/content/ships/ship_structure.hpp"

#include <fmt/core.h>

#include "server/content/mesh_keys.hpp"
#include "server/content/ships/mesh_objects.hpp"
#include "server/content/ships/plate_list.hpp"
#include "server/content/ships/ship_compartments.hpp"
#include "server/content/ships/ship_mesh.hpp"

namespace broadside {
namespace {

// A turret's module is the compartment of its name, or else the first that turns with it and has
// the kind `turret`. A compartment also turns with a turret that is its object's ancestor.
void attach_compartments(std::span<const TurretObjects> turrets, const TriangleMesh& mesh,
                         std::span<const Face* const> first_faces, ShipClass& ship) {
  for (std::uint32_t at = 0; at < ship.compartments.size(); ++at) {
    Compartment& compartment = ship.compartments[at];
    const Face* face = first_faces[at];
    for (std::uint32_t index = 0; index < ship.turrets.size(); ++index) {
      Turret& turret = ship.turrets[index];
      const std::optional<std::uint32_t> marked = turrets[index].marked;
      if (compartment.name == turret.name) {
        compartment.turret = index;
        turret.module = at;
        break;
      }
      if (marked && face != nullptr && mesh.surfaces[face->surface].turret == marked) {
        compartment.turret = index;
      }
    }
    if (!compartment.turret || compartment.kind != CompartmentKind::turret) continue;
    std::optional<std::uint32_t>& module = ship.turrets[*compartment.turret].module;
    if (!module) module = at;
  }
}

// Slabs must be closed within each part, because a turret moves away from the hull when it turns.
void build_armor(const MeshObjects& objects, PlateList& plates, ShipClass& ship) {
  const std::size_t hull = ship.turrets.size();
  std::vector<std::vector<Triangle>> parts(hull + 1);
  for (const Face& face : objects.mesh().faces) {
    if (!objects.is_armor(face) || !plates.has_plate(face)) continue;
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
    if (ship.turrets[index].armor.size() > 0 || turrets[index].marked || problems.skips(kind))
      continue;
    const TomlValue& entry = turrets[index].entry;
    problems.warn(kind,
                  fmt::format("{}: no armor turns with {}, as no object has that name; "
                              "rename it, or list its objects: {}",
                              entry.place(), entry.name(), objects.suggest_unassigned(entry.key())),
                  ship.turrets[index].pivot_m);
  }
}

}  // namespace

void read_ship_structure(const TomlTable& file, const MeshLimits& limits, ShipClass& ship,
                         Inspection* inspection) {
  PlateTable table(file);
  Problems of_mesh;
  const TriangleMesh mesh = read_ship_mesh(file, limits, inspection ? &of_mesh : nullptr);
  const std::vector<TurretObjects> turrets = read_turrets(file, mesh, ship, inspection);
  MeshObjects objects(mesh);
  attach_compartments(turrets, mesh, read_compartments(file, objects, ship, inspection), ship);
  for (std::size_t index = 0; index < turrets.size(); ++index) {
    try_or_report(inspection, "turret", [&] { objects.take_for_turret(turrets, index); });
  }
  PlateList plates(mesh, table, inspection);
  build_armor(objects, plates, ship);
  if (ship.armor.size() == 0) {
    file.at("mesh").refuse(
        "every object of the mesh is a compartment, turns with a turret or is 0 mm thick; add an "
        "object for the hull's plates");
  }
  ship.outline = outline_of(ship.armor);
  if (inspection != nullptr) {
    inspection->mesh_file = file.at("mesh").path();
    for (const Problem& problem : of_mesh.list())
      inspection->warn_of_file(problem.kind, problem.message);
    table.warn_of_entries(mesh.surfaces, *inspection);
    warn_of_bare_turrets(turrets, objects, ship, inspection->problems);
  }
}

}  // namespace broadside
