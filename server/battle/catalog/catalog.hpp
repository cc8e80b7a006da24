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
#include "broadside/modifiers.hpp"
#include "common/cached.hpp"
#include "common/text.hpp"
#include "server/battle/catalog/map.hpp"

// The static definitions of ships and shells. Positions are in the ship's frame.
namespace broadside {

class OpeningFinder;
struct Hydrostatics;
struct ShipBounds;

enum class CompartmentKind { citadel, magazine, engine, steering, hull, superstructure, turret };

// A space in a ship. It is dry and takes damage, but its surface is not armor.
struct Compartment {
  std::string name;
  CompartmentKind kind = CompartmentKind::hull;
  Box box;                                  // The space itself, or the bounds of `mesh`.
  std::optional<ExactMesh> mesh;            // It must be closed.
  double volume_m3 = 0;                     // Where compartments overlap, the smallest counts.
  std::optional<double> hit_points;         // If set, the compartment can saturate.
  std::optional<double> module_hit_points;  // If unset, the rules give a default.
  std::optional<std::uint32_t> turret;      // The index of the turret that it turns with.

  bool is_module() const {
    return kind == CompartmentKind::turret || kind == CompartmentKind::engine ||
           kind == CompartmentKind::steering || kind == CompartmentKind::magazine;
  }

  // Whether it helps the ship to float, and so can flood.
  bool is_in_hull() const {
    return !turret && kind != CompartmentKind::turret && kind != CompartmentKind::superstructure;
  }
};

// How a ship responds to throttle and rudder. With the defaults it does not move.
struct Handling {
  double speed_max_mps = 0;
  double astern_share = 0.4;  // A share of the top speed.
  double acceleration_mps2 = 0.5;
  double turning_radius_m = 800;     // At full rudder.
  double rudder_shift_s = 10;        // From amidships to hard over.
  double turn_speed_loss_share = 0;  // The share of its speed that full rudder costs.
  double heel_deg = 0;               // Outward, at full throttle and full rudder.
};

// A secondary battery aims and fires by itself. Tubes, and only tubes, launch torpedoes.
enum class BatteryKind { guns, secondary, tubes };

// Turrets that are aimed and fired together.
struct Battery {
  std::string name;
  std::vector<std::uint32_t> shell_types;  // Indices into Catalog::shell_types; at least one.
  double reload_s = 0;
  double range_max_m = 0;  // The firing limit, which is also the full range for dispersion.
  Dispersion dispersion;
  BatteryKind kind = BatteryKind::guns;
  double spread_deg = 0;  // For tubes: the angle between neighboring torpedoes.
};

// An effect that a player starts.
struct Consumable {
  std::string name;
  std::uint32_t charges = 0;
  double duration_s = 0;
  double cooldown_s = 0;  // It begins when the effect ends.
  Modifiers modifiers;
};

// An effect with no end, which a ship starts with or is given by AddEffect.
struct Upgrade {
  std::string name;
  Modifiers modifiers;
  bool fitted = false;
};

// The limits of a turret's traverse, as rotations about +Y from its rest position.
struct TurretArc {
  double from_rad = 0;  // 0 or less.
  double to_rad = 0;    // 0 or more.
};

// Guns that turn together about the vertical axis through the pivot. Positions are given at rest.
struct Turret {
  std::string name;
  std::uint32_t battery = 0;  // An index into the ship's batteries.
  Vec3 pivot_m;
  std::vector<Vec3> muzzles_m;
  double rest_rad = 0;  // The bearing of its guns: 0 is ahead, and a right angle is to port.
  double traverse_dps = 10;
  std::optional<TurretArc> arc;         // Without one, it turns freely.
  std::optional<std::uint32_t> module;  // An index into the ship's compartments.
  ExactMesh armor = ExactMesh();        // The armor that turns with it. It may be empty.
  double elevation_min_deg = -5;        // Relative to the ship's deck plane.
  double elevation_max_deg = 45;
};

struct ShipClass {
  std::string name;
  std::optional<double> hit_points;  // If unset, the ship cannot sink.
  ExactMesh armor;                   // The hull's armor, which excludes the turrets'.
  std::vector<Plate> plates;         // Indexed by each triangle's `plate`.
  std::vector<Compartment> compartments;
  Handling handling;
  std::vector<Battery> batteries;
  std::vector<Turret> turrets;
  Outline outline;  // The collision shape. If it is empty, the ship never collides.
  double detection_m = 1e6;
  double fire_duration_s = 60;
  std::optional<double> displacement_t;  // If unset, it is estimated from the ship's size.
  std::string extra_json;  // The studio's own [extra] table, for clients; empty if it has none.
  std::vector<Consumable> consumables;
  std::vector<Upgrade> upgrades;
  double smoke_firing_detection_m = 0;  // Just after it fires, smoke hides it only beyond this.

  // These follow from the rest, and are worked out on first use.
  const OpeningFinder& openings(std::optional<std::uint32_t> turret) const;  // Or the hull's.
  const Hydrostatics& hydrostatics() const;
  const ShipBounds& bounds() const;

  struct Derived {
    Cached<std::vector<OpeningFinder>> openings;  // For each turret, and then for the hull.
    Cached<Hydrostatics> hydrostatics;
    Cached<ShipBounds> bounds;
  } derived{};
};

// These return the bounds and a new mesh of all of a ship's armor, with its turrets at rest. In the
// mesh, the hull's triangles come first.
Box armor_bounds(const ShipClass& ship);
ExactMesh whole_armor(const ShipClass& ship);

// The box that holds a box, or a turret's armor, at any rotation about the pivot. For a ship, it
// holds every turret's box and the hull's armor.
Box swept_bounds(const Box& box, Vec3 pivot_m);
Box swept_bounds(const Turret& turret);
Box swept_bounds(const ShipClass& ship);

// The box around the hull's armor and the compartments.
Box hull_bounds(const ShipClass& ship);

inline constexpr double sea_water_t_per_m3 = 1.025;

double mass_t(const ShipClass& ship);

// All content that a battle may use. It is immutable and shared between battles.
struct Catalog {
  std::vector<ShipClass> ship_classes;
  std::vector<ShellType> shell_types;
  std::vector<Map> maps;
};

// Finds a ship class, shell type or map by name. An exact match is preferred to one that ignores
// case.
template <class Named>
std::optional<std::uint32_t> index_named(const std::vector<Named>& all, std::string_view name) {
  auto found = std::ranges::find(all, name, &Named::name);
  if (found == all.end()) {
    found = std::ranges::find_if(all, [name](const Named& one) {
      return std::ranges::equal(one.name, name, {}, to_lower, to_lower);
    });
  }
  if (found == all.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - all.begin());
}

}  // namespace broadside
