#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/battle/catalog.hpp"
#include "server/battle/settings.hpp"
#include "server/host/rights.hpp"

namespace broadside {

inline constexpr std::uint32_t seats_min = 2;
inline constexpr std::uint32_t seats_max = 240;
inline constexpr double duration_max_s = 86'400;

struct HostLimits {
  std::uint32_t matches = 200;
  std::uint32_t matches_per_client = 8;  // That run at once, of those it created. Not a director's.
  std::uint32_t seats_per_match = seats_max;
  std::uint32_t spectators_per_match = 64;  // Each costs its match a copy of every flush.
  std::uint32_t directors_per_match = 8;
  std::uint32_t frame_bytes = 4096;  // Protobuf can swell a frame a hundredfold in memory.
  std::uint32_t director_frame_bytes = 256 * 1024;
  std::uint32_t orders_per_tick = 16;  // Of one client, and as many notes. It bounds a tick's work.
  std::uint32_t step_ticks = 100'000;  // For one order in a stepped match.
  std::uint32_t note_bytes = 1024;
  double queries_per_s = 20;
  std::uint32_t outbox_bytes = 256 * 1024;  // The transport enforces it; the welcome tells of it.
  std::uint32_t burst_bytes = 256 * 1024 * 1024;  // The same, after a large flush.
  double hello_s = 5;
};

enum class MatchKind { players, directed, stepped };

// All that is fixed when a match begins.
struct MatchPlan {
  std::string name;
  MatchKind kind = MatchKind::players;
  MatchSettings battle{.time_scale = 2.75, .fog_of_war = true};
  double flush_hz = 10;  // No higher than the tick rate.

  std::uint32_t seats = 24;
  // Indices into Catalog::ship_classes, at least one. Each team's seats are dealt them in turn.
  std::vector<std::uint32_t> ships{0};
  bool bots = false;
  bool allows_spectators = true;

  double duration_s = 1200;       // 0 for no limit.
  double abandoned_after_s = 30;  // How long it goes on with no player or director connected.
};

// The first of a ship's default shells that has no figures for the rules, or null if it can fight.
inline const ShellType* unusable_shell(const ShipClass& ship_class, const Rules& rules,
                                       const Catalog& catalog) {
  for (const Battery& battery : ship_class.batteries) {
    const ShellType& shell = catalog.shell_types[battery.shell_types.front()];
    if (!shell.figures.contains(rules.ruleset->name)) return &shell;
  }
  return nullptr;
}

struct HostSettings {
  // For whatever a match's creator leaves open. The seed is the first match's, and each later one
  // has the next.
  MatchPlan match;
  Directors directors = Directors::loopback;
  HostLimits limits;
};

}  // namespace broadside
