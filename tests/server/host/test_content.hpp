#pragma once

#include "server/host/settings.hpp"
#include "tests/server/wire/test_catalog.hpp"
#include "tests/support/shapes.hpp"

namespace broadside::test {

// Barges, "scouts" that are the same but for their name, and unarmed "buoys". On the map "pond" the
// teams start abeam of each other, and on "isles" they have land between them.
inline std::shared_ptr<const Catalog> test_catalog(double distance_m = 2000) {
  Catalog catalog = *barge_catalog();
  catalog.ship_classes.resize(3, ShipClass(catalog.ship_classes[0]));
  catalog.ship_classes[1].name = "scout";
  ShipClass& buoy = catalog.ship_classes[2];
  buoy.name = "buoy";
  buoy.batteries.clear();
  buoy.turrets.clear();

  Map pond{"pond", 60'000, 60'000};
  pond.spawns = {{1, {{-distance_m / 2, 0, 0}}}, {2, {{distance_m / 2, 0, 0}}}};
  Map isles = pond;
  isles.name = "isles";
  for (const double z_m : {-1800, 0, 1800}) {
    isles.islands.emplace_back(box({0, 0, z_m}, {150, 60, 500}));
  }
  pond.zones = {{"A", {-distance_m / 2, 0, 0}, 900}};
  catalog.maps = {pond, isles};
  return std::make_shared<const Catalog>(std::move(catalog));
}

// On the pond, with no fog, and with turrets that need not turn before they fire.
inline HostSettings test_settings() {
  HostSettings settings;
  settings.match.battle.map = 0;
  settings.match.battle.fog_of_war = false;
  settings.match.battle.rules.on_target_deg = 180;
  // Most test clients send no pings, and send all other messages at once.
  settings.limits.idle_s = 3600;
  settings.limits.messages_per_s = 1e6;
  return settings;
}

}  // namespace broadside::test
