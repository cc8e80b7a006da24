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
  double load_share = 0.5;               // Of the tick threads' time. Past it, no match begins.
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
  double idle_s = 30;
  double messages_per_s = 200;     // A director's are bounded by its orders instead.
  double resume_s = 30;            // How long events are kept for a client that has dropped.
  double resumes_per_minute = 30;  // Of one seat.
};

// The first of a ship's default shells that has no figures for the rules, or null if it can fight.
inline const ShellType* unusable_shell(const ShipClass& ship_class, const Rules& rules,
                                       const Catalog& catalog) {
  for (const Battery& battery : ship_class.batteries) {
    const ShellType& shell = catalog.shell_types[battery.shell_types.front()];
    if (!shell.has_figures_for(rules.ruleset->name)) return &shell;
  }
  return nullptr;
}

struct HostSettings {
  // For whatever a match's creator leaves open. The seed is the first match's, and each later one
  // has the next.
  MatchPlan match;
  std::string secret;                      // With one, every client needs a token.
  std::string previous_secret;             // Tokens that it signed are accepted too.
  std::string audience;                    // A token that has the claim "aud" must name this.
  Allowed directors = Allowed::loopback;   // Applies only if there is no secret.
  Allowed spectators = Allowed::loopback;  // The same, and only to matches with fog.
  HostLimits limits;
  unsigned tick_threads = 1;  // That the executor has.
};

}  // namespace broadside
