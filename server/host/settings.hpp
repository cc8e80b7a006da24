#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/base/match_plan.hpp"
#include "server/base/rights.hpp"
#include "server/battle/catalog/catalog.hpp"

namespace broadside {

inline constexpr std::uint32_t seats_min = 2;
inline constexpr std::uint32_t seats_max = 240;
inline constexpr double duration_max_s = 86'400;

struct HostLimits {
  std::uint32_t matches = 200;
  double load_share = 0.5;  // No match begins while HostStatus::load_share is above this.
  // Counts the running matches that one identity began. Directors are exempt.
  std::uint32_t matches_per_client = 8;
  // Without tokens, an address may also have no more matches than it may have connections.
  std::size_t connections_per_address = 64;
  std::uint32_t seats_per_match = seats_max;
  std::uint32_t spectators_per_match = 64;  // Each spectator costs a copy of every flush.
  std::uint32_t directors_per_match = 8;
  std::uint32_t frame_bytes = 4096;  // A parsed frame can take a hundred times its size in memory.
  std::uint32_t director_frame_bytes = 256 * 1024;
  // Applies to each client, and separately to its notes. It bounds a tick's work.
  std::uint32_t orders_per_tick = 16;
  std::uint32_t step_ticks = 100'000;  // Applies to one order in a stepped match.
  std::uint32_t note_bytes = 1024;
  double queries_per_s = 20;
  // The transport enforces it, and the welcome announces it.
  std::uint32_t outbox_bytes = 256 * 1024;
  std::uint32_t burst_bytes = 256 * 1024 * 1024;  // Replaces `outbox_bytes` after a large flush.
  double hello_s = 5;
  double idle_s = 30;
  double messages_per_s = 200;     // Directors are limited by `orders_per_tick` instead.
  double resume_s = 30;            // How long events are kept for a disconnected client.
  double resumes_per_minute = 30;  // Applies to each identity, and to each seat.
};

// Returns the first of a ship's default shells that has no data for the ruleset, or null.
inline const ShellType* unusable_shell(const ShipClass& ship_class, const Rules& rules,
                                       const Catalog& catalog) {
  for (const Battery& battery : ship_class.batteries) {
    const ShellType& shell = catalog.shell_types[battery.shell_types.front()];
    if (battery.kind != BatteryKind::tubes && !shell.has_figures_for(rules.ruleset->name))
      return &shell;
  }
  return nullptr;
}

struct HostSettings {
  // The defaults for new matches. The first match uses this seed, and each later one the next
  // number.
  MatchPlan match;
  std::string secret;                     // If it is set, every client needs a token.
  std::string previous_secret;            // Tokens signed with it are accepted too.
  std::string audience;                   // A token that has the claim "aud" must name this.
  Allowed directors = Allowed::loopback;  // Applies only if there is no secret.
  // Applies only if there is no secret, and only to matches with fog.
  Allowed spectators = Allowed::loopback;
  HostLimits limits;
  unsigned tick_threads = 1;  // The number of threads in the tick executor.
  unsigned cores = 1;         // The cores that all threads share.
};

}  // namespace broadside
