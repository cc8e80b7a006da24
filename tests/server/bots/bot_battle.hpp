#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "server/battle/battle.hpp"

namespace broadside::test {

// What came of a match between two fleets of captains.
struct BotBattleReport {
  bool ended_by_sinking = false;
  double duration_s = 0;
  std::optional<double> first_hit_s;

  double longest_stall_s = 0;  // The longest that a ship afloat stayed within 100 m of one spot.
  double nearest_border_m = 1e9;
  int ships_on_land = 0;
  int groundings = 0;
  int collisions = 0;

  int orders = 0;
  int salvos = 0;
  int refused_orders = 0;
  int shells = 0;
  int shells_on_land = 0;
  int hits = 0;
  int friendly_hits = 0;
  double ship_s = 0;  // The time afloat, of all ships together.

  bool operator==(const BotBattleReport&) const = default;
};

enum class Start {
  at_spawns,
  // Each close to a shore or the border, at full speed on any heading. No gun fires for ten
  // minutes, so that a ship which is stuck is not sunk before that shows.
  in_trouble,
};

// Plays twelve against twelve under fog of war, with no host, until a team is sunk or thirty
// minutes are up. The seed also picks the fleet. Captains are told what their team knows ten times
// a second, and their orders take as long again to arrive. `watch` is called once a second.
BotBattleReport fight(const std::shared_ptr<const Catalog>& catalog, std::uint32_t map,
                      std::uint64_t seed, Start start,
                      const std::function<void(const Battle&)>& watch = {});

}  // namespace broadside::test
