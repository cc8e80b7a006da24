#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "server/battle/tick_context.hpp"

namespace broadside {

// A way to win a battle. Each mode is one file in this folder, and is listed in mode.cpp. It keeps
// its state in BattleState::progress. The Referee runs the phases and the time limit around it.
struct Mode {
  std::string_view name;
  bool needs_zones = false;
  bool has_points = false;
  bool has_forfeits = true;  // Whether a team loses when all of its players stay away.

  // Both may be null. `begin` runs before the first tick's commands. `update` runs at the end of
  // each tick from the start on, and may read that tick's events.
  void (*begin)(const TickContext& context) = nullptr;
  void (*update)(const TickContext& context) = nullptr;

  // Returns the ending if the battle is decided. If it is null, only time ends the battle.
  std::optional<Ending> (*verdict)(const TickContext& context) = nullptr;

  // Returns the team that would win on time, if either would.
  Team (*leader)(const TickContext& context) = nullptr;
};

const std::vector<std::string_view>& mode_names();

// Ignores case. Returns null if there is no such mode.
const Mode* find_mode(std::string_view name);

// Whether the mode exists, and the map has what it needs. A Battle requires this.
bool has_playable_mode(const BattleSettings& settings, const Catalog& catalog);

}  // namespace broadside
