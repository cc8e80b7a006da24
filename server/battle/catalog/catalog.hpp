#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"
#include "ballistics/dispersion.hpp"
#include "ballistics/plate.hpp"
#include "ballistics/shell_type.hpp"
#include "common/text.hpp"
#include "server/battle/catalog/map.hpp"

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
  std::optional<std::uint32_t> turret;      // The index of the turret that it turns with.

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
  double turning_radius_m = 800;     // At full rudder.
  double rudder_shift_s = 10;        // From amidships to hard over.
  double turn_speed_loss_share = 0;  // The share of its speed that full rudder costs.
  double heel_deg = 0;               // Outward, at full throttle and full rudder.
};

// Turrets that are aimed and fired together.
struct Battery {
  std::string name;
  std::vector<std::uint32_t> shell_types;  // Indices into Catalog::shell_types; at least one.
  double reload_s = 0;
  double range_max_m = 0;  // It will not fire farther, and this is its dispersion's full range.
  Dispersion dispersion;
};

// The turns about +Y, from its rest, between which a turret can be trained.
struct TurretArc {
  double from_rad = 0;  // 0 or less.
  double to_rad = 0;    // 0 or more.
};

// Guns that turn together, about the upright line through the pivot. All of it is given at rest.
struct Turret {
  std::string name;
  std::uint32_t battery = 0;  // An index into the ship's batteries.
  Vec3 pivot_m;
  std::vector<Vec3> muzzles_m;
  double rest_rad = 0;  // The bearing of its guns: 0 is ahead, and a right angle is to port.
  double traverse_dps = 10;
  std::optional<TurretArc> arc;         // Without one, it turns freely.
  std::optional<std::uint32_t> module;  // An index into the ship's compartments.
  ExactMesh armor = ExactMesh();        // What turns with it. There may be none.
  double elevation_min_deg = -5;        // Of its guns, from the ship's own level.
  double elevation_max_deg = 45;
};

struct ShipClass {
  std::string name;
  std::optional<double> hit_points;  // Without them it cannot sink.
  ExactMesh armor;                   // The hull's: all that does not turn.
  std::vector<Plate> plates;         // What each triangle's `plate` is an index into.
  std::vector<Compartment> compartments;
  Handling handling;
  std::vector<Battery> batteries;
  std::vector<Turret> turrets;
  Outline outline;  // What it collides with. Without one, it never does.
  double detection_m = 1e6;
  double fire_duration_s = 60;
  std::optional<double> displacement_t;  // Without it, it is judged from the ship's size.
  std::string extra_json;  // The studio's own [extra] table, for clients; empty if it has none.
};

// All of a ship's armor with its turrets at rest: the bounds, and a new mesh of it, in which the
// hull's triangles come first.
Box armor_bounds(const ShipClass& ship);
ExactMesh whole_armor(const ShipClass& ship);

// The box around all that a turret's armor can reach as it turns, and around that and the hull's.
Box swept_bounds(const Turret& turret);
Box swept_bounds(const ShipClass& ship);

// The box around the hull's armor and the compartments.
Box hull_bounds(const ShipClass& ship);

inline constexpr double sea_water_t_per_m3 = 1.025;

double mass_t(const ShipClass& ship);

// All that a match may use. It never changes, and matches share it.
struct Catalog {
  std::vector<ShipClass> ship_classes;
  std::vector<ShellType> shell_types;
  std::vector<Map> maps;
};

// Which of a catalog's ship classes, shell types or maps has this name: in the same spelling, or
// else in any case.
template <class Named>
std::optional<std::uint32_t> index_named(const std::vector<Named>& all, std::string_view name) {
  auto found = std::ranges::find(all, name, &Named::name);
  if (found == all.end()) {
    found = std::ranges::find_if(all, [name](const Named& one) {
      return std::ranges::equal(one.name, name, {}, small_letter, small_letter);
    });
  }
  if (found == all.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - all.begin());
}

}  // namespace broadside
