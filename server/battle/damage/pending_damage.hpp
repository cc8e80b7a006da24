#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "broadside/events.hpp"
#include "server/battle/tick_context.hpp"

// What shells and torpedoes do to ships, collected on their way. It is applied at the end of the
// tick, in order of time, so that each hit meets the hit points that the earlier ones left.
namespace broadside {

// A shell's or a torpedo's direct damage to one ship.
struct PendingDamage {
  Attribution attribution;
  ShipId ship_id = no_ship;
  std::optional<std::uint32_t> compartment;  // Only a torpedo may have none.
  DamageClass damage_class = DamageClass::penetration;
  double shell_damage = 0;  // A torpedo does all of this, whatever the class.
};

// Any other effect of a shell or a torpedo on a compartment.
struct PendingEffect {
  struct Fragments {
    double harm;
  };
  struct Ignition {};
  struct Hole {
    Vec3 ship_point_m;
    double area_m2;
    bool is_under_water;
  };

  Attribution attribution;
  ShipId ship_id = no_ship;
  std::uint32_t compartment = 0;
  std::variant<Fragments, Ignition, Hole> what;
};

struct PendingHits {
  std::vector<PendingDamage> damage;
  std::vector<PendingEffect> effects;
};

}  // namespace broadside
