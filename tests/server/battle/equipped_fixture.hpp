#pragma once

#include <gmock/gmock.h>

#include "tests/server/battle/battle_fixture.hpp"
#include "tests/support/equipment.hpp"

namespace broadside::test {

// The battleship is a box with everything that `equip` gives. It draws 10 m, and has a bulkhead of
// 100 mm at 3 m inside each side, and an engine room behind a wall of 80 mm at 5 m.
struct EquippedTest : testing::Test, BattleFixture {
  static constexpr ShellTypeIndex torpedo = 1;

  EquippedTest() {
    ShipClass& ship = ship_class();
    ship.armor = ExactMesh(box({}, {16, 10, 130}) + quad({13, 0, 0}, {0, 9, 0}, {0, 0, 60}, 2) +
                           quad({-13, 0, 0}, {0, 9, 0}, {0, 0, 60}, 2) + box({}, {11, 8, 50}, 3));
    ship.outline = outline_of(ship.armor);
    ship.plates.insert(ship.plates.end(), {{"bulkhead", 100}, {"wall", 80}});
    ship.compartments = {
        box_compartment("hull", CompartmentKind::hull, {-16, -10, -130}, {16, 10, 130}),
        box_compartment("engine", CompartmentKind::engine, {-11, -8, -50}, {11, 8, 50})};
    equip(range.catalog);
  }

  static SpawnShip at(Team team, double x_m, double z_m = 0) {
    return {.team = team, .pose = {{x_m, 0, z_m}}};
  }

  // It runs toward +X.
  static LaunchTorpedo torpedo_from(double x_m, double z_m = 0, ShipId owner_id = no_ship) {
    return {torpedo, owner_id, {x_m, 0, z_m}, radians(90)};
  }

  Rules& rules() { return range.settings.rules; }
  bool is_seen(ShipId id) const { return ship(id).exposure.seen_by == Teams::all(); }
};

}  // namespace broadside::test
