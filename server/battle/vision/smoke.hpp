#pragma once

#include <span>

#include "server/battle/tick_context.hpp"

namespace broadside {

// This bounds the cost of a line of sight. Beyond it, no more smoke is laid.
inline constexpr std::size_t smoke_puffs_max = 4096;

// Lays a puff that at first only `team` knows of. Returns false if there is no room for it.
bool lay_smoke(const LaySmoke& order, Team team, const TickContext& context);

// Runs between ticks.
void remove_ended_smoke(const TickContext& context);

// Whether a line of sight touches a puff, as seen from above. It may start or end inside one.
bool is_blocked_by_smoke(const Segment& sight, std::span<const SmokePuff> smoke);

inline SmokeSeen sighting_of(const SmokePuff& puff) {
  return {puff.center_m, puff.radius_m, puff.ends_s, puff.team};
}

}  // namespace broadside
