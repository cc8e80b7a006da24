#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/battle/settings.hpp"

namespace broadside {

enum class MatchKind { players, directed, stepped };

// The settings that are fixed when a match begins.
struct MatchPlan {
  std::string name;
  MatchKind kind = MatchKind::players;
  BattleSettings battle{.time_scale = 2.75, .fog_of_war = true};
  double flush_hz = 10;  // At most the tick rate.

  std::uint32_t seats = 24;
  // The default class of each team's seats, used in rotation. It holds at least one index into
  // Catalog::ship_classes.
  std::vector<std::uint32_t> ships{0};
  bool bots = false;
  bool allows_spectators = true;

  double duration_s = 1200;       // 0 means no limit.
  double abandoned_after_s = 30;  // How long the match runs with no player or director connected.

  // The matchmaker's name for the match, or empty. If it is set, only players whose tokens name the
  // match get a seat.
  std::string key;

  // Whether quick play may seat players here.
  bool is_public = false;

  // If it is empty, the kind decides. The battle's own `mode` and `duration_s` are not used.
  std::string mode;

  // The match waits for this many connected players, for at most `wait_s`, and then counts down.
  std::uint32_t players_to_start = 1;
  double wait_s = 60;
  double countdown_s = 0;
  bool holds_start = false;  // It waits for a director instead.

  // Neither of these two applies for longer than half of `duration_s`.
  double join_s = 120;    // This long after the start, quick play stops and new ships are late.
  double forfeit_s = 60;  // How long a team may be without players. 0 means no limit.

  // Returns all the settings that its battle runs with.
  BattleSettings battle_settings() const {
    BattleSettings settings = battle;
    settings.mode = mode;
    if (mode.empty()) settings.mode = kind == MatchKind::players ? "annihilation" : "sandbox";
    settings.duration_s = duration_s;
    return settings;
  }
};

}  // namespace broadside
