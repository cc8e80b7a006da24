#pragma once

#include "server/battle/catalog/catalog.hpp"

namespace broadside::test {

inline constexpr std::uint32_t tubes_battery = 1;
inline constexpr std::uint32_t secondary_battery = 2;

// Gives a catalog a torpedo, as its last shell type. Its first ship class, which must have one
// battery, gets three tubes, a secondary gun, the five usual consumables and an upgrade.
inline void equip(Catalog& catalog) {
  const auto torpedo = static_cast<std::uint32_t>(catalog.shell_types.size());
  catalog.shell_types.push_back(
      {.name = "torpedo",
       .kind = ShellKind::torpedo,
       .caliber_mm = 533,
       .mass_kg = 1500,
       .muzzle_speed_mps = 100,
       .damage = 10'000,
       .torpedo = {.range_m = 8000, .arming_m = 200, .depth_m = 2, .detection_m = 1000}});

  ShipClass& ship = catalog.ship_classes[0];
  ship.batteries.push_back({.name = "tubes",
                            .shell_types = {torpedo},
                            .reload_s = 20,
                            .range_max_m = 8000,
                            .kind = BatteryKind::tubes,
                            .spread_deg = 1});
  ship.batteries.push_back({.name = "secondary",
                            .shell_types = {0},
                            .reload_s = 5,
                            .range_max_m = 4000,
                            .kind = BatteryKind::secondary});
  ship.turrets.push_back({.name = "tubes",
                          .battery = tubes_battery,
                          .pivot_m = {0, 30, -20},
                          .muzzles_m = {{-1, 30, -16}, {0, 30, -16}, {1, 30, -16}},
                          .traverse_dps = 90});
  ship.turrets.push_back({.name = "secondary",
                          .battery = secondary_battery,
                          .pivot_m = {0, 30, -60},
                          .muzzles_m = {{0, 30, -56}},
                          .traverse_dps = 90});
  ship.smoke_firing_detection_m = 3000;
  ship.consumables = {{"smoke", 2, 12, 20, {.smoke_radius_m = 450, .smoke_life_s = 40}},
                      {"heal", 2, 10, 20, {.heal_share_per_s = 0.005}},
                      {"radar", 2, 5, 20, {.ship_sight_m = 9000}},
                      {"hydrophone", 2, 30, 20, {.ship_sight_m = 4000, .torpedo_sight_m = 3000}},
                      {"engine_boost", 2, 10, 20, {.speed_scale = 1.25}}};
  ship.upgrades = {{"concealment", {.detection_scale = 0.5}}};
}

}  // namespace broadside::test
