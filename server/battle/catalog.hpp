#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"
#include "ballistics/dispersion.hpp"
#include "ballistics/plate.hpp"
#include "ballistics/shell_type.hpp"

// What ships and shells are, as opposed to what they are doing. Positions are in the ship's frame.
namespace broadside {

enum class CompartmentKind { citadel, magazine, engine, steering, hull, superstructure, turret };

// A space in a ship. It is dry and takes damage, but its surface is not armor.
struct Compartment {
  std::string name;
  CompartmentKind kind = CompartmentKind::hull;
  Box box;                                  // The space itself, or the bounds of `mesh`.
  std::optional<ExactMesh> mesh;            // Closed.
  double volume_m3 = 0;                     // Where compartments overlap, the smallest counts.
  std::optional<double> hit_points;         // With these it saturates.
  std::optional<double> module_hit_points;  // Without these, the rules give it some.

  bool is_module() const {
    return kind == CompartmentKind::turret || kind == CompartmentKind::engine ||
           kind == CompartmentKind::steering || kind == CompartmentKind::magazine;
  }
};

// How a ship answers throttle and rudder. With the defaults it does not move.
struct Handling {
  double speed_max_mps = 0;
  double astern_share = 0.4;  // Of the top speed.
  double acceleration_mps2 = 0.5;
  double turning_radius_m = 800;  // At full rudder.
  double rudder_shift_s = 10;     // From amidships to hard over.
};

// Guns that are laid, fired and reloaded together.
struct Battery {
  std::string name;
  std::vector<std::uint32_t> shell_types;  // Indices into Catalog::shell_types; at least one.
  std::vector<Vec3> muzzles_m;
  double reload_s = 0;
  double range_max_m = 0;  // It will not fire farther, and this is its dispersion's full range.
  Dispersion dispersion;
};

// Some guns of a battery, which fall silent together.
struct Turret {
  std::string name;
  Vec3 pivot_m;
  std::uint32_t battery = 0;
  std::uint32_t first_gun = 0;  // An index into the battery's muzzles.
  std::uint32_t guns = 0;
  std::optional<std::uint32_t> module;  // An index into the ship's compartments.
};

struct ShipClass {
  std::string name;
  std::optional<double> hit_points;  // Without them it cannot sink.
  ExactMesh armor;                   // Each triangle's `plate` is an index into `plates`.
  std::vector<Plate> plates;
  std::vector<Compartment> compartments;
  Handling handling;
  std::vector<Battery> batteries;
  std::vector<Turret> turrets;
  double fire_duration_s = 60;
  std::optional<double> displacement_t;  // Without it, it is judged from the ship's size.
  std::string extra_json;  // The studio's own [extra] table, for clients; empty if it has none.
};

// All that a match may use. It never changes, and matches share it.
struct Catalog {
  std::vector<ShipClass> ship_classes;
  std::vector<ShellType> shell_types;
};

}  // namespace broadside
