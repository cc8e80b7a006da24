#include "server/battle/catalog/ship_bounds.hpp"

namespace broadside {

ShipBounds::ShipBounds(const ShipClass& ship) : armor(ship.armor.bounds().padded(slack_m)) {
  for (const Turret& turret : ship.turrets) {
    const Box& swept = turrets.emplace_back(swept_bounds(turret).padded(slack_m));
    turret_radii_m.push_back(turret.armor.size() > 0 ? swept.size_m().x / 2 : 0);
    turret_set.add(swept);
    armor = joined(armor, swept);
  }
  radius_m = armor_radius_m = broadside::radius_m(armor);
  for (const Compartment& compartment : ship.compartments) {
    const auto turret = compartment.turret;
    const Vec3 pivot_m = turret ? ship.turrets[*turret].pivot_m : Vec3{};
    radius_m = std::max(radius_m, broadside::radius_m(compartment.box) + 2 * length(pivot_m));
    compartment_set.add(
        (turret ? swept_bounds(compartment.box, pivot_m) : compartment.box).padded(slack_m));
  }
}

}  // namespace broadside
