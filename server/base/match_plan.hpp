#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/battle/settings.hpp"

namespace broadside {

enum class MatchKind { players, directed, stepped };

// All that is fixed when a match begins.
struct MatchPlan {
  std::string name;
  MatchKind kind = MatchKind::players;
  BattleSettings battle{.time_scale = 2.75, .fog_of_war = true};
  double flush_hz = 10;  // No higher than the tick rate.

  std::uint32_t seats = 24;
  // Indices into Catalog::ship_classes, at least one. Each team's seats are dealt them in turn.
  std::vector<std::uint32_t> ships{0};
  bool bots = false;
  bool allows_spectators = true;

  double duration_s = 1200;       // 0 for no limit.
  double abandoned_after_s = 30;  // How long it goes on with no player or director connected.

  // A matchmaker's name for it, or empty. With one, only players whose tokens name it get a seat.
  std::string key;

  // Whether quick play may seat players in it. It is not stored, so a recovered match is private.
  bool is_public = false;
};

}  // namespace broadside
