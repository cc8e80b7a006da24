#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "server/battle/battle.hpp"

namespace broadside::test {

// The outcome of a battle between two teams of bots.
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
  double ship_s = 0;  // The time afloat, summed over all ships.

  bool operator==(const BotBattleReport&) const = default;
};

enum class Start {
  at_spawns,
  // Each ship starts near a shore or the border, at full speed on a random heading. No gun fires
  // for ten minutes, so that a stuck ship is detected before it is sunk.
  in_trouble,
};

// Plays twelve against twelve under fog of war, with no host, until a team is sunk or thirty
// minutes are up. The seed also picks the ships. Bots get their team's view ten times a second, and
// their orders arrive one interval later. `watch` is called once a second.
BotBattleReport fight(const std::shared_ptr<const Catalog>& catalog, std::uint32_t map,
                      std::uint64_t seed, Start start,
                      const std::function<void(const Battle&)>& watch = {});

}  // namespace broadside::test
